//! The transitions of a job: starting, cancelling, completing. Cancellation travels down, and failure up.
//!
//! A subclass that is written in Kotlin hears of them through the methods that it overrides.

use super::builders::{BlockingCoroutine, start_cancellable};
use super::state::{CAUSE, LIFE, PENDING, Phase, WORK};
use super::{Job, NodeKind, ScopeCoroutine};
use crate::coroutines::failures::{handle_coroutine_exception, is_cancellation, original};
use crate::coroutines::{Deque, context, known, overrides};
use crate::trace::{Fate, Signal, Wait, What};
use crate::vm::footprint::Access;
use crate::vm::{BaseContinuation, Outcome, Ref, Reply, Rt, Thrown, Value, Vm};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Completed {
    Already,
    NotBeforeChildren,
    Now,
}

impl Job {
    /// `initParentJob`.
    pub(super) async fn attach_to(&'static self, rt: Rt, parent: Option<Ref<Job>>) -> Outcome<()> {
        let _calls = rt.calls(move |log| log.enter(self.class_name(*rt), &[]).enter("initParentJob", &[parent.into()]));
        let Some(parent) = parent else { return Ok(()) };
        parent.start(rt).await?;
        if parent.phase.get() < Phase::Sealed {
            self.parent_node.set(Some(parent.add(*rt, NodeKind::Child, self.into())));
            parent.touch_pending(*rt);
        }
        if parent.cause().is_some() || parent.phase.get() >= Phase::Sealed {
            self.parent_cancelled(rt, parent).await?;
        }
        Ok(())
    }

    pub(super) fn parent_cancelled(&'static self, rt: Rt, parent: &Job) -> Reply {
        if self.cause.get().is_none() && self.phase.get() < Phase::Sealed {
            rt.trace_signal(self, Signal::Down);
        }
        self.cancel(rt, parent.cause_for_children(*rt))
    }

    /// True where this call started it.
    pub async fn start(&'static self, rt: Rt) -> Outcome<bool> {
        self.touch(LIFE, Access::Read);
        if self.phase.get() != Phase::New {
            return Ok(false);
        }
        self.touch(LIFE, Access::Write);
        self.phase.set(Phase::Active);
        rt.trace_state(self);
        let _calls = rt.calls(move |log| log.enter("JobSupport.start", &[self.into()]).enter("onStart", &[]));
        if let Some(frame) = rt.cast::<BaseContinuation>(self.result.replace(Value::NULL)) {
            let _calls = rt.calls(|log| log.enter("startCoroutineCancellable", &[]));
            start_cancellable(rt, frame).await?;
        } else if overrides(*rt, self.into(), known::ON_START) {
            rt.call(known::ON_START, [self.into()]).await?;
        }
        Ok(true)
    }

    /// `cancelImpl`. Gives false where it is too late.
    pub fn cancel(&'static self, rt: Rt, cause: Thrown) -> Reply {
        rt.frame(async move {
            let _calls = rt.calls(move |log| log.enter("cancelImpl", &[self.into()]));
            self.touch(if self.is_coroutine(*rt) { LIFE } else { LIFE | WORK }, Access::Read);
            // A job with no body has nothing of its own to wait for.
            let completes =
                self.phase.get() == Phase::New || self.phase.get() == Phase::Active && !self.is_coroutine(*rt);
            if completes {
                self.complete(rt, Err(cause)).await?;
            } else if self.phase.get() >= Phase::Sealed {
                return Ok(Value::FALSE);
            } else if self.add_cause(*rt, cause) {
                self.notify_cancelling(rt, cause).await?;
            }
            Ok(Value::TRUE)
        })
    }

    /// True for the first.
    fn add_cause(&self, vm: Vm, cause: Thrown) -> bool {
        let Some(first) = self.cause() else {
            self.touch(CAUSE, Access::Write);
            self.cause.set(Some(cause));
            return true;
        };
        // Of the other cancellations, only a timeout can become the final cause.
        if !first.is(&cause) && (!is_cancellation(vm, cause) || cause.class() == known::TIMEOUT_EXCEPTION) {
            self.touch(CAUSE, Access::Write);
            let later = vm.cast_exact::<Deque>(self.result.get()).unwrap_or_else(|| vm.create());
            later.push_back(vm, cause);
            self.result.set(later.into());
        }
        false
    }

    fn notify_cancelling(&'static self, rt: Rt, cause: Thrown) -> Reply {
        let calls = rt.calls(move |log| log.enter("notifyCancelling", &[cause.into()]));
        rt.trace_state(self);
        self.trace_cancelling(rt, cause);
        self.note_cancelled(rt);
        rt.frame(async move {
            let _calls = calls;
            if overrides(*rt, self.into(), known::ON_CANCELLING) {
                rt.call(known::ON_CANCELLING, [self.into(), cause.into()]).await?;
            }
            self.notify(rt, Some(cause), true).await?;
            self.cancel_parent(rt, cause).await.map(Value::from)
        })
    }

    pub(super) fn trace_cancelling(&self, rt: Rt, cause: Thrown) {
        if rt.tracing() && self.coroutine() != 0 && !self.is_scope(*rt) {
            let (coroutine, by) = (self.coroutine(), rt.actor());
            // A body that throws has left the stack by now, but its exception knows the line.
            let thrown_at = rt.stack_trace(cause).next().filter(|_| by == Some(coroutine)).map(|frame| frame.line);
            let what = What::Cancelling { coroutine, by, cause: rt.describe(cause) };
            rt.record(thrown_at.unwrap_or_else(|| rt.line()), what);
        }
    }

    /// True where the exception is dealt with.
    async fn cancel_parent(&self, rt: Rt, cause: Thrown) -> Outcome<bool> {
        let is_cancellation = is_cancellation(*rt, cause);
        // A scope's caller gets the exception instead.
        if self.is_scope(*rt) || self.class() == known::BLOCKING_COROUTINE {
            if !is_cancellation {
                rt.trace_fate(self, Fate::Rethrown);
            }
            return Ok(true);
        }
        let Some(parent) = self.parent() else { return Ok(is_cancellation) };
        let _calls = rt.calls(move |log| log.enter("cancelParent", &[]).enter("childCancelled", &[parent.into()]));
        if !is_cancellation {
            rt.trace_signal(self, if parent.is_supervisor() { Signal::Stopped } else { Signal::Up });
        }
        if overrides(*rt, parent.into(), known::CHILD_CANCELLED) {
            return Ok(
                rt.call(known::CHILD_CANCELLED, [parent.into(), cause.into()]).await?.as_bool() || is_cancellation
            );
        }
        Ok(is_cancellation || parent.child_failed(rt, cause).await?)
    }

    /// `childCancelled`, for a cause that is no cancellation.
    pub(super) async fn child_failed(&'static self, rt: Rt, cause: Thrown) -> Outcome<bool> {
        if self.is_supervisor() {
            return Ok(false);
        }
        // A plain `Job()` reports nothing, so it counts only under a job that does.
        let mut line = std::iter::successors(Some(self), |job| job.parent());
        let reports = line.any(|job| !rt.extends(job.class(), known::JOB_IMPL));
        Ok(self.cancel(rt, cause).await?.as_bool() && reports)
    }

    /// `makeCompleting`. Gives false where it was completing already.
    pub fn complete(&'static self, rt: Rt, outcome: Outcome) -> Reply {
        rt.frame(async move {
            let _calls = rt.calls(move |log| log.enter("makeCompleting", &[self.into()]));
            let completed = self.make_completing(rt, outcome).await?;
            if completed == Completed::Now {
                self.after_completion(rt).await?;
            }
            Ok((completed != Completed::Already).into())
        })
    }

    /// `AbstractCoroutine.resumeWith`: the body has ended.
    pub async fn resume_with(&'static self, rt: Rt, outcome: Outcome) -> Outcome {
        let _calls = rt.calls(move |log| log.resume(self.class_name(*rt), "resumeWith", outcome));
        match (self.complete_body(rt, outcome).await?, rt.cast::<ScopeCoroutine>(self.into())) {
            (false, _) => Ok(Value::UNIT),
            (true, Some(scope)) => scope.after_body(rt).await,
            (true, None) => self.after_completion(rt).await,
        }
    }

    /// `makeCompletingOnce`. False where it has children to wait for.
    pub(super) async fn complete_body(&'static self, rt: Rt, outcome: Outcome) -> Outcome<bool> {
        rt.trace_frames(self, false);
        let _calls = rt.calls(|log| log.enter("makeCompletingOnce", &[]));
        match self.make_completing(rt, outcome).await? {
            Completed::Now => Ok(true),
            Completed::NotBeforeChildren => {
                rt.trace_suspended(self, Wait::Children);
                Ok(false)
            }
            Completed::Already => {
                let (job, update) =
                    (rt.display(self.into()).await?, rt.display(outcome.unwrap_or_else(Value::from)).await?);
                Err(rt.illegal_state(&format!(
                    "Job {job} is already complete or completing, but is being completed with {update}"
                )))
            }
        }
    }

    async fn make_completing(&'static self, rt: Rt, outcome: Outcome) -> Outcome<Completed> {
        self.touch(if self.phase.get() == Phase::New { WORK | LIFE } else { WORK }, Access::Write);
        if self.phase.get() >= Phase::Completing {
            return Ok(Completed::Already);
        }
        self.phase.set(Phase::Completing);
        self.touch_pending(*rt);
        if self.cause.get().is_none() {
            self.result.set(outcome.unwrap_or_default());
        }
        if outcome.is_ok() {
            self.note_return(rt);
        }
        if let Some(cause) = outcome.err().filter(|&cause| self.add_cause(*rt, cause)) {
            self.notify_cancelling(rt, cause).await?;
        }
        if self.wait_for_a_child(*rt) {
            self.has_list.set(true);
            rt.trace_state(self);
            rt.log(|log| log.answer("tryWaitForChild", &[], Value::TRUE));
            return Ok(Completed::NotBeforeChildren);
        }
        self.finalize(rt).await?;
        Ok(Completed::Now)
    }

    fn wait_for_a_child(&self, vm: Vm) -> bool {
        self.children(vm).any(|child| child.try_add(vm, NodeKind::WaitingParent, self.into()).is_some())
    }

    /// The child that it waited for has completed.
    pub(super) fn continue_completing(&'static self, rt: Rt) -> Reply {
        let calls = rt.calls(move |log| log.enter("continueCompleting", &[self.into()]));
        if self.wait_for_a_child(*rt) {
            return rt.answer(Ok(Value::UNIT));
        }
        rt.frame(async move {
            let _calls = calls;
            self.finalize(rt).await?;
            self.after_completion(rt).await
        })
    }

    /// The first real failure, with the others suppressed in it; or else the first cancellation.
    fn final_cause(&self, vm: Vm, first: Thrown) -> Thrown {
        let Some(later) = vm.cast_exact::<Deque>(self.result.replace(Value::NULL)) else { return first };
        let all: Vec<Thrown> =
            std::iter::once(first).chain(later.iter().filter_map(|cause| vm.as_thrown(cause))).collect();
        let Some(&failure) = all.iter().find(|&&cause| !is_cancellation(vm, cause)) else {
            return if first.class() == known::TIMEOUT_EXCEPTION { all[1] } else { first };
        };
        let mut seen = rustc_hash::FxHashSet::from_iter([failure.value(), original(vm, failure).value()]);
        let others = all.iter().map(|&cause| original(vm, cause));
        others
            .filter(|&cause| !is_cancellation(vm, cause) && seen.insert(cause.value()))
            .for_each(|cause| vm.add_suppressed(failure, cause));
        failure
    }

    /// `finalizeFinishingState`.
    async fn finalize(&'static self, rt: Rt) -> Outcome<()> {
        self.touch(LIFE | PENDING, Access::Write);
        let cause = self.cause().map(|first| self.final_cause(*rt, first));
        // `tryFinalizeSimpleState`: a simple job is complete already when `onCompleted` closes its channel.
        self.phase.set(if cause.is_some() || self.has_list.get() { Phase::Sealed } else { Phase::Done });
        let is_simple = self.is_completed();
        let _calls = rt.calls(move |log| {
            log.enter(if is_simple { "tryFinalizeSimpleState" } else { "finalizeFinishingState" }, &[])
        });
        if cause.is_some()
            || overrides(*rt, self.into(), known::ON_COMPLETED)
            || overrides(*rt, self.into(), known::ON_CANCELLING)
        {
            rt.frame(self.report(rt, cause)).await?;
        }
        self.touch(LIFE, Access::Write);
        self.cause.set(cause);
        self.phase.set(Phase::Done);
        rt.trace_state(self);
        if let Some(node) = self.parent_node.take() {
            node.remove();
            node.job.get().touch_pending(*rt);
        }
        let _calls = rt.calls(|log| log.enter("completeStateFinalization", &[]));
        let is_own_coroutine = self.coroutine() != 0 && !self.is_scope(*rt);
        if is_own_coroutine {
            rt.retire(self.coroutine(), cause);
        }
        if self.first_node.get().is_some() {
            let actor = (is_own_coroutine && rt.tracing())
                .then(|| rt.recorder().begin_completion(rt.thread_id(), self.coroutine()));
            let _calls = rt.calls(|log| log.enter("notifyCompletion", &[]));
            let notified = self.notify(rt, cause, false).await;
            actor.inspect(|&outer| rt.recorder().end_completion(rt.thread_id(), outer));
            self.first_node.set(None);
            notified?;
        }
        Ok(())
    }

    /// Tells the parent, the exception handler and a subclass of the outcome, just before it shows.
    async fn report(&'static self, rt: Rt, cause: Option<Thrown>) -> Outcome {
        let this = self.into();
        let Some(cause) = cause else {
            rt.call(known::ON_CANCELLING, [this, Value::NULL]).await?;
            return if self.is_coroutine(*rt) {
                rt.call(known::ON_COMPLETED, [this, self.result.get()]).tail()
            } else {
                Ok(Value::UNIT)
            };
        };
        let mut handled = self.cancel_parent(rt, cause).await?;
        if !handled {
            self.note_unhandled(rt, cause);
            self.trace_unhandled(rt);
        }
        if !handled && overrides(*rt, this, known::HANDLE_JOB_EXCEPTION) {
            handled = rt.call(known::HANDLE_JOB_EXCEPTION, [this, cause.into()]).await?.as_bool();
        } else if !handled && rt.is(this, known::STANDALONE_COROUTINE) {
            handle_coroutine_exception(rt, self.context.get(), cause).await?;
            handled = true;
        }
        if overrides(*rt, this, known::ON_CANCELLED) {
            rt.call(known::ON_CANCELLED, [this, cause.into(), handled.into()]).await?;
        }
        Ok(Value::UNIT)
    }

    fn trace_unhandled(&self, rt: Rt) {
        if rt.is(self.into(), known::STANDALONE_COROUTINE) {
            let handler = context::find(*rt, self.context.get(), known::EXCEPTION_HANDLER);
            rt.trace_fate(self, if handler.is_some() { Fate::Handler } else { Fate::Uncaught });
        } else if rt.is(self.into(), known::DEFERRED_COROUTINE) {
            rt.trace_fate(self, Fate::Kept);
        }
    }

    /// Wakes whoever waits for a scope or a `runBlocking`.
    async fn after_completion(&'static self, rt: Rt) -> Outcome {
        if let Some(scope) = rt.cast::<ScopeCoroutine>(self.into()) {
            return scope.after_children(rt).await;
        }
        if let Some(blocking) = rt.cast::<BlockingCoroutine>(self.into()) {
            blocking.wake_thread(rt);
        }
        Ok(Value::UNIT)
    }
}
