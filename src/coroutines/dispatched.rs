//! `DispatchedContinuation` and `DispatchedTask`: a resume on its way through a dispatcher.

use super::cancellable::CancellableContinuation;
use super::context::{self, YieldContext};
use super::continuation::{intercepted, resume, resume_callers, run_frame};
use super::detail::Calls;
use super::dispatchers::{Dispatcher, EventLoop};
use super::failures::{dispatcher_failure, handle_coroutine_exception, handle_fatal, recover, recovered};
use super::jobs::{self, Job};
use super::{known, locked, thread_context};
use crate::threads::Cost;
use crate::trace::{CoroutineId, Queue, Topic};
use crate::vm::{self, BaseContinuation, Completion, NativeEntry, Outcome, Ref, Reply, Rt, Thrown, Value, Vm, Word};
use crate::{record, word_enum};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

word_enum! {
    pub enum Mode {
        /// The coroutine goes on with the value whatever has become of its job.
        Atomic,
        /// If the job is cancelled by the time that the task runs, the coroutine gets the cancellation instead.
        Cancellable,
    }
}

record! {
    pub struct DispatchedTask(known::DISPATCHED_TASK): Completion {
        /// Its value or its failure.
        pub value: Value,
        /// What it resumes. That of a `CancellableContinuation` is `frame.intercepted()`.
        pub delegate: Value as Link,
        has_failed: bool as Bits8,
        pub mode: Mode as Bits8,
    }

    pub struct DispatchedContinuation(known::DISPATCHED_CONTINUATION): DispatchedTask {
        pub dispatcher: Ref<Dispatcher> as Link,
        /// These two spare each resume a walk through the context. The frame is the delegate, where that is
        /// one and the context has no thread element.
        plain_frame: Option<Ref<BaseContinuation>> as Link,
        job: Option<Ref<Job>> as Link,
        /// From the frame's latest wait in a channel, a mutex or a semaphore.
        pub reusable: Option<Ref<CancellableContinuation>> as Link,
    }
}

impl DispatchedTask {
    #[inline]
    pub fn set_outcome(&self, outcome: Outcome) {
        self.value.set(outcome.unwrap_or_else(Value::from));
        self.has_failed.set(outcome.is_err());
    }

    #[inline]
    pub fn outcome(&self) -> Outcome {
        // SAFETY: `set_outcome` encoded a failure.
        let failure = self.has_failed.get().then(|| unsafe { Option::decode(self.value.get()) }).flatten();
        failure.map_or(Ok(self.value.get()), Err)
    }

    /// The cancellation that takes the place of its value.
    #[inline]
    pub fn prompt_cancellation(&self, vm: Vm) -> Option<Thrown> {
        let applies = self.mode.get() == Mode::Cancellable && !self.has_failed.get();
        applies.then(|| jobs::ensure_active(vm, self.context.get()).err()).flatten()
    }

    /// Asks the dispatcher, and then hands the task to it or runs it unconfined.
    #[inline(always)]
    pub fn dispatch(&'static self, rt: Rt, through: Ref<DispatchedContinuation>) -> Reply {
        match through.dispatcher.get().queue_at_once(rt, self, false) {
            Some(queued) => rt.answer(queued.and(Ok(Value::UNIT))),
            None => self.ask_and_dispatch(rt, through),
        }
    }

    fn ask_and_dispatch(&'static self, rt: Rt, through: Ref<DispatchedContinuation>) -> Reply {
        let dispatcher = through.dispatcher.get();
        dispatcher.gate(rt, self).then(move |needed| {
            if needed.as_bool() {
                rt.trace_queued(self, dispatcher, Queue::Dispatcher);
                return dispatcher.dispatch(rt, self.context.get(), self.into(), false).tail();
            }
            let name = if self.is(through) { "executeUnconfined" } else { "resumeUnconfined" };
            let calls = rt.calls(move |log| log.enter(name, &[]));
            let event_loop = EventLoop::of_this_thread(rt);
            if event_loop.is_running_unconfined() {
                self.wait_unconfined(rt, event_loop, dispatcher);
                return Ok(Value::UNIT);
            }
            calls.until(self.run_unconfined(rt, event_loop, through)).tail()
        })
    }

    fn wait_unconfined(&self, rt: Rt, event_loop: &EventLoop, dispatcher: &Dispatcher) {
        rt.log(move |log| log.enter("dispatchUnconfined", &[self.into()]));
        rt.trace_queued(self, dispatcher, Queue::Unconfined);
        event_loop.unconfined.get().push_back(*rt, self);
    }

    /// Runs the task here and now, and then all that it has put in the thread's unconfined queue.
    fn run_unconfined(
        &'static self,
        rt: Rt,
        event_loop: Ref<EventLoop>,
        through: Ref<DispatchedContinuation>,
    ) -> Reply {
        rt.frame(async move {
            let _calls = rt.calls(|log| log.enter("runUnconfinedEventLoop", &[]));
            event_loop.enter(true);
            // `resumeCancelled`: unlike in a queued task, the cancellation replaces even a failure.
            let is_checked = self.is(through) && self.mode.get() == Mode::Cancellable;
            let cancellation = is_checked.then(|| jobs::ensure_active(*rt, self.context.get()).err()).flatten();
            let mut outcome = match cancellation {
                Some(cause) => resume(rt, through.into(), Err(cause)).await,
                None if self.is(through) => through.resume_in_place(rt, self.outcome()).await,
                None => through.resume_in_place(rt, recovered(rt, self.outcome()).await).await,
            };
            while let Some(task) = outcome.is_ok().then(|| event_loop.unconfined.get().pop_front()).flatten() {
                outcome = rt.call(vm::known::RUN, [task]).await;
            }
            if let Err(failure) = outcome {
                handle_fatal(rt, self, failure).await?;
            }
            event_loop.leave(rt, true).await
        })
    }
}

/// `task.run()`. Await it at once. A coroutine that resumes and suspends again takes no frame of the runtime's, and
/// this is no `async fn`, so that it becomes part of each dispatcher's loop.
#[inline(always)]
pub fn run_task(rt: Rt, task: Value) -> impl Future<Output = Outcome> {
    let calls = rt.calls(move |log| log.run(task));
    let (reply, running) = start_task(rt, task, &calls);
    RunTask { rt, reply, running, _calls: calls }
}

struct RunTask {
    rt: Rt,
    reply: Reply,
    running: Option<Running>,
    _calls: Calls,
}

impl Future for RunTask {
    type Output = Outcome;

    #[inline(always)]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Outcome> {
        let outcome = ready!(Pin::new(&mut self.reply).poll(context));
        let Some((task, frame, invocation)) = self.running.take() else { return Poll::Ready(outcome) };
        drop(invocation);
        if matches!(outcome, Ok(Value::SUSPENDED)) {
            self.rt.trace_left(frame);
            return Poll::Ready(Ok(Value::UNIT));
        }
        self.reply = task.finish(self.rt, frame, outcome);
        Poll::Pending
    }
}

/// A task and the frame that it has resumed, whose result is not yet the end of the task.
type Running = (Ref<DispatchedTask>, Ref<BaseContinuation>, Calls);

#[inline(always)]
fn start_task(rt: Rt, task: Value, calls: &Calls) -> (Reply, Option<Running>) {
    let Some(dispatched) = DispatchedTask::of(*rt, task) else { return (rt.call(vm::known::RUN, [task]), None) };
    match dispatched
        .through(*rt)
        .filter(|through| through.is_active())
        .and_then(|through| through.plain_frame.get())
        .filter(|_| !dispatched.has_failed.get())
    {
        Some(frame) => {
            let outcome = Ok(dispatched.value.get());
            calls.extend(rt, move |log| log.resume_frame(outcome));
            rt.trace_running(frame);
            let invocation = rt.trace_invocation(frame, true);
            (run_frame(rt, frame, outcome), Some((dispatched, frame, invocation)))
        }
        None => (dispatched.run_with_care(rt), None),
    }
}

impl DispatchedTask {
    #[inline(always)]
    fn as_cancellable(&self, vm: Vm) -> Option<Ref<CancellableContinuation>> {
        vm.cast_exact(self.into())
    }

    #[inline(always)]
    fn of(vm: Vm, task: Value) -> Option<Ref<DispatchedTask>> {
        let exactly = |class| vm.cast_exact_as(task, class);
        exactly(known::DISPATCHED_CONTINUATION).or_else(|| exactly(known::CANCELLABLE_CONTINUATION))
    }

    #[inline(always)]
    fn through(&self, vm: Vm) -> Option<Ref<DispatchedContinuation>> {
        vm.cast_exact(self.as_cancellable(vm).map_or(self.into(), |waiter| waiter.delegate.get()))
    }

    fn finish(&'static self, rt: Rt, frame: Ref<BaseContinuation>, outcome: Outcome) -> Reply {
        rt.frame(async move { self.unless_fatal(rt, resume_callers(rt, frame, outcome).await) })
    }

    fn unless_fatal(&'static self, rt: Rt, resumed: Outcome) -> Outcome {
        resumed.or_else(|failure| match dispatcher_failure(*rt, failure) {
            Some(cause) => handle_coroutine_exception(rt, self.context.get(), cause).tail(),
            None => handle_fatal(rt, self, failure).tail(),
        })
    }

    fn run_with_care(&'static self, rt: Rt) -> Reply {
        rt.frame(async move {
            let through = self.through(*rt).ok_or_else(|| rt.bad_cast(self.into(), known::DISPATCHED_CONTINUATION))?;
            let (continuation, cancellable) = (through.delegate.get(), self.as_cancellable(*rt));
            let scope = thread_context::enter_continuation(rt, through.context.get(), continuation).await?;
            let outcome = match (self.prompt_cancellation(*rt), self.outcome()) {
                (Some(cause), _) => {
                    if let Some(waiter) = cancellable {
                        waiter.discard_result(rt, cause).await?;
                    }
                    Err(recover(rt, cause).await)
                }
                (None, Err(failure)) if cancellable.is_some() => Err(recover(rt, failure).await),
                (None, outcome) => outcome,
            };
            let resumed = resume(rt, continuation, outcome).await;
            if let Some(scope) = scope {
                scope.leave(rt).await?;
            }
            self.unless_fatal(rt, resumed)
        })
    }
}

impl DispatchedContinuation {
    #[inline(always)]
    fn is_active(&self) -> bool {
        let Some(job) = self.job.get() else { return true };
        job.is_active()
    }

    pub fn drop_reusable(&self) {
        self.reusable.take().inspect(|reusable| reusable.detach());
    }

    pub fn new(
        vm: Vm,
        dispatcher: Ref<Dispatcher>,
        continuation: Value,
        context: Value,
        coroutine: CoroutineId,
    ) -> Ref<DispatchedContinuation> {
        let dispatched = vm.create::<DispatchedContinuation>();
        dispatched.dispatcher.set(dispatcher);
        dispatched.delegate.set(continuation);
        dispatched.set_context(vm, context);
        dispatched.set_coroutine(coroutine);
        dispatched
    }

    pub fn set_context(&self, vm: Vm, context: Value) {
        let is_plain = context::find(vm, context, known::THREAD_ELEMENT).is_none();
        self.plain_frame.set(vm.cast(self.delegate.get()).filter(|_| is_plain));
        self.job.set(context::job(vm, context));
        self.context.set(context);
    }

    #[inline]
    pub fn resume(&'static self, rt: Rt, outcome: Outcome, mode: Mode) -> Reply {
        self.set_outcome(outcome);
        self.mode.set(mode);
        let calls = rt.calls(move |log| match mode {
            Mode::Atomic => log.resume("DispatchedContinuation", "resumeWith", outcome),
            Mode::Cancellable => log.resume("", "resumeCancellableWithInternal", outcome),
        });
        calls.until(self.dispatch(rt, self))
    }

    /// `resumeUndispatchedWith`.
    pub fn resume_in_place(&'static self, rt: Rt, outcome: Outcome) -> Reply {
        let calls = rt.calls(|log| log.enter("resumeUndispatchedWith", &[]));
        calls.until(thread_context::resume_within(rt, self.context.get(), self.delegate.get(), outcome))
    }

    #[inline(always)]
    fn yield_turn(&'static self, rt: Rt) -> Outcome {
        let dispatcher = self.dispatcher.get();
        self.set_outcome(Ok(Value::UNIT));
        self.mode.set(Mode::Cancellable);
        match dispatcher.queue_at_once(rt, self, true) {
            Some(queued) => queued.and(Ok(Value::SUSPENDED)),
            None => self.ask_and_yield(rt, dispatcher),
        }
    }

    fn ask_and_yield(&'static self, rt: Rt, dispatcher: Ref<Dispatcher>) -> Outcome {
        if dispatcher.class() == known::UNCONFINED {
            return self.yield_unconfined(rt);
        }
        let requeue = move |needed: Value| {
            if needed.as_bool() { self.requeue(rt, self.context.get()) } else { self.yield_probing(rt) }.tail()
        };
        dispatcher.gate(rt, self).then(requeue).tail()
    }

    fn requeue(&'static self, rt: Rt, context: Value) -> Reply {
        let dispatcher = self.dispatcher.get();
        rt.trace_queued(self, dispatcher, Queue::Dispatcher);
        dispatcher.dispatch(rt, context, self.into(), true).then(|_| Ok(Value::SUSPENDED))
    }

    /// A dispatcher that needs no dispatch gets the task all the same, unless it turns out to lead to Unconfined.
    #[cold]
    fn yield_probing(&'static self, rt: Rt) -> Reply {
        rt.frame(async move {
            let probe = rt.create::<YieldContext>();
            probe.key.set(probe.into());
            let context = context::plus(*rt, self.context.get(), probe.into()).await?;
            let suspended = self.requeue(rt, context).await;
            if probe.was_unconfined.get() { self.yield_unconfined(rt) } else { suspended }
        })
    }

    fn yield_unconfined(&self, rt: Rt) -> Outcome {
        let event_loop = EventLoop::of_this_thread(rt);
        if event_loop.unconfined.get().is_empty() {
            rt.trace_back_on_thread(self);
            return Ok(Value::UNIT);
        }
        self.wait_unconfined(rt, event_loop, self.dispatcher.get());
        Ok(Value::SUSPENDED)
    }
}

pub const NATIVES: &[NativeEntry] = &[
    (
        "DispatchedTask.run",
        locked!(|rt, task| {
            if rt.is_steered() {
                rt.point_before(task).await;
            }
            run_task(rt, task).await
        }),
    ),
    ("DispatchedTask.context", |vm, args| Ok(vm.expect::<DispatchedTask>(args.get(0))?.context.get())),
    (
        "DispatchedContinuation.resumeWith",
        locked!(|rt, this, result| {
            rt.expect::<DispatchedContinuation>(this)?.resume(rt, rt.unwrap_result(result), Mode::Atomic).await
        }),
    ),
    ("DispatchedContinuation.dispatcher", |vm, args| {
        Ok(vm.expect::<DispatchedContinuation>(args.get(0))?.dispatcher.get().into())
    }),
    ("DispatchedContinuation.continuation", |vm, args| {
        Ok(vm.expect::<DispatchedContinuation>(args.get(0))?.delegate.get())
    }),
    (
        "CoroutineDispatcher.interceptContinuation",
        locked!(|rt, dispatcher, continuation| {
            let context = rt.call(known::CONTEXT, [continuation]).await?;
            let coroutine = rt.cast::<BaseContinuation>(continuation).map_or(0, |frame| frame.coroutine());
            Ok(DispatchedContinuation::new(*rt, rt.expect(dispatcher)?, continuation, context, coroutine).into())
        }),
    ),
    ("yield", |vm, args| {
        let (rt, caller) = (vm.lock(), args.get(0));
        let cached = vm.cast::<BaseContinuation>(caller).and_then(|frame| frame.intercepted.get());
        let active =
            cached.and_then(|wrapped| vm.cast_exact::<DispatchedContinuation>(wrapped)).filter(|it| it.is_active());
        if active.is_none() {
            jobs::ensure_active(vm, vm.completion(caller)?.context.get())?;
        }
        vm.spend(Cost::Yield);
        if let Some(this) = active.filter(|_| !vm.details(Topic::Calls) && !vm.details(Topic::State)) {
            return this.yield_turn(rt);
        }
        vm.trace_position();
        let calls = rt.calls(|log| log.enter("yield", &[]));
        let turn = intercepted(rt, caller).then(move |wrapped| {
            rt.cast_exact::<DispatchedContinuation>(wrapped).map_or(Ok(Value::UNIT), |this| this.yield_turn(rt))
        });
        calls.until(turn).tail()
    }),
];
