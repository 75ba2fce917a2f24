//! `DispatchedContinuation` and `DispatchedTask`: a resume on its way through a dispatcher.

use super::cancellable::CancellableContinuation;
use super::context::{self, YieldContext};
use super::continuation::{intercepted, resume, resume_frames};
use super::dispatchers::{Dispatcher, EventLoop};
use super::failures::{handle_fatal, recover};
use super::{jobs, known, locked, thread_context};
use crate::trace::{CoroutineId, Queue};
use crate::vm::{self, BaseContinuation, Completion, NativeEntry, Outcome, Ref, Reply, Rt, Thrown, Value, Vm};
use crate::{record, word_enum};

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
        pub value: Value,
        pub failure: Option<Thrown>,
        pub mode: Mode,
    }

    pub struct DispatchedContinuation(known::DISPATCHED_CONTINUATION): DispatchedTask {
        pub dispatcher: Ref<Dispatcher>,
        continuation: Value,
        /// From the frame's latest wait in a channel, a mutex or a semaphore.
        pub reusable: Option<Ref<CancellableContinuation>>,
    }
}

impl DispatchedTask {
    #[inline]
    pub fn set_outcome(&self, outcome: Outcome) {
        self.value.set(outcome.unwrap_or_default());
        self.failure.set(outcome.err());
    }

    #[inline]
    pub fn outcome(&self) -> Outcome {
        self.failure.get().map_or(Ok(self.value.get()), Err)
    }

    /// The cancellation that takes the place of its value.
    #[inline]
    pub fn prompt_cancellation(&self, vm: Vm) -> Option<Thrown> {
        let applies = self.mode.get() == Mode::Cancellable && self.failure.get().is_none();
        applies.then(|| jobs::ensure_active(vm, self.context.get()).err()).flatten()
    }

    /// Asks the dispatcher, and then hands the task to it or runs it unconfined.
    pub async fn dispatch(&'static self, rt: Rt, through: Ref<DispatchedContinuation>) -> Outcome {
        let dispatcher = through.dispatcher.get();
        if dispatcher.gate(rt, self).await? {
            rt.trace_queued(self, dispatcher, Queue::Dispatcher);
            return dispatcher.dispatch(rt, self.context.get(), self.into(), false).await;
        }
        let event_loop = EventLoop::of_this_thread(rt);
        if event_loop.is_running_unconfined() {
            self.wait_unconfined(rt, event_loop, dispatcher);
            return Ok(Value::UNIT);
        }
        self.run_unconfined(rt, event_loop, through).await
    }

    fn wait_unconfined(&self, rt: Rt, event_loop: &EventLoop, dispatcher: &Dispatcher) {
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
            event_loop.enter(true);
            let cancellation = if self.is(through) { self.prompt_cancellation(*rt) } else { None };
            let mut outcome = match cancellation {
                Some(cause) => resume(rt, through.into(), Err(cause)).await,
                None => through.resume_in_place(rt, self.outcome()).await,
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

/// `task.run()`, which for the runtime's own tasks takes no frame.
pub async fn run_task(rt: Rt, task: Value) -> Outcome {
    let Some(dispatched) = rt.cast::<DispatchedTask>(task) else { return rt.call(vm::known::RUN, [task]).await };
    let cancellable = (dispatched.class() == known::CANCELLABLE_CONTINUATION).then(|| rt.cast(task)).flatten();
    let through = cancellable.map_or(task, |waiter: Ref<CancellableContinuation>| waiter.delegate.get());
    let through = rt.expect::<DispatchedContinuation>(through)?;
    let scope = thread_context::enter_continuation(rt, through.context.get(), through.continuation.get()).await?;
    let outcome = match (dispatched.prompt_cancellation(*rt), dispatched.outcome()) {
        (Some(cause), _) => {
            if let Some(waiter) = cancellable {
                waiter.discard_result(rt, cause).await?;
            }
            Err(recover(rt, cause).await)
        }
        (None, Err(failure)) if cancellable.is_some() => Err(recover(rt, failure).await),
        (None, outcome) => outcome,
    };
    let resumed = match rt.cast::<BaseContinuation>(through.continuation.get()) {
        Some(frame) => resume_frames(rt, frame, outcome).await,
        None => resume(rt, through.continuation.get(), outcome).await,
    };
    if let Some(scope) = scope {
        scope.leave(rt).await?;
    }
    match resumed {
        Ok(_) => resumed,
        Err(failure) => handle_fatal(rt, dispatched, failure).await,
    }
}

impl DispatchedContinuation {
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
        dispatched.continuation.set(continuation);
        dispatched.context.set(context);
        dispatched.set_coroutine(coroutine);
        dispatched
    }

    pub async fn resume(&'static self, rt: Rt, outcome: Outcome, mode: Mode) -> Outcome {
        self.set_outcome(outcome);
        self.mode.set(mode);
        self.dispatch(rt, self).await
    }

    /// `resumeUndispatchedWith`.
    pub fn resume_in_place(&'static self, rt: Rt, outcome: Outcome) -> Reply {
        thread_context::resume_within(rt, self.context.get(), self.continuation.get(), outcome)
    }

    async fn yield_turn(&'static self, rt: Rt) -> Outcome {
        let (dispatcher, mut context) = (self.dispatcher.get(), self.context.get());
        let mut is_unconfined = dispatcher.class() == known::UNCONFINED;
        self.set_outcome(Ok(Value::UNIT));
        self.mode.set(Mode::Cancellable);
        if !is_unconfined {
            let mut probe = None;
            if !dispatcher.gate(rt, self).await? {
                let element = probe.insert(rt.create::<YieldContext>());
                element.key.set((*element).into());
                context = context::plus(*rt, context, (*element).into()).await?;
            }
            rt.trace_queued(self, dispatcher, Queue::Dispatcher);
            dispatcher.dispatch(rt, context, self.into(), true).await?;
            is_unconfined = probe.is_some_and(|probe| probe.was_unconfined.get());
        }
        if !is_unconfined {
            return Ok(Value::SUSPENDED);
        }
        let event_loop = EventLoop::of_this_thread(rt);
        if event_loop.unconfined.get().is_empty() {
            rt.trace_back_on_thread(self);
            return Ok(Value::UNIT);
        }
        self.wait_unconfined(rt, event_loop, dispatcher);
        Ok(Value::SUSPENDED)
    }
}

pub const NATIVES: &[NativeEntry] = &[
    ("DispatchedTask.run", |vm, args| vm.lock().frame(run_task(vm.lock(), args.get(0))).tail()),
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
        Ok(vm.expect::<DispatchedContinuation>(args.get(0))?.continuation.get())
    }),
    (
        "CoroutineDispatcher.interceptContinuation",
        locked!(|rt, dispatcher, continuation| {
            let context = rt.call(known::CONTEXT, [continuation]).await?;
            let coroutine = rt.cast::<BaseContinuation>(continuation).map_or(0, |frame| frame.coroutine());
            Ok(DispatchedContinuation::new(*rt, rt.expect(dispatcher)?, continuation, context, coroutine).into())
        }),
    ),
    (
        "yield",
        locked!(|rt, caller| {
            jobs::ensure_active(*rt, rt.completion(caller)?.context.get())?;
            match rt.cast::<DispatchedContinuation>(intercepted(rt, caller).await?) {
                Some(dispatched) => dispatched.yield_turn(rt).await,
                None => Ok(Value::UNIT),
            }
        }),
    ),
];
