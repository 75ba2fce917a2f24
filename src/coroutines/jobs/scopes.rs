//! `coroutineScope`, `supervisorScope`, `withContext` and `withTimeout`: jobs within their caller's coroutine.

use super::builders::start_cancellable;
use super::state::WORK;
use super::{Job, NodeKind, ensure_active};
use crate::bytecode::ClassId;
use crate::coroutines::continuation::{Block, intercept_and_resume, resume};
use crate::coroutines::dispatched::Mode;
use crate::coroutines::dispatchers::Timers;
use crate::coroutines::failures::{TimeoutCancellation, recovered, without_dispatch_exception};
use crate::coroutines::thread_context::{self, ThreadState};
use crate::coroutines::{context, known, locked};
use crate::unicode;
use crate::vm::footprint::Access;
use crate::vm::{Completion, NativeEntry, Outcome, Ref, Reply, Rt, Thrown, Value};
use crate::{record, word_enum};

word_enum! {
    /// In a `DispatchedCoroutine`: whether the caller suspended before the block was done.
    enum Decision { Undecided, Suspended, DoneEarly }
}

record! {
    pub struct ScopeCoroutine(known::SCOPE_COROUTINE): Job {
        /// `uCont`.
        pub caller: Ref<Completion> as Link,
        decision: Decision as Bits8,
        /// In an `UndispatchedCoroutine`: what it must restore if it ends in the middle of a run.
        pub thread_states: Option<Ref<ThreadState>>,
    }

    pub struct TimeoutCoroutine(known::TIMEOUT_COROUTINE): ScopeCoroutine {
        millis: Value,
        /// What its exception names as the owner, so that `withTimeoutOrNull` knows its own.
        owner: Value,
    }
}

impl ScopeCoroutine {
    fn init(&'static self, rt: Rt, context: Value, caller: Ref<Completion>) -> Reply {
        self.caller.set(caller);
        self.set_coroutine(caller.coroutine());
        let job: Ref<Job> = self;
        rt.frame(async move { job.init(rt, context, true).await.map(Value::from) })
    }

    /// `startUndispatchedOrReturn`.
    fn run(&'static self, rt: Rt, block: Value) -> Reply {
        rt.frame(async move {
            let block = Block::new(block, self);
            rt.trace_block(block, self, false);
            let calls = rt.calls(move |log| log.enter("startUndispatchedOrReturn", &[]).call_block(block, self.into()));
            let body = without_dispatch_exception(*rt, block.call(*rt, self).await);
            drop(calls);
            if matches!(body, Ok(Value::SUSPENDED)) || !self.complete_body(rt, body).await? {
                return Ok(Value::SUSPENDED);
            }
            // A body that never suspended keeps its result, even if its own time ran out meanwhile.
            let timeout = rt.cast::<TimeoutCoroutine>(self.into());
            let own =
                |cause: Thrown| Some(rt.cast::<TimeoutCancellation>(cause.into())?.owner.get() == timeout?.owner.get());
            if self.cause().and_then(own) == Some(true) { body } else { recovered(rt, self.outcome()).await }
        })
    }

    /// `afterResume`: the body's end has completed it, so this is already the right thread for the caller.
    pub(super) fn after_body(&'static self, rt: Rt) -> Reply {
        let calls = rt.calls(|log| log.enter("afterResume", &[]));
        calls.until(rt.frame(async move {
            let (caller, outcome) = (self.caller.get(), recovered(rt, self.outcome()).await);
            match self.class() {
                known::DISPATCHED_COROUTINE => self.dispatch_caller(rt, outcome),
                known::UNDISPATCHED_COROUTINE => {
                    if let Some(state) = self.take_thread_state(rt) {
                        state.leave(rt).await?;
                    }
                    thread_context::resume_within(rt, caller.context.get(), caller.into(), outcome).tail()
                }
                _ => resume(rt, caller.into(), outcome).tail(),
            }
        }))
    }

    /// `afterCompletion`: its last child has completed it, on whatever thread that was.
    pub(super) fn after_children(&'static self, rt: Rt) -> Reply {
        rt.trace_woken(self, false);
        let calls = rt.calls(|log| log.enter("afterCompletion", &[]));
        calls.until(rt.frame(async move { self.dispatch_caller(rt, recovered(rt, self.outcome()).await) }))
    }

    fn dispatch_caller(&self, rt: Rt, outcome: Outcome) -> Outcome {
        self.touch(WORK, Access::Write);
        if self.class() == known::DISPATCHED_COROUTINE && self.decision.get() == Decision::Undecided {
            self.decision.set(Decision::DoneEarly);
            return Ok(Value::UNIT);
        }
        rt.trace_frames(self.caller.get(), false);
        intercept_and_resume(rt, self.caller.get(), outcome, Mode::Cancellable).tail()
    }
}

async fn scope(rt: Rt, class: ClassId, block: Value, caller: Value) -> Outcome {
    let (caller, scope) = (rt.completion(caller)?, rt.create_as::<ScopeCoroutine>(class));
    let calls = rt.calls(move |log| {
        log.enter(if class == known::SCOPE_COROUTINE { "coroutineScope" } else { "supervisorScope" }, &[])
    });
    scope.init(rt, caller.context.get(), caller).await?;
    calls.until(scope.run(rt, block)).tail()
}

async fn with_context(rt: Rt, added: Value, block: Value, caller: Ref<Completion>) -> Outcome {
    let _calls = rt.calls(move |log| log.enter("withContext", &[added]));
    let old = caller.context.get();
    let mut new = context::plus_with_copies(*rt, old, added, false).await?;
    rt.log(move |log| log.answer("newCoroutineContext", &[added], new));
    ensure_active(*rt, new)?;
    let interceptor = |context| context::interceptor(*rt, context).unwrap_or_default();
    let class = if new == old {
        known::SCOPE_COROUTINE
    } else if interceptor(new) == interceptor(old) || rt.equals(interceptor(new), interceptor(old)).await? {
        if context::find(*rt, new, known::UNDISPATCHED_MARKER).is_none() {
            new = context::plus(*rt, new, rt.singleton(known::UNDISPATCHED_MARKER)).await?;
        }
        known::UNDISPATCHED_COROUTINE
    } else {
        known::DISPATCHED_COROUTINE
    };
    let scope = rt.create_as::<ScopeCoroutine>(class);
    rt.trace_sum(old, added, new);
    scope.init(rt, new, caller).await?;
    if class == known::DISPATCHED_COROUTINE {
        let _calls = rt.calls(|log| log.enter("startCoroutineCancellable", &[]));
        start_cancellable(rt, Block::new(block, scope).create(rt, scope)).await?;
        scope.touch(WORK, Access::Read);
        if scope.decision.get() == Decision::DoneEarly {
            rt.trace_back_on_thread(scope);
            return scope.outcome();
        }
        scope.decision.set(Decision::Suspended);
        return Ok(Value::SUSPENDED);
    }
    let state = if new == old { None } else { thread_context::enter(rt, scope.context.get()).await? };
    let outcome = scope.run(rt, block).await;
    if let Some(state) = state {
        state.leave(rt).await?;
    }
    outcome
}

fn timeout_exception(rt: Rt, message: &str, owner: Value) -> Thrown {
    let exception = rt.create::<TimeoutCancellation>();
    exception.message.set(rt.string_from(message));
    exception.owner.set(owner);
    rt.fill_in_stack_trace(exception.thrown());
    exception.thrown()
}

async fn with_timeout(rt: Rt, millis: Value, owner: Value, block: Value, caller: Ref<Completion>) -> Outcome {
    if millis.as_long() <= 0 {
        return Err(timeout_exception(rt, "Timed out immediately", Value::NULL));
    }
    let calls = rt.calls(move |log| log.enter("withTimeout", &[millis]));
    let scope = rt.create::<TimeoutCoroutine>();
    scope.millis.set(millis);
    scope.owner.set(owner.non_null().unwrap_or(scope.into()));
    scope.init(rt, caller.context.get(), caller).await?;
    let timer =
        Timers::of(*rt, caller.context.get()).invoke_on_timeout(rt, millis, scope.into(), scope.context.get()).await?;
    scope.add(*rt, NodeKind::Dispose, timer);
    calls.until(scope.run(rt, block)).tail()
}

impl TimeoutCoroutine {
    async fn time_out(&'static self, rt: Rt) -> Outcome {
        let (context, millis) = (self.context.get(), self.millis.get());
        let interceptor = context::interceptor(*rt, context).unwrap_or_default();
        let mut message = format!("Timed out waiting for {} ms", millis.as_long());
        if rt.method(interceptor, known::TIMEOUT_MESSAGE).is_some() {
            message = rt.display(rt.call(known::TIMEOUT_MESSAGE, [interceptor, millis]).await?).await?;
        }
        if let Some(name) = context::name(*rt, context) {
            let (initial, rest) = message.split_at(message.chars().next().map_or(0, char::len_utf8));
            message = format!("Coroutine \"{}\" {}{rest}", rt.display(name).await?, unicode::lowercase(initial));
        }
        self.cancel(rt, timeout_exception(rt, &message, self.owner.get())).await?;
        Ok(Value::UNIT)
    }
}

pub const NATIVES: &[NativeEntry] = &[
    ("coroutineScope", |vm, args| enter(vm.lock(), known::SCOPE_COROUTINE, args.take())),
    ("supervisorScope", |vm, args| enter(vm.lock(), known::SUPERVISOR_COROUTINE, args.take())),
    ("withContext", locked!(|rt, added, block, caller| with_context(rt, added, block, rt.completion(caller)?).await)),
    (
        "withTimeoutOwnedBy",
        locked!(|rt, millis, owner, block, caller| with_timeout(rt, millis, owner, block, rt.completion(caller)?).await),
    ),
    ("TimeoutCoroutine.run", locked!(|rt, scope| rt.expect::<TimeoutCoroutine>(scope)?.time_out(rt).await)),
    ("TimeoutCoroutine.millis", |vm, args| Ok(vm.expect::<TimeoutCoroutine>(args.get(0))?.millis.get())),
    (
        "ScopeCoroutine.runBlock",
        locked!(|rt, scope, block, caller| {
            let (scope, caller) = (rt.expect::<ScopeCoroutine>(scope)?, rt.completion(caller)?);
            scope.init(rt, caller.context.get(), caller).await?;
            scope.run(rt, block).tail()
        }),
    ),
];

fn enter(rt: Rt, class: ClassId, [block, caller]: [Value; 2]) -> Outcome {
    rt.frame(scope(rt, class, block, caller)).tail()
}
