//! A job's list of children and handlers, which hear of its cancellation and completion in the order they came.

use super::Job;
use super::state::{CANCELLING_NODES, CAUSE, COMPLETION_NODES, LIFE, PENDING, Phase};
use crate::bytecode::ClassId;
use crate::coroutines::cancellable::CancellableContinuation;
use crate::coroutines::failures::{handle_coroutine_exception, handler_failure};
use crate::coroutines::known;
use crate::vm::footprint::{self, Access};
use crate::vm::{Object, Outcome, Ref, Reply, Rt, Thrown, Value, Vm, Word};
use crate::{record, word_enum};

word_enum! {
    /// With what the node's target is. The first three hear of cancellation at once; the rest wait for completion.
    pub enum NodeKind {
        /// A job.
        Child,
        /// A `CancellableContinuation` that is suspended in this job.
        Continuation,
        /// A function of the cause.
        CancellingHandler,
        /// A function of the cause.
        Handler,
        /// A `CancellableContinuation`.
        Join,
        /// A `CancellableContinuation`.
        Await,
        /// The parent, which is completing.
        WaitingParent,
        /// A `DisposableHandle`.
        Dispose,
    }
}

record! {
    /// Its class tells its kind.
    pub struct JobNode(known::JOB_NODE): Object {
        pub(super) job: Ref<Job> as Link,
        /// Null once it is removed.
        pub(super) target: Value as Link,
        /// A removed node keeps this, so that a walk that stands on it can go on.
        next: Option<Ref<JobNode>> as Link,
        /// For the first node, the last.
        previous: Option<Ref<JobNode>> as Link,
    }
}

impl NodeKind {
    fn class(self) -> ClassId {
        ClassId(known::CHILD_HANDLE_NODE.0 + self as u32)
    }

    fn hears_of_cancelling(self) -> bool {
        self <= NodeKind::CancellingHandler
    }
}

impl Job {
    /// None where what the node would wait for has happened.
    #[inline]
    pub fn try_add(&'static self, vm: Vm, kind: NodeKind, target: Value) -> Option<Ref<JobNode>> {
        self.touch_node(kind, false);
        let late = self.phase.get() == Phase::Done || kind.hears_of_cancelling() && self.cause.get().is_some();
        (!late).then(|| self.add(vm, kind, target))
    }

    pub(super) fn add(&'static self, vm: Vm, kind: NodeKind, target: Value) -> Ref<JobNode> {
        self.touch_node(kind, true);
        let node = vm.create_as::<JobNode>(kind.class());
        node.job.set(self);
        node.target.set(target);
        if self.first_node.get().is_some() || self.phase.get() == Phase::New {
            self.has_list.set(true);
        }
        match self.first_node.get() {
            Some(first) => {
                let last = first.previous.replace(Some(node));
                last.inspect(|last| last.next.set(Some(node)));
                node.previous.set(last);
            }
            None => {
                self.first_node.set(Some(node));
                node.previous.set(Some(node));
            }
        }
        node
    }

    /// For a node that comes or goes, or finds that it is too late.
    #[inline(always)]
    fn touch_node(&self, kind: NodeKind, is_added: bool) {
        // Which child a parent waits for next changes nothing but who completes it, and `PENDING` covers that.
        if footprint::is_recording() && kind != NodeKind::WaitingParent {
            let (event, order) =
                if kind.hears_of_cancelling() { (CAUSE, CANCELLING_NODES) } else { (0, COMPLETION_NODES) };
            self.touch(if kind == NodeKind::Child { event } else { event | LIFE }, Access::Read);
            self.touch(if is_added { order } else { 0 }, Access::Write);
        }
    }

    /// Its body or a child has ended, or a child has come.
    #[inline(always)]
    pub(super) fn touch_pending(&self, vm: Vm) {
        if footprint::is_recording() {
            self.touch(PENDING, Access::Commute);
            if self.children(vm).take(2).count() + usize::from(self.phase.get() < Phase::Completing) == 1 {
                self.touch(PENDING, Access::Rouse);
            }
        }
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = Ref<JobNode>> {
        std::iter::successors(self.first_node.get(), |node| node.next.get())
    }

    pub(super) fn children(&self, vm: Vm) -> impl Iterator<Item = Ref<Job>> {
        self.nodes().filter(|node| node.kind() == NodeKind::Child).filter_map(move |node| vm.cast(node.target.get()))
    }

    /// Tells the nodes of cancellation, or of completion. One that throws does not keep the rest from hearing.
    pub(super) async fn notify(&'static self, rt: Rt, cause: Option<Thrown>, only_cancelling: bool) -> Outcome {
        let (mut next, mut failure): (_, Option<Thrown>) = (self.first_node.get(), None);
        while let Some(node) = next {
            if !node.target.get().is_null() && (node.kind().hears_of_cancelling() || !only_cancelling) {
                let _calls = rt.calls(move |log| match node.kind() {
                    NodeKind::Child => log.enter("parentCancelled", &[]),
                    _ => log.method(node.into(), "invoke", &[]),
                });
                match (node.invoke(rt, cause).await, failure) {
                    (Ok(_), _) => {}
                    (Err(thrown), Some(first)) => rt.add_suppressed(first, thrown),
                    (Err(thrown), None) => failure = rt.as_thrown(node.describe_failure(rt, thrown).await?),
                }
            }
            next = node.next.get();
        }
        match failure {
            Some(failure) if self.is_coroutine(*rt) => {
                handle_coroutine_exception(rt, self.context.get(), failure).await
            }
            Some(failure) => Err(failure),
            None => Ok(Value::UNIT),
        }
    }
}

impl JobNode {
    #[inline(always)]
    pub(super) fn kind(&self) -> NodeKind {
        // SAFETY: only `Job::add` makes a node, with the class of a kind.
        unsafe { NodeKind::decode(Value::int((self.class().0 - known::CHILD_HANDLE_NODE.0) as i32)) }
    }

    pub fn remove(&self) {
        let job = self.job.get();
        job.touch_node(self.kind(), false);
        let Some(first) = job.first_node.get().filter(|_| !self.target.replace(Value::NULL).is_null()) else { return };
        let (previous, next) = (self.previous.take(), self.next.get());
        if first.is(self) {
            job.first_node.set(next);
            next.inspect(|next| next.previous.set(previous));
        } else {
            previous.inspect(|previous| previous.next.set(next));
            next.unwrap_or(first).previous.set(previous);
        }
    }

    fn invoke(&'static self, rt: Rt, cause: Option<Thrown>) -> Reply {
        let (job, target) = (self.job.get(), self.target.get());
        let waiter = || rt.cast::<CancellableContinuation>(target).expect("the kind says so");
        let other_job = || rt.cast::<Job>(target).expect("the kind says so");
        match self.kind() {
            NodeKind::Child => other_job().parent_cancelled(rt, job),
            NodeKind::Continuation => waiter().cancel(rt, Some(waiter().cancellation_by(*rt, job))),
            NodeKind::CancellingHandler => {
                self.remove();
                rt.invoke([target, cause.into()])
            }
            NodeKind::Handler => rt.invoke([target, cause.into()]),
            NodeKind::Join => waiter().resume(rt, Ok(Value::UNIT)),
            NodeKind::Await => waiter().resume(rt, job.outcome()),
            NodeKind::WaitingParent => other_job().continue_completing(rt),
            NodeKind::Dispose => rt.call(known::DISPOSE, [target]),
        }
    }

    /// `toString`.
    pub(super) fn description(&self, rt: Rt) -> String {
        let (own, jobs) = (rt.identity_hash(self.into()), rt.identity_hash(self.job.get().into()));
        format!("{}@{own:x}[job@{jobs:x}]", rt.simple_name(self.into()))
    }

    fn describe_failure(&'static self, rt: Rt, failure: Thrown) -> Reply {
        rt.frame(async move {
            let handler = format!("completion handler {}", self.description(rt));
            Ok(handler_failure(*rt, &handler, self.job.get().into(), failure).await?.into())
        })
    }
}
