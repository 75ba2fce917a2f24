//! The evidence that the runtime records about likely mistakes. `findings` weighs it.

use serde::{Deserialize, Serialize};

use super::event::{CoroutineId, TextId, ThreadId};
use super::traffic::ConduitId;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum Slip {
    /// The event's thread touched a variable that `other` had touched at `other_line`, and has published nothing since.
    Raced { variable: TextId, writes: bool, value: TextId, other: ThreadId, other_line: u32, other_wrote: bool, other_value: TextId },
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
    /// Comes just before the waiter's `Blocked` or `Suspended`, or while it is blocked.
    Awaits { waiter: Party, target: Target },
    /// Who has a lock that others wait for, if that is known. The event's line is where it was taken.
    Holds { lock: u32, holder: Option<Party> },
    /// Nothing can wake any thread. It is no deadlock if those that are left are merely idle.
    Stalled { is_deadlock: bool },
    /// The last event of a run. `cut_off` where `main` returned and only daemon threads were left.
    RunEnded { cut_off: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Party {
    Thread(ThreadId),
    Coroutine(CoroutineId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum Target {
    /// A monitor, a `Lock`, a `Mutex` or a `Semaphore`, with the name that the waiter has for it.
    Lock { lock: u32, name: Option<TextId> },
    /// Its end.
    Thread(ThreadId),
    Channel(ConduitId),
}

impl Slip {
    /// Whether it is plain at once, and so gets a step of its own.
    pub(super) fn is_narrated(self) -> bool {
        matches!(self, Slip::Raced { .. } | Slip::RacedToAdd { .. } | Slip::Detached { .. } | Slip::Caught { .. })
    }
}
