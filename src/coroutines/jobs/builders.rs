//! `launch`, `async` and `runBlocking`, and the four ways to start a coroutine.

use super::Job;
use super::state::{LIFE, Phase};
use crate::bytecode::ClassId;
use crate::coroutines::continuation::{Block, intercept_and_resume, resume};
use crate::coroutines::dispatched::Mode;
use crate::coroutines::dispatchers::{EventLoop, Next};
use crate::coroutines::failures::without_dispatch_exception;
use crate::coroutines::{context, known, locked, thread_context};
use crate::record;
use crate::threads::Parking;
use crate::trace::Start;
use crate::vm::footprint::Access;
use crate::vm::{self, BaseContinuation, JavaThread, NativeEntry, Outcome, Ref, Reply, Rt, Value};

record! {
    pub struct BlockingCoroutine(known::BLOCKING_COROUTINE): Job {
        thread: Ref<JavaThread>,
    }
}

/// From the ordinal of a `CoroutineStart`.
fn start_mode(ordinal: Value) -> Start {
    [Start::Default, Start::Lazy, Start::Atomic, Start::Undispatched][ordinal.as_int() as usize % 4]
}

/// `startCoroutineCancellable`. A dispatcher that throws fails the coroutine as well as the caller.
pub(super) async fn start_cancellable(rt: Rt, frame: Ref<BaseContinuation>) -> Outcome {
    let started = intercept_and_resume(rt, frame, Ok(Value::UNIT), Mode::Cancellable).await;
    let started = without_dispatch_exception(*rt, started);
    if started.is_err() {
        resume(rt, frame.completion.get(), started).await?;
    }
    started
}

impl Job {
    /// The constructor of `AbstractCoroutine`.
    pub(super) async fn init(&'static self, rt: Rt, parent_context: Value, attach: bool) -> Outcome<()> {
        self.context.set(context::plus_element(*rt, parent_context, self.into()).await?);
        let parent = context::job(*rt, parent_context).filter(|_| attach);
        rt.trace_job(self, parent, Some(parent_context));
        self.attach_to(rt, parent).await
    }

    /// `AbstractCoroutine.start`.
    async fn begin(&'static self, rt: Rt, builder: &str, start: Start, block: Block) -> Outcome {
        self.set_coroutine(rt.announce(builder, self.context.get(), self.parent(), start));
        if rt.is_steered() {
            self.enrol(rt);
        }
        rt.trace_began(self);
        rt.trace_body(self.coroutine(), block);
        if let Some(cause) = self.cause() {
            self.trace_cancelling(rt, cause);
        }
        // A lazy coroutine makes its frame in its constructor, before `start`.
        let _calls = rt.calls(move |log| if start == Start::Lazy { log } else { log.start(start) });
        match start {
            Start::Default => start_cancellable(rt, block.create(rt, self)).await,
            Start::Atomic => intercept_and_resume(rt, block.create(rt, self), Ok(Value::UNIT), Mode::Atomic).await,
            Start::Undispatched => self.start_undispatched(rt, block).await,
            Start::Lazy => {
                if self.is_completed() {
                    rt.retire(self.coroutine(), self.cause());
                } else {
                    self.result.set(block.create(rt, self).into());
                }
                rt.log(move |log| log.trailing().start(start));
                Ok(Value::UNIT)
            }
        }
    }

    fn start_undispatched(&'static self, rt: Rt, block: Block) -> Reply {
        rt.frame(async move {
            let state = thread_context::enter(rt, self.context.get()).await?;
            rt.trace_running(self);
            rt.trace_block(block, self, true);
            let calls = rt.calls(move |log| log.trailing().call_block(block, self.into()));
            let outcome = without_dispatch_exception(*rt, block.call(*rt, self).await);
            drop(calls);
            if let Some(state) = state {
                state.leave(rt).await?;
            }
            if !matches!(outcome, Ok(Value::SUSPENDED)) {
                return resume(rt, self.into(), outcome).tail();
            }
            rt.trace_left(self);
            Ok(Value::UNIT)
        })
    }
}

/// `launch` or `async`, whose classes are given as eager and lazy.
fn build(vm: vm::Vm, args: vm::Args, builder: &'static str, classes: [ClassId; 2]) -> Outcome {
    let [scope_context, added, start, block] = args.take();
    let (rt, start) = (vm.lock(), start_mode(start));
    let class = classes[usize::from(start == Start::Lazy)];
    if rt.tracing() {
        super::slips::note_builder(rt, builder, scope_context, added);
    }
    rt.frame(async move {
        let _calls = rt.calls(move |log| log.enter(if builder == "script" { "launch" } else { builder }, &[added]));
        let context = context::for_new_coroutine(rt, scope_context, added).await?;
        let coroutine = rt.create_as::<Job>(class);
        if start == Start::Lazy {
            coroutine.phase.set(Phase::New);
        }
        coroutine.init(rt, context, true).await?;
        coroutine.begin(rt, builder, start, Block::new(block, coroutine)).await?;
        Ok(coroutine.into())
    })
    .tail()
}

async fn run_blocking(rt: Rt, mut added: Value, block: Value) -> Outcome {
    let passed = added;
    let calls = rt.calls(move |log| log.enter("runBlocking", &[passed]));
    let event_loop = if context::interceptor(*rt, added).is_none() {
        let own = EventLoop::of_this_thread(rt);
        added = context::plus(*rt, added, own.into()).await?;
        Some(own)
    } else {
        rt.cast::<EventLoop>(rt.thread().event_loop.get())
    };
    let context = context::for_new_coroutine(rt, context::empty(*rt), added).await?;
    rt.trace_sum(context::empty(*rt), passed, context);
    let coroutine = rt.create::<BlockingCoroutine>();
    coroutine.thread.set(rt.thread());
    coroutine.init(rt, context, true).await?;
    coroutine.begin(rt, "runBlocking", Start::Default, Block::new(block, coroutine)).await?;
    calls.until(rt.frame(coroutine.join_blocking(rt, event_loop))).tail()
}

impl BlockingCoroutine {
    async fn join_blocking(&'static self, rt: Rt, event_loop: Option<Ref<EventLoop>>) -> Outcome {
        let _calls = rt.calls(|log| log.enter("joinBlocking", &[]));
        event_loop.inspect(|event_loop| event_loop.enter(false));
        let mut outcome = Ok(Value::UNIT);
        while outcome.is_ok() {
            let next = event_loop.map_or(Next::Wait(None), |event_loop| event_loop.next(rt));
            if let Next::Run(task) = next {
                if rt.is_steered() {
                    rt.point_before(task).await;
                    self.touch(LIFE, Access::Read);
                }
                let _calls = rt.calls(|log| log.enter("processNextEvent", &[]));
                outcome = crate::coroutines::dispatched::run_task(rt, task).await;
            }
            // This look is in no footprint: had it come too early, the thread would only have waited.
            if self.phase.get() == Phase::Done {
                if rt.is_steered() {
                    rt.point_before(self.into()).await;
                }
                break;
            }
            match (next, event_loop) {
                _ if rt.thread().interrupted.get() => {}
                (Next::Run(_), _) => {}
                (Next::Wait(until), Some(event_loop)) => event_loop.wait(rt, Parking::InRunBlocking, until).await,
                (Next::Wait(_), None) => rt.doze(Parking::InRunBlocking, None).await,
            }
            if rt.take_interrupt() {
                outcome = self.cancel(rt, rt.bare_exception(vm::known::INTERRUPTED_EXCEPTION)).await;
            }
        }
        if let Some(event_loop) = event_loop {
            event_loop.leave(rt, false).await?;
        }
        outcome.and(self.outcome())
    }

    pub(super) fn wake_thread(&self, rt: Rt) {
        self.give();
        if !self.thread.get().is(rt.thread()) {
            rt.nudge(self.thread.get());
        }
    }
}

pub const NATIVES: &[NativeEntry] = &[
    ("launchIn", |vm, args| build(vm, args, "launch", [known::STANDALONE_COROUTINE, known::LAZY_STANDALONE_COROUTINE])),
    ("launchScript", |vm, args| build(vm, args, "script", [known::STANDALONE_COROUTINE; 2])),
    ("asyncIn", |vm, args| build(vm, args, "async", [known::DEFERRED_COROUTINE, known::LAZY_DEFERRED_COROUTINE])),
    ("runBlocking", locked!(|rt, context, block| run_blocking(rt, context, block).await)),
    (
        "AbstractCoroutine.init",
        locked!(|rt, coroutine, context, attach, active| {
            let coroutine = rt.expect::<Job>(coroutine)?;
            coroutine.phase.set(if active.as_bool() { Phase::Active } else { Phase::New });
            coroutine.init(rt, context, attach.as_bool()).await.map(Value::from)
        }),
    ),
    (
        "AbstractCoroutine.begin",
        locked!(|rt, coroutine, builder, start, receiver, block| {
            let builder = String::from_utf16_lossy(rt.text(builder)?);
            rt.expect::<Job>(coroutine)?.begin(rt, &builder, start_mode(start), Block::new(block, receiver)).await
        }),
    ),
];
