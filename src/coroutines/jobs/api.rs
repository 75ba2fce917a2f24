//! The members of `Job` and `Deferred`, and the helpers of their Kotlin parts.

use super::state::{CANCELLING_NODES, PENDING};
use super::{Job, JobNode, NodeKind, ensure_active};
use crate::coroutines::cancellable::CancellableContinuation;
use crate::coroutines::failures::{is_cancellation, recovered};
use crate::coroutines::{context, known, locked};
use crate::trace::Wait;
use crate::vm::footprint::Access;
use crate::vm::{NativeEntry, Outcome, Rt, Value, Vm};

impl Job {
    /// Suspends until it completes; `kind` is `Join` or `Await`.
    async fn wait(&'static self, rt: Rt, kind: NodeKind, caller: Value) -> Outcome {
        if self.is_completed() {
            if kind == NodeKind::Await {
                self.note_inquiry(*rt);
            }
            return match (kind, self.outcome()) {
                (NodeKind::Join, _) => ensure_active(*rt, rt.completion(caller)?.context.get()).map(Value::from),
                (_, outcome) => recovered(rt, outcome).await,
            };
        }
        let _calls =
            rt.calls(move |log| log.enter(if kind == NodeKind::Join { "join" } else { "await" }, &[self.into()]));
        self.start(rt).await?;
        let waiter = CancellableContinuation::new(rt, caller, (kind == NodeKind::Await).then_some(self)).await?;
        if waiter.is_active() {
            match self.try_add(*rt, kind, waiter.into()) {
                Some(node) => waiter.set_cancel_handler(node),
                None => {
                    _ = waiter.resume(rt, if kind == NodeKind::Join { Ok(Value::UNIT) } else { self.outcome() }).await?
                }
            }
        }
        waiter.result(rt, || Wait::Job { coroutine: Some(self.coroutine()).filter(|&coroutine| coroutine != 0) })
    }

    fn completed_outcome(&self, vm: Vm) -> Outcome<Outcome> {
        self.note_inquiry(vm);
        if self.is_completed() { Ok(self.outcome()) } else { Err(vm.illegal_state("This job has not completed yet")) }
    }
}

/// A native whose receiver is a `JobSupport`. Those that only read need no lock.
macro_rules! method {
    ($name:literal, |$vm:ident, $job:ident $(, $arg:ident)*| $body:expr) => {
        (concat!("JobSupport.", $name), |$vm, args| {
            let [this, $($arg),*] = args.take();
            let $job = $vm.expect::<Job>(this)?;
            $body
        })
    };
}

pub const NATIVES: &[NativeEntry] = &[
    method!("isActive", |vm, job| Ok(job.asked(vm).is_active().into())),
    method!("isCompleted", |vm, job| Ok(job.is_completed().into())),
    method!("isCancelled", |vm, job| Ok(job.asked(vm).cause().is_some().into())),
    method!("completionCause", |vm, job| {
        job.note_inquiry(vm);
        Ok(job.cause().into())
    }),
    method!("parent", |vm, job| Ok(job.parent().into())),
    method!("stateName", |vm, job| Ok(vm.string_from(job.state_name()))),
    method!("getCompleted", |vm, job| job.completed_outcome(vm)?),
    method!("getCompletionExceptionOrNull", |vm, job| Ok(job.completed_outcome(vm)?.err().into())),
    method!("getCancellationException", |vm, job| {
        let exception = job.cancellation_exception(vm);
        if is_cancellation(vm, exception) { Ok(exception.into()) } else { Err(exception) }
    }),
    method!("defaultCancellationException", |vm, job, cause| Ok(job
        .default_cancellation(vm, vm.as_thrown(cause))
        .into())),
    method!("childrenNow", |vm, job| {
        job.touch(PENDING | CANCELLING_NODES, Access::Read);
        let children: Vec<Value> = job.children(*vm.lock()).map(Value::from).collect();
        vm.burn(children.len());
        Ok(vm.array_of(&children).into())
    }),
    method!("cancelCoroutine", |vm, job, cause| {
        let calls = vm.lock().calls(move |log| log.enter("cancel", &[job.into()]));
        calls
            .until(job.cancel(vm.lock(), vm.as_thrown(cause).unwrap_or_else(|| job.default_cancellation(vm, None))))
            .tail()
    }),
    method!("makeCompleting", |vm, job, value, failure| job
        .complete(vm.lock(), vm.as_thrown(failure).map_or(Ok(value), Err))
        .tail()),
    method!("addHandler", |vm, job, on_cancelling, handler| {
        let kind = if on_cancelling.as_bool() { NodeKind::CancellingHandler } else { NodeKind::Handler };
        Ok(job.try_add(*vm.lock(), kind, handler).into())
    }),
    ("JobSupport.handleJobException", |_, _| Ok(Value::FALSE)),
    (
        "JobSupport.childCancelled",
        locked!(|rt, job, cause| {
            let (job, cause) = (rt.expect::<Job>(job)?, rt.expect_thrown(cause)?);
            Ok((is_cancellation(*rt, cause) || job.child_failed(rt, cause).await?).into())
        }),
    ),
    (
        "JobSupport.initParentJob",
        locked!(|rt, job, parent| {
            // A job that delegates to another gives that one for its key.
            let parent = if parent.is_null() {
                parent
            } else {
                rt.call(known::GET, [parent, rt.singleton(known::JOB_KEY)]).await?
            };
            let (job, parent) = (rt.expect::<Job>(job)?, context::job(*rt, parent));
            rt.trace_job(job, parent, None);
            job.attach_to(rt, parent).await.map(Value::from)
        }),
    ),
    ("JobSupport.start", locked!(|rt, job| rt.expect::<Job>(job)?.start(rt).await.map(Value::from))),
    ("JobSupport.join", |vm, args| wait(vm, args.get(0), NodeKind::Join, args.get(1))),
    ("JobSupport.await", |vm, args| wait(vm, args.get(0), NodeKind::Await, args.get(1))),
    ("JobNode.toString", |vm, args| Ok(vm.string_from(&vm.expect::<JobNode>(args.get(0))?.description(vm.lock())))),
    ("JobNode.dispose", |vm, args| {
        vm.lock().expect::<JobNode>(args.get(0))?.remove();
        Ok(Value::UNIT)
    }),
    ("isDebug", |vm, _| Ok(vm.is_debugging().into())),
    ("Any.classSimpleName", |vm, args| {
        let name = args.get(0).class().and_then(|class| vm.class(class).simple_name.as_deref());
        Ok(vm.string_from(name.unwrap_or_default()))
    }),
    ("Any.hexAddress", |vm, args| Ok(vm.string_from(&format!("{:x}", vm.lock().identity_hash(args.get(0)))))),
    ("doNothing", |_, _| Ok(Value::UNIT)),
];

fn wait(vm: Vm, job: Value, kind: NodeKind, caller: Value) -> Outcome {
    let rt = vm.lock();
    rt.frame(rt.expect::<Job>(job)?.wait(rt, kind, caller)).tail()
}
