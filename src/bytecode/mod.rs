//! Typed tree to typed register code. Nothing here knows how a value is laid out, or what a native does.
//!
//! `link` starts at the entry point and compiles only what it can reach: a method is compiled once its class is
//! instantiated and its selector is called (`dispatch`). Each body is first surveyed for the names of its classes
//! and the variables that they capture (`survey`, `captures`). Then `generate` emits its code into an `assembler`,
//! and `suspension` makes a state machine of it if it needs one. For the interpreter's sake, `peephole` removes copies
//! and shortens branches, `gathering` lets calls fetch their own arguments, and `fusion` joins common runs of instructions.

mod aliases;
mod assembler;
mod captures;
mod classes;
mod constants;
mod dispatch;
mod early_reads;
mod fusion;
mod gathering;
mod generate;
mod instruction;
mod linker;
mod listing;
mod liveness;
mod names;
mod operands;
mod peephole;
mod program;
mod survey;
mod suspension;

pub use instruction::*;
pub use linker::link;
pub use program::*;
