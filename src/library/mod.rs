//! The Kotlin, JDK and Android library: the `.kt` files that declare it, and the natives behind them.

mod sources;

pub use sources::sources;
