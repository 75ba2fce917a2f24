//! Who runs which thread, and when. A host knows nothing of coroutines.

mod actors;
mod doorbell;
mod jitter;
mod linger;
mod live;
#[cfg(all(target_family = "wasm", target_feature = "atomics"))]
pub mod page;
mod replay;
mod schedule;
mod simulated;
mod steered;

pub use actors::ActorId;
pub use doorbell::ThreadDoorbell;
pub use live::Live;
pub use replay::{Fork, Replay};
pub use schedule::{Action, Schedule, Turn};
pub use simulated::Simulated;
pub use steered::{Move, Moved, Progress, Steered};

use crate::vm::{Carrier, Machine};
use std::time::Duration;

/// What came of a short spell of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Ran,
    /// There is nothing to do until the run's waker is woken, or for this long.
    Parked(Option<Duration>),
    /// The machine has halted.
    Ended,
}

pub trait Host {
    fn machine(&self) -> &Machine;
    /// The one for the calling OS thread.
    fn carrier(&self) -> &Carrier;
    /// Works for a millisecond or so at most, and never waits.
    fn step(&mut self) -> Step;
    fn as_replay(&mut self) -> Option<&mut Replay> {
        None
    }
}
