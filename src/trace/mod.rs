//! What happened in a run, and the state of the world at any moment of it.

mod caption;
mod cast;
mod census;
mod event;
mod moment;
mod output;
mod perfetto;
mod playback;
mod recorder;
mod scene;
mod step;
mod timeline;
mod world;

pub use caption::Phrase;
pub use cast::{Cast, Compartment, Seat};
pub use event::*;
pub use output::Printed;
pub use playback::{Outline, Playback};
pub use recorder::Recorder;
pub use scene::{Place, Scene, Shape, ThreadStatus};
pub use step::Action;
pub use timeline::Timeline;
