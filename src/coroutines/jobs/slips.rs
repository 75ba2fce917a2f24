//! Records what jobs do that may be a mistake of the snippet's.

use super::{Job, NodeKind};
use crate::coroutines::failures::is_cancellation;
use crate::coroutines::{context, known};
use crate::trace::{CoroutineId, Slip, What};
use crate::vm::{NativeEntry, Rt, Thrown, Value, Vm};

/// For a builder that is about to add `added` to its scope's context.
pub(super) fn note_builder(rt: Rt, builder: &str, scope_context: Value, added: Value) {
    let (Some(passed), Some(own)) = (context::job(*rt, added), context::job(*rt, scope_context)) else { return };
    let mut line = std::iter::successors(Some(passed), |job| job.parent());
    if rt.extends(passed.class(), known::JOB_IMPL) && !line.any(|job| job.is(own)) {
        let job = if passed.class() == known::SUPERVISOR_JOB { "SupervisorJob()" } else { "Job()" };
        rt.trace(|| What::Slip(Slip::Detached { builder: rt.text_id(builder), job: rt.text_id(job) }));
    }
}

/// For what the snippet throws on purpose.
pub fn note_thrown(vm: Vm, exception: Value) {
    if vm.tracing()
        && vm.is(exception, known::CANCELLATION_EXCEPTION)
        && let Some(coroutine) = vm.lock().running_coroutine()
    {
        vm.lock().trace(|| What::Slip(Slip::Rethrown { coroutine }));
    }
}

impl Job {
    fn note(&self, rt: Rt, slip: impl FnOnce(CoroutineId) -> Slip) {
        rt.trace_of(self, |coroutine| What::Slip(slip(coroutine)));
    }

    pub(super) fn note_cancelled(&self, rt: Rt) {
        if rt.tracing() && rt.recorder().thread_of(self.coroutine()).is_some_and(|thread| thread != rt.thread_id()) {
            self.note(rt, |coroutine| Slip::CancelledAtWork { coroutine });
        }
    }

    /// For code that is about to learn whether it is cancelled.
    #[inline]
    pub fn asked(&self, vm: Vm) -> &Job {
        if vm.tracing() && self.cause().is_some() && vm.lock().running_coroutine() == Some(self.coroutine()) {
            self.note(vm.lock(), |coroutine| Slip::Checked { coroutine });
        }
        self
    }

    /// Its body has returned a value.
    #[inline]
    pub(super) fn note_return(&self, rt: Rt) {
        if rt.tracing() && self.cause().is_some() {
            self.note(rt, |coroutine| Slip::RanToEnd { coroutine });
        }
    }

    fn is_failed_async(&self, vm: Vm, cause: Thrown) -> bool {
        vm.extends(self.class(), known::DEFERRED_COROUTINE) && !is_cancellation(vm, cause)
    }

    /// Its parent does not deal with the failure.
    pub(super) fn note_unhandled(&self, rt: Rt, cause: Thrown) {
        let listens = |kind| matches!(kind, NodeKind::Await | NodeKind::Handler | NodeKind::CancellingHandler);
        if rt.tracing() && self.is_failed_async(*rt, cause) && !self.nodes().any(|node| listens(node.kind())) {
            self.note(rt, |coroutine| Slip::Unheard { coroutine });
        }
    }

    /// Code has asked how it ended.
    #[inline]
    pub(super) fn note_inquiry(&self, vm: Vm) {
        if vm.tracing() && self.cause().is_some_and(|cause| self.is_failed_async(vm, cause)) {
            self.note(vm.lock(), |coroutine| Slip::Heard { coroutine });
        }
    }
}

pub const NATIVES: &[NativeEntry] = &[
    ("noteCaught", |vm, args| {
        vm.refund_tick();
        let [by_name, exception, continuation] = args.take();
        let job = context::job(vm, vm.completion(continuation)?.context.get());
        if let Some(job) = job.filter(|job| job.cause().is_some() && vm.is(exception, known::CANCELLATION_EXCEPTION)) {
            job.note(vm.lock(), |coroutine| Slip::Caught { coroutine, by_name: by_name.as_bool() });
        }
        Ok(Value::UNIT)
    }),
    ("noteThrown", |vm, args| {
        vm.refund_tick();
        note_thrown(vm, args.get(0));
        Ok(Value::UNIT)
    }),
];
