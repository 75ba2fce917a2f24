//! The state of a job. `lifecycle` has the transitions.
//!
//! | phase | cause | prints as | isActive | isCompleted | isCancelled |
//! | --- | --- | --- | --- | --- | --- |
//! | New | | New | | | |
//! | Active | | Active | yes | | |
//! | Completing, Sealed | | Completing | yes | | |
//! | Active, Completing, Sealed | set | Cancelling | | | yes |
//! | Done | | Completed | | yes | |
//! | Done | set | Cancelled | | yes | yes |

use super::JobNode;
use crate::coroutines::failures::{OwnedCancellation, is_cancellation};
use crate::coroutines::{context, known};
use crate::vm::footprint::{Access, Parts, part};
use crate::vm::{self, Completion, Outcome, Ref, Thrown, Value, Vm};
use crate::{record, word_enum};

word_enum! {
    pub enum Phase {
        Active,
        /// Lazy, and not yet started.
        New,
        /// Its own work is over, and it waits for its children.
        Completing,
        /// Its outcome is settled, and is being reported. It takes no more children or causes.
        Sealed,
        Done,
    }
}

record! {
    /// `JobSupport`. The context and the coroutine's number are those of an `AbstractCoroutine`.
    pub struct Job(known::JOB_SUPPORT): Completion {
        /// While `New`, the continuation that starting resumes. From `Completing` on, the value. Once it has a cause,
        /// a `Deque` of the later ones, if there are any.
        pub(super) result: Value,
        /// The first cause of cancellation; once `Done`, the exception that it ended with.
        pub(super) cause: Option<Thrown> as Link,
        pub(super) first_node: Option<Ref<JobNode>> as Link,
        /// Its node in the parent's list, until it is `Done`.
        pub(super) parent_node: Option<Ref<JobNode>> as Link,
        pub(super) phase: Phase as Bits8,
        /// Whether the real job would have made itself a list, as it does for two nodes at once, or to await a child.
        pub(super) has_list: bool as Bits8,
    }
}

/// `context.ensureActive()`.
#[inline]
pub fn ensure_active(vm: Vm, context: Value) -> Outcome<()> {
    match context::job(vm, context) {
        Some(job) if !job.is_active() => Err(job.cancellation_exception(vm)),
        _ => Ok(()),
    }
}

/// For footprints: whether it has a cause; whether it is new, sealed or done; and whether its own work is over.
pub(super) const CAUSE: Parts = part(0);
pub(super) const LIFE: Parts = part(1);
pub(super) const WORK: Parts = part(2);
/// How many of its body and its children are still to end. Only the last to do so sees the number.
pub(super) const PENDING: Parts = part(3);
/// The order of the nodes that hear of its cancellation, and of those that hear of its completion.
pub(super) const CANCELLING_NODES: Parts = part(4);
pub(super) const COMPLETION_NODES: Parts = part(5);

impl Job {
    #[inline(always)]
    pub fn is_active(&self) -> bool {
        self.touch(CAUSE | LIFE, Access::Read);
        self.cause.get().is_none() && !matches!(self.phase.get(), Phase::New | Phase::Done)
    }

    #[inline]
    pub fn is_completed(&self) -> bool {
        self.touch(LIFE, Access::Read);
        self.phase.get() == Phase::Done
    }

    #[inline]
    pub fn cause(&self) -> Option<Thrown> {
        self.touch(CAUSE, Access::Read);
        self.cause.get()
    }

    /// Once it is completed.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        self.cause.get().map_or(Ok(self.result.get()), Err)
    }

    pub fn parent(&self) -> Option<Ref<Job>> {
        self.touch(LIFE, Access::Read);
        self.parent_node.get().map(|node| node.job.get())
    }

    pub(super) fn is_coroutine(&self, vm: Vm) -> bool {
        vm.extends(self.class(), vm::known::ABSTRACT_COROUTINE)
    }

    pub(super) fn is_scope(&self, vm: Vm) -> bool {
        vm.extends(self.class(), known::SCOPE_COROUTINE)
    }

    pub(super) fn is_supervisor(&self) -> bool {
        matches!(self.class(), known::SUPERVISOR_JOB | known::SUPERVISOR_COROUTINE)
    }

    pub fn state_name(&self) -> &'static str {
        self.touch(CAUSE | LIFE | WORK, Access::Read);
        match (self.phase.get(), self.cause.get()) {
            (Phase::Done, None) => "Completed",
            (Phase::Done, Some(_)) => "Cancelled",
            (_, Some(_)) => "Cancelling",
            (Phase::New, None) => "New",
            (Phase::Active, None) => "Active",
            (Phase::Completing | Phase::Sealed, None) => "Completing",
        }
    }

    pub(super) fn class_name(&self, vm: Vm) -> &'static str {
        vm.class(self.class()).simple_name.as_deref().unwrap_or_default()
    }

    /// A `JobCancellationException`, which has no stack trace outside debug mode.
    fn cancellation(&self, vm: Vm, message: &str, cause: Option<Thrown>) -> Thrown {
        let exception = vm.create::<OwnedCancellation>();
        exception.message.set(vm.string_from(message));
        exception.cause.set(cause.into());
        exception.owner.set(self.into());
        if vm.is_debugging() {
            vm.fill_in_stack_trace(exception.thrown());
        }
        exception.thrown()
    }

    /// What `cancel()` cancels with.
    pub(super) fn default_cancellation(&self, vm: Vm, cause: Option<Thrown>) -> Thrown {
        let subject = if self.is_coroutine(vm) { self.class_name(vm) } else { "Job" };
        self.cancellation(vm, &format!("{subject} was cancelled"), cause)
    }

    /// `getCancellationException`.
    #[cold]
    pub fn cancellation_exception(&self, vm: Vm) -> Thrown {
        self.asked(vm);
        let name = self.class_name(vm);
        match (self.cause(), self.is_completed()) {
            (Some(cause), _) if is_cancellation(vm, cause) => cause,
            (Some(cause), true) => self.default_cancellation(vm, Some(cause)),
            (Some(cause), false) => self.cancellation(vm, &format!("{name} is cancelling"), Some(cause)),
            (None, true) => self.cancellation(vm, &format!("{name} has completed normally"), None),
            (None, false) => {
                let hash = vm.lock().identity_hash(self.into());
                let id = context::debug_name(vm, self.context.get()).map_or(String::new(), |id| format!("\"{id}\":"));
                vm.illegal_state(&format!("Job is still new or active: {id}{name}{{{}}}@{hash:x}", self.state_name()))
            }
        }
    }

    /// `getChildJobCancellationCause`.
    pub(super) fn cause_for_children(&self, vm: Vm) -> Thrown {
        let cause = self.cause.get();
        cause
            .filter(|&cause| is_cancellation(vm, cause))
            .unwrap_or_else(|| self.cancellation(vm, &format!("Parent job is {}", self.state_name()), cause))
    }
}
