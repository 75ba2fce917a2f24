//! `ThreadContextElement`s, which bracket every run of a coroutine.

use super::continuation::resume;
use super::jobs::ScopeCoroutine;
use super::{Deque, context, known};
use crate::record;
use crate::vm::{self, JavaThread, Object, Outcome, Ref, Reply, Rt, Value};

record! {
    /// What entering a context replaced on one thread.
    pub struct ThreadState(vm::known::ANY): Object {
        context: Value,
        /// Each element, then its old state.
        replaced: Ref<Deque>,
        thread: Ref<JavaThread>,
        /// A `withContext` that may end before the run does, and then restores the state itself.
        kept_by: Option<Ref<ScopeCoroutine>>,
        /// The state that the same `withContext` keeps for another thread.
        next: Option<Ref<ThreadState>>,
    }
}

/// `updateThreadContext`; None where the context has no such element.
pub async fn enter(rt: Rt, context: Value) -> Outcome<Option<Ref<ThreadState>>> {
    if context::find(*rt, context, known::THREAD_ELEMENT).is_none() {
        return Ok(None);
    }
    let state = rt.create::<ThreadState>();
    state.context.set(context);
    state.replaced.set(rt.create());
    state.thread.set(rt.thread());
    state.update(rt).await?;
    Ok(Some(state))
}

/// The first half of `withContinuationContext`.
pub async fn enter_continuation(rt: Rt, context: Value, continuation: Value) -> Outcome<Option<Ref<ThreadState>>> {
    let state = enter(rt, context).await?;
    if let Some((state, scope)) =
        state.and_then(|state| Some((state, enclosing_with_context(rt, context, continuation)?)))
    {
        state.hand_to(scope);
    }
    Ok(state)
}

/// The innermost `UndispatchedCoroutine` among the callers, short of a change of dispatcher.
fn enclosing_with_context(rt: Rt, context: Value, mut continuation: Value) -> Option<Ref<ScopeCoroutine>> {
    context::find(*rt, context, known::UNDISPATCHED_MARKER)?;
    while continuation.class() != Some(known::DISPATCHED_COROUTINE) {
        continuation = rt.caller_of(continuation)?;
        if continuation.class() == Some(known::UNDISPATCHED_COROUTINE) {
            return rt.cast(continuation);
        }
    }
    None
}

/// `withContinuationContext(continuation) { continuation.resumeWith(outcome) }`.
pub fn resume_within(rt: Rt, context: Value, continuation: Value, outcome: Outcome) -> Reply {
    if context::find(*rt, context, known::THREAD_ELEMENT).is_none() {
        return resume(rt, continuation, outcome);
    }
    rt.frame(async move {
        let state = enter_continuation(rt, context, continuation).await?;
        let resumed = resume(rt, continuation, outcome).await;
        if let Some(state) = state {
            state.leave(rt).await?;
        }
        resumed
    })
}

impl ThreadState {
    fn update(&'static self, rt: Rt) -> Reply {
        rt.frame(async move {
            let context = self.context.get();
            let elements = || context::elements(*rt, context).filter(|&element| rt.is(element, known::THREAD_ELEMENT));
            for index in (0..elements().count()).rev() {
                let element = elements().nth(index).unwrap_or_default();
                let old = rt.call(known::UPDATE_THREAD_CONTEXT, [element, context]).await?;
                self.replaced.get().push_back(*rt, element);
                self.replaced.get().push_back(*rt, old);
            }
            Ok(Value::UNIT)
        })
    }

    /// `restoreThreadContext`. It does nothing the second time.
    pub fn leave(&'static self, rt: Rt) -> Reply {
        if let Some(scope) = self.kept_by.take() {
            scope.take_thread_state(rt);
        }
        rt.frame(async move {
            let replaced = self.replaced.get();
            while let Some((old, element)) = replaced.pop_back().zip(replaced.pop_back()) {
                rt.call(known::RESTORE_THREAD_CONTEXT, [element, self.context.get(), old]).await?;
            }
            Ok(Value::UNIT)
        })
    }

    fn hand_to(&'static self, scope: Ref<ScopeCoroutine>) {
        self.kept_by.set(Some(scope));
        self.next.set(scope.thread_states.replace(Some(self)));
    }
}

impl ScopeCoroutine {
    /// The state that it keeps for the current thread.
    pub fn take_thread_state(&self, rt: Rt) -> Option<Ref<ThreadState>> {
        let mut link = &self.thread_states;
        loop {
            let state = link.get()?;
            if state.thread.get().is(rt.thread()) {
                link.set(state.next.take());
                state.kept_by.set(None);
                return Some(state);
            }
            link = &state.next;
        }
    }
}
