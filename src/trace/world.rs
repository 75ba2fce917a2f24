//! Where every coroutine is and what every thread does, after some number of events.

use super::cast::Compartment;
use super::event::*;
use super::{Slip, Traffic};

/// A position in the trace's events.
pub(super) type EventIndex = u32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Whereabouts {
    #[default]
    Unborn,
    /// Created, and about to start.
    Code,
    Gate(DispatcherId),
    Queue(DispatcherId),
    UnconfinedQueue(ThreadId),
    Thread(ThreadId),
    Shelf(Compartment),
    Done,
}

/// One coroutine's place, and the events that explain how it got there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Journey {
    pub at: Whereabouts,
    /// The event that put it there.
    pub placed: EventIndex,
    /// The event that gave it its previous place, not counting a `Gate`.
    pub origin: Option<EventIndex>,
    /// The `Gate` or `Intercepted` that it passed on the way from there.
    pub gate: Option<EventIndex>,
    /// The `Woken` that ended its latest suspension.
    pub woken: Option<EventIndex>,
    pub line: u32,
    pub dispatcher: Option<DispatcherId>,
    /// The dispatcher that it had before its latest gate.
    pub former_dispatcher: Option<DispatcherId>,
    /// How often it has been put on a thread.
    pub runs: u32,
    /// Its `Cancelling`.
    pub cancelling: Option<EventIndex>,
    /// The worker whose local queue it is in, or has just been taken from.
    pub filed: Option<ThreadId>,
    /// The thread that waits for it in `runBlocking`.
    pub blocks: Option<ThreadId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RunBlocking {
    pub coroutine: CoroutineId,
    pub line: u32,
    /// How many coroutines the thread held when it was called.
    depth: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ThreadState {
    pub started: bool,
    pub ended: bool,
    /// The coroutines that it is running, the innermost last.
    pub stack: Vec<CoroutineId>,
    /// Its latest `Blocked` or `Idle`.
    pub park: Option<EventIndex>,
    pub parked: bool,
    /// The `runBlocking` calls that it is inside, the innermost last.
    pub run_blocking: Vec<RunBlocking>,
    /// Whether it lives to take tasks, so that holding no coroutine means having nothing to do.
    pub takes_tasks: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct World {
    /// How many events have been applied.
    pub applied: usize,
    pub coroutines: Vec<Journey>,
    pub threads: Vec<ThreadState>,
}

/// The entry for `id`, which is made if the table is too short.
#[inline(always)]
pub(super) fn entry<T: Default>(table: &mut Vec<T>, id: u32) -> &mut T {
    if table.len() <= id as usize {
        table.resize_with(id as usize + 1, T::default);
    }
    &mut table[id as usize]
}

impl What {
    /// The coroutine that the event is about, and the place that it puts it in.
    pub(super) fn placement(self, thread: ThreadId) -> Option<(CoroutineId, Whereabouts)> {
        Some(match self {
            What::Created { coroutine, start: Start::Lazy, .. } => (coroutine, Whereabouts::Shelf(Compartment::Start)),
            What::Created { coroutine, .. } => (coroutine, Whereabouts::Code),
            What::Gate { coroutine, dispatcher, .. } | What::Intercepted { coroutine, dispatcher } => {
                (coroutine, Whereabouts::Gate(dispatcher))
            }
            What::Queued { coroutine, queue: Queue::Unconfined, .. } => {
                (coroutine, Whereabouts::UnconfinedQueue(thread))
            }
            What::Queued { coroutine, dispatcher, .. } => (coroutine, Whereabouts::Queue(dispatcher)),
            What::Running { coroutine } => (coroutine, Whereabouts::Thread(thread)),
            What::Suspended { coroutine, wait } => (coroutine, Whereabouts::Shelf(wait.into())),
            What::Completed { coroutine, .. } => (coroutine, Whereabouts::Done),
            _ => return None,
        })
    }

    /// The dispatcher that the event sends a coroutine through.
    pub(super) fn dispatcher(self) -> Option<DispatcherId> {
        match self {
            What::Gate { dispatcher, .. } | What::Intercepted { dispatcher, .. } | What::Queued { dispatcher, .. } => {
                Some(dispatcher)
            }
            _ => None,
        }
    }
}

impl Journey {
    /// Whether it is back on a thread with no wake and no gate: a `withContext` block that ends before its caller
    /// has suspended simply returns.
    pub fn returns_early(&self, trace: &Trace) -> bool {
        self.gate.is_none()
            && match self.origin.map(|origin| trace.events[origin as usize].what) {
                Some(What::Running { .. }) => true,
                Some(What::Suspended { wait: Wait::Callback, .. }) => self.woken.is_none(),
                _ => false,
            }
    }
}

impl World {
    pub fn journey(&self, coroutine: CoroutineId) -> Journey {
        self.coroutines.get(coroutine as usize).copied().unwrap_or_default()
    }

    /// The coroutines that have been created and are not done.
    pub fn unfinished(&self) -> impl Iterator<Item = CoroutineId> {
        let all = (0..).zip(&self.coroutines);
        all.filter(|(_, journey)| !matches!(journey.at, Whereabouts::Unborn | Whereabouts::Done)).map(|(id, _)| id)
    }

    /// The innermost coroutine on a thread.
    pub fn top(&self, thread: ThreadId) -> Option<CoroutineId> {
        self.threads.get(thread as usize)?.stack.last().copied()
    }

    /// Whether a thread's innermost call is `runBlocking` itself, with no coroutine running on top of that.
    pub fn waits_in_run_blocking(&self, thread: ThreadId) -> bool {
        self.threads
            .get(thread as usize)
            .is_some_and(|state| state.run_blocking.last().is_some_and(|call| call.depth == state.stack.len()))
    }

    /// An event's line, or 0 if it is only that of a call further down the thread. It is that when the runtime acts
    /// for a coroutine whose own frames have returned.
    pub fn own_line(&self, event: Event) -> u32 {
        let thread = &self.threads[event.thread as usize];
        let beneath = thread.stack.iter().nth_back(1).map(|&beneath| self.journey(beneath).line);
        let outer = [thread.run_blocking.last().map(|call| call.line), beneath];
        if outer.contains(&Some(event.line)) { 0 } else { event.line }
    }

    /// Roughly what a copy costs, in entries.
    pub fn size(&self) -> usize {
        self.coroutines.len() + 4 * self.threads.len()
    }

    /// Becomes a copy, in the memory that it has.
    pub fn restore(&mut self, checkpoint: &World) {
        self.applied = checkpoint.applied;
        self.coroutines.clone_from(&checkpoint.coroutines);
        self.threads.clone_from(&checkpoint.threads);
    }

    pub fn advance_to(&mut self, end: usize, trace: &Trace) {
        while self.applied < end {
            self.apply(trace);
        }
    }

    /// Applies the next event.
    pub fn apply(&mut self, trace: &Trace) {
        let index = self.applied as EventIndex;
        let event = trace.events[self.applied];
        self.applied += 1;
        let thread = entry(&mut self.threads, event.thread);
        thread.started = true;
        match event.what {
            What::ThreadStarted { thread, owner, .. } => {
                let started = entry(&mut self.threads, thread);
                started.started = true;
                started.takes_tasks = owner.is_some();
            }
            What::ThreadEnded => thread.ended = true,
            What::Blocked { .. } | What::Idle { .. } => {
                thread.park = Some(index);
                thread.parked = true;
                thread.takes_tasks |= event.what == What::Idle { in_run_blocking: false };
            }
            What::Unparked => thread.parked = false,
            What::Running { .. } => thread.parked = false,
            What::Filed { coroutine, local } => {
                entry(&mut self.coroutines, coroutine).filed = local.then_some(event.thread)
            }
            What::Woken { coroutine, .. } => entry(&mut self.coroutines, coroutine).woken = Some(index),
            What::Cancelling { coroutine, .. } => entry(&mut self.coroutines, coroutine).cancelling = Some(index),
            _ => {}
        }
        let line = self.own_line(event);
        if line != 0
            && matches!(
                event.what,
                What::Created { .. }
                    | What::Blocked { .. }
                    | What::Output { .. }
                    | What::Accessed { .. }
                    | What::Locked { .. }
                    | What::Cancelling { .. }
                    | What::Traffic(Traffic::Changed { .. })
                    | What::Slip(
                        Slip::Raced { .. } | Slip::RacedToAdd { .. } | Slip::Caught { .. } | Slip::Detached { .. }
                    )
            )
            && let Some(top) = self.top(event.thread)
        {
            self.coroutines[top as usize].line = line;
        }
        if let Some((coroutine, at)) = event.what.placement(event.thread) {
            self.place(coroutine, at, index, trace);
        }
    }

    fn place(&mut self, coroutine: CoroutineId, at: Whereabouts, index: EventIndex, trace: &Trace) {
        let event = trace.events[index as usize];
        let own_line = self.own_line(event);
        let journey = entry(&mut self.coroutines, coroutine);
        let left = std::mem::replace(&mut journey.at, at);
        let previous = std::mem::replace(&mut journey.placed, index);
        match left {
            Whereabouts::Unborn => {}
            Whereabouts::Gate(_) => {
                journey.gate = Some(previous);
                if matches!(trace.events[previous as usize].what, What::Intercepted { .. }) {
                    journey.origin = Some(previous);
                }
            }
            _ => (journey.origin, journey.gate) = (Some(previous), None),
        }
        if !matches!((left, at), (Whereabouts::Queue(_), Whereabouts::Thread(_))) {
            journey.filed = None;
        }
        if let Whereabouts::Thread(thread) = left {
            let stack = &mut self.threads[thread as usize].stack;
            if let Some(depth) = stack.iter().rposition(|&held| held == coroutine) {
                stack.remove(depth);
            }
        }
        if let Some(dispatcher) = event.what.dispatcher() {
            if !matches!(left, Whereabouts::Gate(_)) {
                journey.former_dispatcher = journey.dispatcher;
            }
            journey.dispatcher = Some(dispatcher);
        }
        let line = match (event.what.dispatcher(), left) {
            (_, Whereabouts::Unborn) => event.line,
            (None, _) | (_, Whereabouts::Thread(_)) => own_line,
            // Other code dispatches it, and the line is that code's.
            _ => 0,
        };
        if line != 0 {
            journey.line = line;
        }
        match event.what {
            What::Created { dispatcher, builder, .. } => {
                journey.dispatcher = dispatcher;
                if trace.text(builder) == "runBlocking" {
                    journey.blocks = Some(event.thread);
                    let thread = &mut self.threads[event.thread as usize];
                    thread.run_blocking.push(RunBlocking { coroutine, line: event.line, depth: thread.stack.len() });
                }
            }
            What::Completed { .. } => {
                if let Some(thread) = journey.blocks.take() {
                    self.threads[thread as usize].run_blocking.retain(|call| call.coroutine != coroutine);
                }
            }
            What::Suspended { .. } => journey.woken = None,
            What::Running { .. } => {
                journey.runs += 1;
                if journey.returns_early(trace) {
                    journey.dispatcher = journey.former_dispatcher.or(journey.dispatcher);
                }
                let thread = &mut self.threads[event.thread as usize];
                thread.takes_tasks |= matches!(left, Whereabouts::Queue(_)) && thread.run_blocking.is_empty();
                thread.stack.push(coroutine);
            }
            _ => {}
        }
    }
}

impl Trace {
    /// A text that has not arrived reads as empty.
    pub(super) fn text(&self, id: TextId) -> &str {
        self.texts.get(id as usize).map_or("", String::as_str)
    }
}
