//! Strings, characters, string builders, and numbers as text.

pub mod builders;
pub mod chars;
pub mod dates;
mod decimal;
pub mod durations;
pub mod format;
pub mod numbers;
pub mod strings;

pub use decimal::Decimal;
pub use strings::compare_units;
