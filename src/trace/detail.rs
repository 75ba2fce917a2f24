//! What the runtime records beside its events, for the panels that look closer. It has a budget of its own.

use serde::{Deserialize, Serialize};

use super::event::{CoroutineId, ThreadId};

/// From 0, in order of creation.
pub type JobId = u32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    /// How many events came before it.
    pub after: u32,
    pub thread: ThreadId,
    /// Whether it is the rest of the step that has just been taken, rather than the way to the next.
    pub trails: bool,
    pub fact: Fact,
}

/// Each has a budget, so that the many calls do not crowd out the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    Calls,
    State,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum Fact {
    Call(Call),
    /// Those of the snippet all come first.
    Machine(Machine),
    /// Takes the next `JobId`. `title` is how a snippet makes one: `Job()`, `withContext`. Only a scope, which is
    /// part of its caller's coroutine, has a `coroutine` yet.
    Job { parent: Option<JobId>, class: String, title: String, line: u32, coroutine: CoroutineId, context: Vec<Element> },
    Began { job: JobId, coroutine: CoroutineId },
    /// Of a coroutine that has no job.
    Context { coroutine: CoroutineId, context: Vec<Element> },
    /// `state` is as the job prints it.
    State { job: JobId, state: String, cause: Option<String> },
    /// What has passed between the job and its parent.
    Signal { job: JobId, signal: Signal },
    /// Where a failure ends that no parent takes.
    Fate { job: JobId, fate: Fate },
    /// The innermost first, down to the completion or as far as there is room.
    Frames { coroutine: CoroutineId, frames: Vec<Frame> },
    /// Nothing more of it follows.
    Exhausted(Topic),
}

impl Fact {
    pub fn topic(&self) -> Topic {
        match self {
            Fact::Call(_) => Topic::Calls,
            Fact::Exhausted(topic) => *topic,
            _ => Topic::State,
        }
    }

    /// What it takes from its budget.
    pub fn cost(&self) -> usize {
        match self {
            Fact::Job { context, .. } | Fact::Context { context, .. } => 1 + context.len(),
            Fact::Frames { frames, .. } => frames.iter().map(|frame| 1 + frame.saved.len()).sum(),
            _ => 1,
        }
    }
}

/// A call inside the library, under the name that it has in kotlinx.coroutines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Call {
    /// How many calls of its thread it is inside.
    pub depth: u32,
    pub name: String,
    pub arguments: String,
    /// Empty where it is of no interest, or not known until the call is over.
    pub result: String,
}

/// One of a context's, which are listed from the left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Element {
    pub name: String,
    pub value: String,
    pub is_interceptor: bool,
    pub origin: Origin,
    /// What was under its key before.
    pub replaced: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    /// The job whose context it is.
    Own,
    Passed,
    /// From that coroutine; 0 for a scope that is none.
    Inherited(CoroutineId),
    NewCoroutineContext,
    /// By the builder or the scope function itself.
    Added,
    Completion,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Signal {
    /// The parent cancelled it.
    Down,
    /// Its failure went to the parent.
    Up,
    /// The parent is a supervisor, and ignored its failure.
    Stopped,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Fate {
    /// A scope or a `runBlocking` throws it to its caller.
    Rethrown,
    Handler,
    Uncaught,
    /// For whoever awaits it.
    Kept,
}

/// A link of a continuation chain: a state machine's instance, or a completion.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Frame {
    pub title: String,
    pub class: String,
    pub job: Option<u32>,
    /// The `Machine::id`, in the snippet.
    pub machine: Option<u32>,
    /// None for a completion.
    pub label: Option<u32>,
    pub line: u32,
    pub saved: Vec<Local>,
    pub intercepted: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Local {
    pub variable: Spill,
    pub value: String,
}

/// A variable, and the field that the compiler saves it in at some label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Spill {
    pub name: String,
    pub field: String,
}

/// A suspend lambda or function of the snippet, as the class that is made of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Machine {
    pub id: u32,
    pub title: String,
    pub class: String,
    pub lambda: bool,
    pub line: u32,
    /// By label.
    pub branches: Vec<Branch>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Branch {
    /// The variables that are saved for it.
    pub saved: Vec<Spill>,
    /// The snippet's lines from its label to the next.
    pub code: Vec<String>,
    /// The suspending call that ends it; empty in the last.
    pub call: String,
}
