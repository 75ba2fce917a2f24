//! The evidence that the runtime records about likely mistakes. `findings` weighs it.

use serde::{Deserialize, Serialize};

use super::event::{CoroutineId, TextId, ThreadId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum Slip {
    /// The event's thread touched a variable that `other` had touched at `other_line`, and has published nothing since.
    Raced { variable: TextId, writes: bool, other: ThreadId, other_line: u32, other_wrote: bool },
    /// The same, where both added to a list, a set or a map.
    RacedToAdd { other: ThreadId, other_line: u32 },
    /// A builder was passed a job that is no descendant of its scope's.
    Detached { builder: TextId, job: TextId },
    /// Cancelled code caught its cancellation. `by_name` if it asked for that class.
    Caught { coroutine: CoroutineId, by_name: bool },
    /// It threw a cancellation on purpose: with `throw`, `getOrThrow` or `ensureActive`.
    Rethrown { coroutine: CoroutineId },
    /// An `async` failed, and no parent, waiter or handler heard of it.
    Unheard { coroutine: CoroutineId },
    /// Code asked for the failure of an `async` that had ended.
    Heard { coroutine: CoroutineId },
    /// Its job, or that of a scope in it, was cancelled while another thread ran it.
    CancelledAtWork { coroutine: CoroutineId },
    /// It learnt that it is cancelled.
    Checked { coroutine: CoroutineId },
    /// A cancelled block of it ran to its end.
    RanToEnd { coroutine: CoroutineId },
    /// The last event of a run. `cut_off` where `main` returned and only daemon threads were left.
    RunEnded { cut_off: bool },
}

impl Slip {
    /// Whether it is plain at once, and so gets a step of its own.
    pub(super) fn is_narrated(self) -> bool {
        matches!(self, Slip::Raced { .. } | Slip::RacedToAdd { .. } | Slip::Detached { .. } | Slip::Caught { .. })
    }
}
