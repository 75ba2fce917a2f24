//! `CancellableContinuationImpl`, which every cancellable wait is built on.
//!
//! A suspending native calls `new`, hands the continuation to whatever will resume it, and ends with `result`.

use super::continuation::{intercepted, resume_intercepted};
use super::dispatched::{DispatchedContinuation, DispatchedTask, Mode};
use super::failures::{handle_coroutine_exception, handler_failure, recover, recovered};
use super::jobs::{Job, JobNode, NodeKind};
use super::{context, known, locked};
use crate::trace::{Wait, What};
use crate::vm::{BaseContinuation, Completion, NativeEntry, Outcome, Ref, Reply, Rt, Thrown, Value, Vm};
use crate::{record, word_enum};

word_enum! {
    enum State {
        Active,
        Resumed,
        /// Resumed with a value that a cancellation then replaced.
        Discarded,
        Cancelled,
        /// It has swallowed the one resume that a cancelled continuation tolerates.
        CancelledAndResumed,
    }
}

word_enum! {
    /// Whether the resume or the end of the suspending call came first.
    enum Decision { Undecided, Suspended, ResumedEarly }
}

record! {
    pub struct CancellableContinuation(known::CANCELLABLE_CONTINUATION): DispatchedTask {
        pub frame: Ref<Completion> as Link,
        /// A function of the cause, or a `DisposableHandle`.
        cancel_handler: Option<Value> as Link,
        /// From `resume`: a function of the cause, the value and the context. Once `Discarded`, the cause.
        on_cancellation: Option<Value> as Link,
        job_node: Option<Ref<JobNode>> as Link,
        state: State as Bits8,
        decision: Decision as Bits8,
        /// While this is set, a resume leaves it among its job's nodes.
        is_reusable: bool as Bits8,
    }
}

impl CancellableContinuation {
    /// One that is cancelled when the caller's job is. `awaited` is the job whose failure then takes precedence.
    pub async fn new(rt: Rt, caller: Value, awaited: Option<Ref<Job>>) -> Outcome<Ref<CancellableContinuation>> {
        let frame = rt.completion(caller)?;
        let delegate = intercepted(rt, caller).await?;
        let this = Self::unattached(*rt, frame, delegate);
        rt.log(move |log| log.enter("CancellableContinuationImpl", &[delegate]));
        this.value.set(awaited.into());
        if let Err(cancellation) = this.attach(*rt) {
            this.finish(State::Cancelled, Err(cancellation));
        }
        Ok(this)
    }

    /// `suspendCancellableCoroutineReusable`: a frame waits in the same continuation each time. That keeps its place
    /// among the job's nodes, so it hears of a cancellation before the children that were launched in between.
    /// `suspend` must follow. None until the caller is `intercepted`.
    #[inline]
    pub fn reusable(vm: Vm, caller: Value) -> Outcome<Option<Ref<CancellableContinuation>>> {
        let cached = vm.cast::<BaseContinuation>(caller).map_or(Some(caller), |frame| frame.intercepted.get());
        let Some(delegate) = cached else { return Ok(None) };
        let earlier =
            vm.cast_exact::<DispatchedContinuation>(delegate).and_then(|dispatched| dispatched.reusable.get());
        if let Some(this) = earlier.filter(|this| this.is_reusable.get() && this.state.get() == State::Resumed) {
            this.touch_to_write();
            this.state.set(State::Active);
            this.decision.set(Decision::Undecided);
            this.set_outcome(Ok(Value::NULL));
            return Ok(Some(this));
        }
        Ok(Some(Self::unattached(vm, vm.completion(caller)?, delegate)))
    }

    /// For a call that has a frame of its own on the JVM, and so shares no `reusable` one with its caller.
    pub fn apart(vm: Vm, caller: Value, call: impl FnOnce() -> Outcome) -> Outcome {
        let wrapped = vm.cast::<BaseContinuation>(caller).and_then(|frame| frame.intercepted.get());
        let Some(dispatched) = wrapped.and_then(|it| vm.cast::<DispatchedContinuation>(it)) else { return call() };
        let callers = dispatched.reusable.take();
        let outcome = call();
        dispatched.reusable.replace(callers).inspect(|own| own.is_reusable.set(false));
        outcome
    }

    fn unattached(vm: Vm, frame: Ref<Completion>, delegate: Value) -> Ref<CancellableContinuation> {
        let this = vm.create::<CancellableContinuation>();
        this.frame.set(frame);
        this.delegate.set(delegate);
        this.context.set(frame.context.get());
        this.set_coroutine(frame.coroutine());
        this.mode.set(Mode::Cancellable);
        this
    }

    /// Joins its job's nodes, or fails with the cancellation that it is too late to hear of.
    fn attach(&'static self, vm: Vm) -> Outcome<()> {
        let Some(job) = context::job(vm, self.context.get()) else { return Ok(()) };
        let node = job.try_add(vm, NodeKind::Continuation, self.into()).ok_or_else(|| self.cancellation_by(vm, job))?;
        self.job_node.set(Some(node));
        Ok(())
    }

    /// What it is cancelled with when its job is.
    pub fn cancellation_by(&self, vm: Vm, job: Ref<Job>) -> Thrown {
        let awaited = vm.cast::<Job>(self.value.get()).filter(|_| self.is_active());
        awaited.and_then(|awaited| awaited.cause()).unwrap_or_else(|| job.cancellation_exception(vm))
    }

    #[inline]
    pub fn is_active(&self) -> bool {
        self.touch_to_read();
        self.state.get() == State::Active
    }

    fn is_cancelled(&self) -> bool {
        self.touch_to_read();
        self.state.get() >= State::Cancelled
    }

    #[inline]
    fn finish(&self, state: State, outcome: Outcome) {
        self.touch_to_write();
        self.state.set(state);
        self.set_outcome(outcome);
        if state != State::Resumed || !self.is_reusable.get() {
            self.detach();
        }
    }

    /// Leaves its job's nodes for good.
    #[inline]
    pub fn detach(&self) {
        self.is_reusable.set(false);
        if let Some(node) = self.job_node.take() {
            node.remove();
        }
    }

    /// `tryResume`: claims the continuation, unless it is cancelled. `complete_resume` must follow.
    #[inline]
    pub fn try_resume(&self, outcome: Outcome, on_cancellation: Option<Value>) -> bool {
        let active = self.is_active();
        if active {
            self.finish(State::Resumed, outcome);
            self.on_cancellation.set(on_cancellation);
        }
        active
    }

    #[inline]
    pub fn complete_resume(&'static self, rt: Rt) -> Reply {
        self.send_off(rt, None, true)
    }

    /// `in_place` is a dispatcher on whose thread this already is. `was_claimed` in a call of its own.
    fn send_off(&'static self, rt: Rt, in_place: Option<Value>, was_claimed: bool) -> Reply {
        self.touch_to_write();
        if self.decision.get() != Decision::Suspended {
            self.decision.set(Decision::ResumedEarly);
            return rt.answer(Ok(Value::UNIT));
        }
        rt.trace_woken(self, self.is_cancelled());
        let calls = rt.calls(move |log| {
            match in_place {
                _ if self.is_cancelled() => log,
                _ if was_claimed => log.enter("CancellableContinuationImpl.completeResume", &[]),
                Some(_) => log.resume("", "resumeUndispatched", self.outcome()),
                None => log.resume("CancellableContinuationImpl", "resumeWith", self.outcome()),
            }
            .enter("dispatchResume", &[])
        });
        let dispatched = rt.cast_exact::<DispatchedContinuation>(self.delegate.get());
        if let Some(through) = dispatched.filter(|through| in_place != Some(through.dispatcher.get().into())) {
            return calls.until(self.dispatch(rt, through));
        }
        calls.until(rt.frame(async move {
            let outcome = recovered(rt, self.outcome()).await;
            match dispatched {
                Some(through) => through.resume_in_place(rt, outcome).tail(),
                None => resume_intercepted(rt, self.frame.get(), self.delegate.get(), outcome, Mode::Atomic).await,
            }
        }))
    }

    pub fn resume(&'static self, rt: Rt, outcome: Outcome) -> Reply {
        self.resume_with(rt, outcome, None, None)
    }

    pub fn resume_with(
        &'static self,
        rt: Rt,
        outcome: Outcome,
        on_cancellation: Option<Value>,
        in_place: Option<Value>,
    ) -> Reply {
        if self.try_resume(outcome, on_cancellation) {
            return self.send_off(rt, in_place, false);
        }
        rt.frame(async move {
            if self.state.get() == State::Cancelled {
                self.touch_to_write();
                self.state.set(State::CancelledAndResumed);
                return self
                    .call_on_cancellation(rt, on_cancellation, self.outcome().err().into(), outcome.unwrap_or_default())
                    .await;
            }
            let update = match outcome {
                Ok(value) => rt.display(value).await?,
                Err(failure) => format!("CompletedExceptionally[{}]", rt.display(failure.into()).await?),
            };
            Err(rt.illegal_state(&format!("Already resumed, but proposed with update {update}")))
        })
    }

    /// Gives false where it is too late.
    pub fn cancel(&'static self, rt: Rt, cause: Option<Thrown>) -> Reply {
        rt.frame(async move {
            let failure = match cause {
                Some(cause) => cause,
                None => {
                    let message = format!("Continuation {} was cancelled normally", rt.display(self.into()).await?);
                    rt.exception(known::CANCELLATION_EXCEPTION, &message)
                }
            };
            if !self.is_active() {
                self.detach();
                return Ok(Value::FALSE);
            }
            let _calls = rt.calls(move |log| log.enter("CancellableContinuationImpl.cancel", &[failure.into()]));
            self.finish(State::Cancelled, Err(failure));
            self.call_cancel_handler(rt, cause.into()).await?;
            self.send_off(rt, None, false).await?;
            Ok(Value::TRUE)
        })
    }

    /// `invokeOnCancellation` for a continuation that is active and has no handler yet.
    #[inline]
    pub fn set_cancel_handler(&self, handler: impl Into<Value>) {
        self.cancel_handler.set(Some(handler.into()));
    }

    pub async fn invoke_on_cancellation(&'static self, rt: Rt, handler: Value) -> Outcome {
        self.touch_to_write();
        if let Some(earlier) = self.cancel_handler.get() {
            let describe =
                async |handler| Outcome::Ok(format!("CancelHandler.UserSupplied[{}]", rt.display(handler).await?));
            let (new, earlier) = (describe(handler).await?, describe(earlier).await?);
            let message = format!(
                "It's prohibited to register multiple handlers, tried to register {new}, already has {earlier}"
            );
            return Err(rt.illegal_state(&message));
        }
        self.set_cancel_handler(handler);
        match self.state.get() {
            State::Active | State::Resumed => Ok(Value::UNIT),
            State::Discarded => self.call_cancel_handler(rt, self.on_cancellation.get().into()).await,
            State::Cancelled | State::CancelledAndResumed => {
                self.call_cancel_handler(rt, self.outcome().err().into()).await
            }
        }
    }

    async fn call_cancel_handler(&'static self, rt: Rt, cause: Value) -> Outcome {
        let Some(handler) = self.cancel_handler.get() else { return Ok(Value::UNIT) };
        let disposes = rt.method(handler, known::DISPOSE).is_some();
        match if disposes { rt.call(known::DISPOSE, [handler]) } else { rt.invoke([handler, cause]) }.await {
            Ok(_) => Ok(Value::UNIT),
            Err(failure) => self.report(rt, "invokeOnCancellation handler", failure).await,
        }
    }

    async fn call_on_cancellation(
        &'static self,
        rt: Rt,
        callback: Option<Value>,
        cause: Value,
        value: Value,
    ) -> Outcome {
        let Some(callback) = callback else { return Ok(Value::UNIT) };
        match rt.invoke([callback, cause, value, self.context.get()]).await {
            Ok(_) => Ok(Value::UNIT),
            Err(failure) => self.report(rt, "resume onCancellation handler", failure).await,
        }
    }

    fn report(&'static self, rt: Rt, handler: &'static str, failure: Thrown) -> Reply {
        rt.frame(async move {
            let exception = handler_failure(*rt, handler, self.into(), failure).await?;
            handle_coroutine_exception(rt, self.context.get(), exception).tail()
        })
    }

    /// `cancelCompletedResult`: the job was cancelled before the coroutine could take the value.
    pub fn discard_result(&'static self, rt: Rt, cause: Thrown) -> Reply {
        self.touch_to_write();
        self.state.set(State::Discarded);
        let callback = self.on_cancellation.replace(Some(cause.into()));
        rt.frame(async move {
            self.call_cancel_handler(rt, cause.into()).await?;
            self.call_on_cancellation(rt, callback, cause.into(), self.value.get()).await
        })
    }

    /// `getResult`: suspends, unless the continuation is resumed or cancelled already.
    #[inline]
    pub fn result(&'static self, rt: Rt, wait: impl FnOnce() -> Wait) -> Outcome {
        let pending =
            self.is_active() || self.decision.get() == Decision::Undecided && self.state.get() == State::Resumed;
        if pending {
            self.decision.set(Decision::Suspended);
            if rt.tracing() {
                rt.log(|log| log.answer("getResult", &[], Value::SUSPENDED));
                rt.trace_frames(self.frame.get(), false);
                rt.trace_of(self, |coroutine| What::Suspended { coroutine, wait: wait() });
            }
            return Ok(Value::SUSPENDED);
        }
        self.immediate_result(rt).tail()
    }

    /// `getResult` for a `reusable` one. It looks at the job only after suspending, so a coroutine that is cancelled
    /// already goes through its dispatcher before it throws.
    #[inline]
    pub fn suspend(&'static self, rt: Rt, cancel_handler: Value, wait: impl FnOnce() -> Wait) -> Outcome {
        self.set_cancel_handler(cancel_handler);
        let suspended = self.result(rt, wait);
        if self.is_reusable.get() { suspended } else { self.attach_suspended(rt) }
    }

    fn attach_suspended(&'static self, rt: Rt) -> Outcome {
        if let Err(cause) = self.attach(*rt) {
            return rt.frame(async move { self.cancel(rt, Some(cause)).await.and(Ok(Value::SUSPENDED)) }).tail();
        }
        if let Some(dispatched) = rt.cast::<DispatchedContinuation>(self.delegate.get()) {
            self.is_reusable.set(true);
            dispatched.reusable.set(Some(self));
        }
        Ok(Value::SUSPENDED)
    }

    fn immediate_result(&'static self, rt: Rt) -> Reply {
        rt.frame(async move {
            match self.prompt_cancellation(*rt) {
                Some(cause) => {
                    self.discard_result(rt, cause).await?;
                    Err(recover(rt, cause).await)
                }
                None => recovered(rt, self.outcome()).await,
            }
        })
    }
}

/// The kinds of wait that the library's Kotlin code can name, in the order of its `Wait` enum.
const LIBRARY_WAITS: [Wait; 7] = [
    Wait::Callback,
    Wait::Cancellation,
    Wait::Send,
    Wait::Receive,
    Wait::Select,
    Wait::Flow,
    Wait::Job { coroutine: None },
];

async fn suspend_cancellable(rt: Rt, block: Value, caller: Value, wait: Wait) -> Outcome {
    let _calls = rt.calls(|log| log.enter("suspendCancellableCoroutine", &[]));
    let continuation = CancellableContinuation::new(rt, caller, None).await?;
    rt.invoke([block, continuation.into()]).await?;
    continuation.result(rt, || wait)
}

/// A native whose receiver is a `CancellableContinuationImpl`.
macro_rules! method {
    ($name:literal, |$rt:ident, $this:ident $(, $arg:ident)*| $body:expr) => {
        (concat!("CancellableContinuationImpl.", $name), |vm, args| {
            let [this, $($arg),*] = args.take();
            let ($rt, $this) = (vm.lock(), vm.expect::<CancellableContinuation>(this)?);
            $body
        })
    };
}

pub const NATIVES: &[NativeEntry] = &[
    (
        "suspendCancellableCoroutine",
        locked!(|rt, block, caller| suspend_cancellable(rt, block, caller, Wait::Callback).await),
    ),
    (
        "suspendWaitingFor",
        locked!(|rt, wait, block, caller| {
            suspend_cancellable(rt, block, caller, LIBRARY_WAITS[wait.as_int() as usize % LIBRARY_WAITS.len()]).await
        }),
    ),
    method!("delegate", |_rt, this| Ok(this.delegate.get())),
    method!("isActive", |_rt, this| Ok(this.is_active().into())),
    method!("isCancelled", |_rt, this| Ok(this.is_cancelled().into())),
    method!("resumeWith", |rt, this, result| this.resume(rt, rt.unwrap_result(result)).tail()),
    method!("resume", |rt, this, value, callback| this.resume_with(rt, Ok(value), callback.non_null(), None).tail()),
    method!("resumeOn", |rt, this, dispatcher, result| {
        this.resume_with(rt, rt.unwrap_result(result), None, Some(dispatcher)).tail()
    }),
    method!("claim", |rt, this, result, callback| Ok(this
        .try_resume(rt.unwrap_result(result), callback.non_null())
        .into())),
    method!("completeResume", |rt, this| this.complete_resume(rt).tail()),
    method!("cancel", |rt, this, cause| this.cancel(rt, rt.as_thrown(cause)).tail()),
    method!("invokeOnCancellation", |rt, this, handler| rt.frame(this.invoke_on_cancellation(rt, handler)).tail()),
];
