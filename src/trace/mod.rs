//! What happened in a run, and the state of the world at any moment of it.

mod caption;
mod cast;
mod census;
mod conduits;
mod event;
mod findings;
mod marbles;
mod moment;
mod output;
mod perfetto;
mod playback;
mod recorder;
mod scene;
mod slips;
mod step;
mod timeline;
mod traffic;
mod world;

pub use caption::Phrase;
pub use cast::{Cast, Compartment, Seat};
pub use event::*;
pub use findings::{Finding, Mistake};
pub use marbles::Marbles;
pub use output::Printed;
pub use playback::{Outline, Playback};
pub use recorder::Recorder;
pub use scene::{Place, Scene, Shape, ThreadStatus};
pub use slips::Slip;
pub use step::Action;
pub use timeline::Timeline;
pub use traffic::*;
