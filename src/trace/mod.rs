//! What happened in a run, and the state of the world at any moment of it.

mod event;
mod recorder;

pub use event::*;
pub use recorder::Recorder;
