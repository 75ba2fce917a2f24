//! Turns what the runtime does into events.

use super::dispatchers::{Dispatcher, EventLoop, HandlerContext, LimitedDispatcher, Scheduler};
use super::failures::is_cancellation;
use super::jobs::Job;
use super::{context, known};
use crate::trace::{CoroutineId, DispatcherId, DispatcherKind, Ending, Queue, Start, TextId, Wait, What};
use crate::vm::{BaseContinuation, Completion, Ref, Rt, Thrown, Value};
use std::borrow::Cow;

impl Rt {
    /// Records an event about the coroutine that the continuation belongs to, if it belongs to one.
    #[inline(always)]
    pub(super) fn trace_of(self, continuation: &Completion, what: impl FnOnce(CoroutineId) -> What) {
        if self.tracing() && continuation.coroutine() != 0 {
            self.record(self.line(), what(continuation.coroutine()));
        }
    }

    /// Numbers a new coroutine.
    pub(super) fn announce(self, builder: &str, context: Value, parent: Option<Ref<Job>>, start: Start) -> CoroutineId {
        let coroutine = self.coroutine_began();
        if self.tracing() {
            self.trace_position();
            let origin = self.recorder().next_origins.remove(&self.thread_id());
            let elsewhere = origin.map(|(_, line)| line).filter(|&line| line != 0);
            let parent = std::iter::successors(parent, |job| job.parent()).find(|job| job.coroutine() != 0);
            let inherited = parent.and_then(|parent| context::name(*self, parent.context.get()));
            let passed = context::name(*self, context).filter(|&name| Some(name) != inherited).and_then(Value::text);
            // A `runBlocking`'s variable holds its result, not the coroutine.
            let variable =
                || self.result_name().filter(|_| builder != "runBlocking" && elsewhere.is_none()).map(Cow::from);
            let what = What::Created {
                coroutine,
                parent: parent.map(|job| job.coroutine()),
                builder: origin.map_or_else(|| self.text_id(builder), |(builder, _)| builder),
                name: passed
                    .map(|name| String::from_utf16_lossy(name).into())
                    .or_else(variable)
                    .map(|name| self.text_id(&name)),
                start,
                dispatcher: context::interceptor(*self, context).map(|interceptor| self.dispatcher_id(interceptor)),
            };
            self.record(elsewhere.unwrap_or_else(|| self.line()), what);
        }
        coroutine
    }

    /// The end of a coroutine that `announce` numbered.
    #[inline]
    pub(super) fn retire(self, coroutine: CoroutineId, failure: Option<Thrown>) {
        self.coroutine_ended();
        if self.tracing() {
            let ending = match failure {
                None => Ending::Normal,
                Some(failure) if is_cancellation(*self, failure) => Ending::Cancelled,
                Some(failure) => Ending::Failed { exception: self.describe(failure) },
            };
            let last_line = if failure.is_none() { *self.recorder().last_line(coroutine) } else { 0 };
            self.record(last_line, What::Completed { coroutine, ending });
        }
    }

    /// Without calling `toString`, which would be the snippet's to see.
    pub(super) fn describe(self, exception: Thrown) -> TextId {
        let (class, message) = (self.simple_name(exception.into()), exception.message.get().text());
        if let Some((earlier_class, earlier_message, id)) = &self.recorder().described
            && (*earlier_class, earlier_message.as_deref()) == (class, message)
        {
            return *id;
        }
        let id = self.text_id(&match message {
            Some(message) => format!("{class}: {}", String::from_utf16_lossy(message)),
            None => class.to_owned(),
        });
        self.recorder().described = Some((class, message.map(<[u16]>::to_vec), id));
        id
    }

    /// The first snippet line among the continuation and its callers.
    pub(super) fn line_of(self, continuation: &Completion) -> u32 {
        const MOST_LIBRARY_FRAMES: usize = 12;
        std::iter::successors(Some(continuation.into()), |&link| self.caller_of(link))
            .take(MOST_LIBRARY_FRAMES)
            .filter_map(|continuation| self.cast::<BaseContinuation>(continuation))
            .map(|frame| self.resume_line(frame))
            .find(|&line| line != 0)
            .unwrap_or(0)
    }

    fn runs_here(self, coroutine: CoroutineId) -> bool {
        self.recorder().thread_of(coroutine) == Some(self.thread_id())
    }

    /// Says nothing where the coroutine is on this thread already.
    #[inline(always)]
    pub(super) fn trace_running(self, continuation: &Completion) {
        if self.tracing() {
            self.record_running(continuation);
        }
    }

    #[inline(never)]
    fn record_running(self, continuation: &Completion) {
        if continuation.coroutine() != 0 && !self.runs_here(continuation.coroutine()) {
            let line = self.line_of(continuation);
            let line = if line == 0 { self.line() } else { line };
            self.record_in_place(line, What::Running { coroutine: continuation.coroutine() });
        }
    }

    /// For a suspending call that sent its coroutine off and then returns a value after all.
    #[inline]
    pub(super) fn trace_back_on_thread(self, continuation: &Completion) {
        if self.tracing() && continuation.coroutine() != 0 && !self.runs_here(continuation.coroutine()) {
            self.record(self.line(), What::Running { coroutine: continuation.coroutine() });
        }
    }

    /// A run has returned. If nothing has said where the coroutine went, only the snippet knows who will resume it.
    #[inline]
    pub(super) fn trace_left(self, continuation: &Completion) {
        self.trace_suspended(continuation, Wait::Callback);
    }

    #[inline(always)]
    pub(super) fn trace_suspended(self, continuation: &Completion, wait: Wait) {
        if self.tracing() {
            self.record_suspended(continuation, wait);
        }
    }

    fn record_suspended(self, continuation: &Completion, wait: Wait) {
        if self.runs_here(continuation.coroutine()) {
            let (coroutine, line) = (continuation.coroutine(), self.line_of(continuation));
            let has_returned = line == 0
                && self.cast::<Job>(continuation.into()).is_some_and(Job::is_active)
                && wait == Wait::Children;
            let line = if has_returned { *self.recorder().last_line(coroutine) } else { line };
            self.record(line, What::Suspended { coroutine, wait });
        }
    }

    #[inline]
    pub(super) fn trace_woken(self, continuation: &Completion, cancelled: bool) {
        self.trace_of(continuation, |coroutine| What::Woken {
            coroutine,
            by: self.actor().filter(|&by| by != coroutine),
            cancelled,
        });
    }

    /// The coroutine whose code or completion is at work on this thread.
    pub(super) fn actor(self) -> Option<CoroutineId> {
        self.recorder().actor_on(self.thread_id())
    }

    pub(super) fn trace_intercepted(self, frame: &Completion) {
        if let Some(interceptor) = context::interceptor(*self, frame.context.get()) {
            self.trace_of(frame, |coroutine| What::Intercepted {
                coroutine,
                dispatcher: self.dispatcher_id(interceptor),
            });
        }
    }

    #[inline]
    pub(super) fn trace_queued(self, task: &Completion, dispatcher: &Dispatcher, queue: Queue) {
        self.trace_of(task, |coroutine| What::Queued {
            coroutine,
            dispatcher: self.dispatcher_id(dispatcher.into()),
            queue,
        });
    }

    /// The two events of a dispatcher that needs a dispatch, as most do.
    pub(super) fn trace_dispatched(self, task: &Completion, dispatcher: &Dispatcher) {
        let (coroutine, line) = (task.coroutine(), self.line());
        if coroutine != 0 {
            let dispatcher = self.dispatcher_id(dispatcher.into());
            self.record_in_place(line, What::Gate { coroutine, dispatcher, needed: true });
            if !self.recorder().record_queued() {
                self.record(line, What::Queued { coroutine, dispatcher, queue: Queue::Dispatcher });
            }
        }
    }

    /// Introduces an interceptor the first time that it is asked for.
    #[inline(always)]
    pub(super) fn dispatcher_id(self, interceptor: Value) -> DispatcherId {
        let dispatcher = self.cast::<Dispatcher>(interceptor);
        let known = dispatcher.and_then(|dispatcher| dispatcher.traced_as.get().checked_sub(1));
        known.unwrap_or_else(|| self.look_up_interceptor(interceptor, dispatcher))
    }

    #[cold]
    fn look_up_interceptor(self, interceptor: Value, dispatcher: Option<Ref<Dispatcher>>) -> DispatcherId {
        let traced = self.the::<Scheduler>().traced_interceptors.get();
        if let Some(id) = dispatcher.is_none().then(|| traced.iter().position(|other| other == interceptor)).flatten() {
            return id as DispatcherId;
        }
        let id = traced.len() as DispatcherId;
        // A dispatcher remembers its own id, so the list need not keep it alive.
        traced.push_back(*self, if dispatcher.is_some() { Value::NULL } else { interceptor });
        dispatcher.inspect(|dispatcher| dispatcher.traced_as.set(id + 1));
        let (kind, name) = self.kind_and_name(interceptor);
        let event_loop = self.cast::<HandlerContext>(interceptor).map(|main| main.queue.get());
        let thread =
            event_loop.or(self.cast::<EventLoop>(interceptor)).and_then(|event_loop| event_loop.thread.get()?.id());
        self.trace(|| What::DispatcherUsed { dispatcher: id, kind, name: self.text_id(&name), thread });
        id
    }

    pub(super) fn kind_and_name(self, interceptor: Value) -> (DispatcherKind, String) {
        let variable = self.cast::<Dispatcher>(interceptor).and_then(|dispatcher| dispatcher.label.get().text());
        let own_name = || variable.map_or_else(|| self.object_name(interceptor).to_owned(), String::from_utf16_lossy);
        let (kind, name) = match interceptor.class() {
            Some(known::UNCONFINED) => (DispatcherKind::Unconfined, "Dispatchers.Unconfined"),
            Some(known::DEFAULT_SCHEDULER) => (DispatcherKind::Default, "Dispatchers.Default"),
            Some(known::IO_SCHEDULER | known::UNLIMITED_IO_SCHEDULER) => (DispatcherKind::Io, "Dispatchers.IO"),
            Some(known::BLOCKING_EVENT_LOOP) => (DispatcherKind::EventLoop, "BlockingEventLoop"),
            Some(known::DEFAULT_EXECUTOR) => (DispatcherKind::DefaultExecutor, "DefaultExecutor"),
            _ if self.is(interceptor, known::EXECUTOR_DISPATCHER) => return (DispatcherKind::Executor, own_name()),
            _ => match (self.cast::<HandlerContext>(interceptor), self.cast::<LimitedDispatcher>(interceptor)) {
                (Some(main), _) if main.is_immediate.get() => {
                    (DispatcherKind::MainImmediate, "Dispatchers.Main.immediate")
                }
                (Some(_), _) if variable.is_some() => return (DispatcherKind::Main, own_name()),
                (Some(_), _) => (DispatcherKind::Main, "Dispatchers.Main"),
                (_, Some(_)) if variable.is_some() => return (DispatcherKind::Limited, own_name()),
                (_, Some(limited)) => {
                    let target = self.kind_and_name(limited.target.get().into()).1;
                    return (DispatcherKind::Limited, format!("{target} ({} at once)", limited.parallelism.get()));
                }
                _ if self.is(interceptor, known::DISPATCHER) => return (DispatcherKind::Custom, own_name()),
                _ => return (DispatcherKind::Interceptor, own_name()),
            },
        };
        (kind, name.to_owned())
    }

    /// An object expression goes by the variable or the function that holds it, which its JVM name ends with.
    fn object_name(self, interceptor: Value) -> &'static str {
        let name = self.simple_name(interceptor);
        let is_number = |part: &str| part.starts_with(|first: char| first.is_ascii_digit());
        let mut parts = name.rsplit('$');
        match (parts.next().is_some_and(is_number), parts.next()) {
            (false, _) => name,
            (_, Some(holder)) if !is_number(holder) && holder != "main" && parts.next().is_some() => holder,
            _ if self.is(interceptor, known::DISPATCHER) => "anonymous dispatcher",
            _ => "anonymous interceptor",
        }
    }
}
