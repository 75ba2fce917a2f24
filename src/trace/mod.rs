//! What happened in a run, and the state of the world at any moment of it.

mod event;

pub use event::*;
