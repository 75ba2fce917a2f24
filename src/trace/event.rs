//! The events that the runtime records. They are all that a view may read.

use serde::{Deserialize, Serialize};

use super::{Slip, Traffic};

/// Past this many events the run goes on unrecorded.
pub const MAX_EVENTS: usize = 2_000_000;

/// From 0, which is `main`, in order of starting.
pub type ThreadId = u32;
/// From 1, in order of creation. `withContext` and `coroutineScope` stay within their caller's coroutine.
pub type CoroutineId = u32;
/// From 0, in order of first use.
pub type DispatcherId = u32;
/// An index into `Trace::texts`.
pub type TextId = u32;
/// Since the run began.
pub type Nanos = u64;

/// A whole trace, or the part of one that was recorded since the last part was taken.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub events: Vec<Event>,
    pub texts: Vec<String>,
    pub details: Vec<super::Detail>,
    /// Whether `MAX_EVENTS` was reached.
    pub truncated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// Never decreases.
    pub time: Nanos,
    /// The thread that did it.
    pub thread: ThreadId,
    /// The innermost snippet line of the code that did it; 0 if there is none.
    pub line: u32,
    pub what: What,
}

/// A coroutine is in the one place that its latest `Created`, `Gate`, `Intercepted`, `Queued`, `Running`,
/// `Suspended` or `Completed` names. Each of those takes it from wherever it was, off a thread too: a
/// `withContext` goes from `Running` straight to `Gate`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum What {
    /// `owner` is the dispatcher that the thread works for; pool workers name Default, and serve IO too.
    ThreadStarted { thread: ThreadId, name: TextId, daemon: bool, owner: Option<DispatcherId> },
    ThreadEnded,
    /// The thread is stuck in a call such as `Thread.sleep`, and keeps its coroutines.
    Blocked { call: TextId, until: Option<Nanos> },
    /// The thread has no work and parks: a free worker, or a thread inside `runBlocking`.
    Idle { in_run_blocking: bool },
    /// Ends `Blocked` or `Idle`.
    Unparked,
    /// Comes before any other mention. `thread` is the one that an event loop or Main belongs to.
    DispatcherUsed { dispatcher: DispatcherId, kind: DispatcherKind, name: TextId, thread: Option<ThreadId> },

    /// `builder` is `launch`, `async`, `runBlocking`, `main` and so on. `name` is a `CoroutineName` passed to this
    /// builder, or else the variable that takes its result.
    Created {
        coroutine: CoroutineId,
        parent: Option<CoroutineId>,
        builder: TextId,
        name: Option<TextId>,
        start: Start,
        dispatcher: Option<DispatcherId>,
    },
    /// `isDispatchNeeded` answered.
    Gate { coroutine: CoroutineId, dispatcher: DispatcherId, needed: bool },
    /// It was resumed through the continuation that a snippet's own interceptor made.
    Intercepted { coroutine: CoroutineId, dispatcher: DispatcherId },
    Queued { coroutine: CoroutineId, dispatcher: DispatcherId, queue: Queue },
    /// A queued coroutine goes into the local queue of the event's worker, or overflows from there into the global one.
    Filed { coroutine: CoroutineId, local: bool },
    /// It runs on the event's thread, on top of any coroutine that is running there. The line is where it goes on.
    Running { coroutine: CoroutineId },
    Suspended { coroutine: CoroutineId, wait: Wait },
    /// What it waited for has happened; its `Gate`, `Intercepted` or `Running` follows. `by` did it, if any did.
    Woken { coroutine: CoroutineId, by: Option<CoroutineId>, cancelled: bool },
    /// Its job began to cancel, through `by`'s code if any. `cause` is the exception's class and message.
    Cancelling { coroutine: CoroutineId, by: Option<CoroutineId>, cause: TextId },
    Completed { coroutine: CoroutineId, ending: Ending },

    /// `text` is exactly what was written, with any line ends.
    Output { stream: Stream, text: TextId, coroutine: Option<CoroutineId> },
    /// Only in a run that follows a schedule. `cell` tells this variable in this object from all others, and
    /// `site` tells this place in the code from the variable's other uses.
    Accessed { variable: TextId, cell: u32, site: u32, writes: bool, value: TextId },
    Traffic(Traffic),
    Slip(Slip),
    /// Only in a run that follows a schedule: the snippet has taken a monitor, a `Lock` or a `Mutex`.
    Locked { name: Option<TextId> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DispatcherKind {
    Main,
    /// `Dispatchers.Main.immediate`, which shares Main's queue.
    MainImmediate,
    EventLoop,
    Unconfined,
    Io,
    Default,
    /// The thread that keeps the timers of dispatchers that cannot.
    DefaultExecutor,
    /// A view from `limitedParallelism`.
    Limited,
    Executor,
    /// A `CoroutineDispatcher` that the snippet wrote.
    Custom,
    /// A `ContinuationInterceptor` that is no dispatcher.
    Interceptor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    Default,
    Lazy,
    Atomic,
    Undispatched,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Queue {
    /// The dispatcher's own.
    Dispatcher,
    /// The unconfined queue of the event's thread.
    Unconfined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum Wait {
    /// `keeper` is the dispatcher that holds the timer.
    Timer { millis: u64, until: Nanos, keeper: Option<DispatcherId> },
    /// In `join` or `await`; `coroutine` is None for a job that is no coroutine.
    Job { coroutine: Option<CoroutineId> },
    /// Its body, or that of a scope in it, has ended.
    Children,
    Send,
    Receive,
    Select,
    Mutex,
    Semaphore,
    Flow,
    Cancellation,
    /// Any other holder of its continuation.
    Callback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Normal,
    Cancelled,
    Failed { exception: TextId },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stream {
    Stdout,
    Stderr,
}
