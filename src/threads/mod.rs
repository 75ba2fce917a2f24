//! What a Kotlin thread is to a host: ready, running or parked, with a clock. It knows nothing of values or code.

mod cost;
mod lock;
mod random;
mod table;

pub use cost::{Cost, TICK};
pub use lock::{Patience, RawLock, SpinLock, abandon_locks};
pub use random::split_mix;
pub use table::{Parking, Standstill, ThreadState, Threads, Woken};
