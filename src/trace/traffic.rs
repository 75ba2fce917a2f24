//! The events of values on their way through channels and flows.

use serde::{Deserialize, Serialize};

use super::event::{CoroutineId, TextId};

/// A channel, a shared flow or a state flow. From 0, in order of creation.
pub type ConduitId = u32;
/// A place in the snippet that builds a flow or applies an operator. From 0, in order of first use.
pub type OperatorId = u32;

/// How many changes of one conduit, or values of one operator, are recorded.
pub const MAX_PASSAGES: u32 = 1000;
/// Conduits and operators past this many are not recorded.
pub const MAX_CARRIERS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum Traffic {
    /// `name` is its variable, or else the function that made it. The snippet cannot reach a `hidden` one.
    Opened { conduit: ConduitId, kind: ConduitKind, name: TextId, capacity: u32, hidden: bool },
    /// Afterwards its buffer is the last `held` of the values that have entered it.
    Changed { conduit: ConduitId, change: Change, value: Option<TextId>, held: u32, subscribers: u32 },
    Applied { operator: OperatorId, name: TextId },
    Emitted { operator: OperatorId, value: TextId, coroutine: Option<CoroutineId> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum ConduitKind {
    Channel,
    SharedFlow,
    StateFlow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// The value enters the buffer.
    Buffered,
    /// The same, with no sender at work: a waiting sender's value, or a first state.
    Admitted,
    /// The value goes to whoever waits for one, past the buffer.
    Handed,
    /// The value leaves the buffer.
    Received,
    /// The value is taken from a sender that waits.
    Fetched,
    /// The buffer is full, or the state is equal already.
    Dropped,
    Closed,
    Cancelled,
    /// Only the buffer's length or the subscribers have changed.
    Settled,
}
