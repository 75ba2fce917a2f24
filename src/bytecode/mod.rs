//! Typed tree to typed register code.

mod instruction;
mod program;

pub use instruction::*;
pub use program::*;
