//! `delay` and timeouts: finding who keeps the timer, and setting it.

use super::timer_queue::SteeredTask;
use super::{DelayedTask, EventLoop, HandlerContext, LimitedDispatcher};
use crate::coroutines::cancellable::CancellableContinuation;
use crate::coroutines::{context, known, locked};
use crate::trace::{Nanos, Wait};
use crate::vm::{self, NativeEntry, Outcome, Ref, Rt, Value, Vm};

/// Anything longer never ends.
const LONGEST_DELAY: Nanos = i64::MAX as Nanos / 2;

/// `context.delay`.
#[derive(Clone, Copy)]
pub struct Timers {
    /// The `Delay`.
    keeper: Value,
    /// None where Kotlin code implements it.
    event_loop: Option<Ref<EventLoop>>,
}

pub(super) fn deadline(vm: Vm, millis: Value) -> Option<Nanos> {
    let nanos = (millis.as_long().max(0) as Nanos).saturating_mul(1_000_000);
    (nanos < LONGEST_DELAY).then(|| vm.now().saturating_add(nanos))
}

impl Timers {
    pub fn of(vm: Vm, context: Value) -> Timers {
        let mut keeper = context::interceptor(vm, context).unwrap_or_default();
        while let Some(limited) = vm.cast::<LimitedDispatcher>(keeper) {
            keeper = limited.target.get().into();
        }
        if !vm.is(keeper, known::DELAY) {
            keeper = vm.singleton(known::DEFAULT_EXECUTOR);
        }
        let event_loop = vm.cast(keeper).or_else(|| Some(vm.cast::<HandlerContext>(keeper)?.queue.get()));
        Timers { keeper, event_loop }
    }

    /// Gives a `DisposableHandle`.
    pub async fn invoke_on_timeout(self, rt: Rt, millis: Value, block: Value, context: Value) -> Outcome {
        // `runBlocking` leaves timeouts to another thread, so they also stop code that keeps its own thread busy.
        let is_blocking_loop = self.keeper.class() == Some(known::BLOCKING_EVENT_LOOP);
        let event_loop = if is_blocking_loop { Some(EventLoop::default_executor(*rt)) } else { self.event_loop };
        match (event_loop, deadline(*rt, millis)) {
            (Some(event_loop), Some(due)) => Ok(set_timer(rt, event_loop, due, block, None)?.into()),
            (Some(_), None) => Ok(rt.singleton(known::NON_DISPOSABLE_HANDLE)),
            (None, _) => rt.call(known::INVOKE_ON_TIMEOUT, [self.keeper, millis, block, context]).await,
        }
    }

    async fn schedule_resume(
        self,
        rt: Rt,
        millis: Value,
        due: Option<Nanos>,
        waiter: Ref<CancellableContinuation>,
    ) -> Outcome {
        let _calls = rt.calls(move |log| log.method(self.keeper, "scheduleResumeAfterDelay", &[millis]));
        match (self.event_loop, due) {
            (Some(event_loop), Some(due)) if waiter.is_active() => {
                waiter.set_cancel_handler(set_timer(rt, event_loop, due, waiter.into(), Some(self.keeper))?);
            }
            (None, _) if millis.as_long() < i64::MAX => {
                rt.call(known::SCHEDULE_RESUME, [self.keeper, millis, waiter.into()]).await?;
            }
            _ => {}
        }
        Ok(Value::UNIT)
    }
}

pub(super) fn set_timer(
    rt: Rt,
    event_loop: Ref<EventLoop>,
    due: Nanos,
    action: Value,
    in_place: Option<Value>,
) -> Outcome<Ref<DelayedTask>> {
    let timer: Ref<DelayedTask> = if rt.is_steered() { rt.create::<SteeredTask>() } else { rt.create::<DelayedTask>() };
    timer.due.set(due);
    timer.action.set(action);
    timer.in_place.set(in_place);
    event_loop.schedule(rt, timer).map(|()| timer)
}

async fn delay(rt: Rt, millis: Value, caller: Value) -> Outcome {
    let _calls = rt.calls(move |log| log.enter("delay", &[millis]));
    let waiter = CancellableContinuation::new(rt, caller, None).await?;
    let (timers, due) = (Timers::of(*rt, waiter.context.get()), deadline(*rt, millis));
    timers.schedule_resume(rt, millis, due, waiter).await?;
    waiter.result(rt, || match due {
        Some(until) => {
            Wait::Timer { millis: millis.as_long() as u64, until, keeper: Some(rt.dispatcher_id(timers.keeper)) }
        }
        None => Wait::Cancellation,
    })
}

pub const NATIVES: &[NativeEntry] = &[
    ("delay", |vm, args| match args.take() {
        [millis, _] if millis.as_long() <= 0 => Ok(Value::UNIT),
        [millis, caller] => vm.lock().frame(delay(vm.lock(), millis, caller)).tail(),
    }),
    (
        "Delay.scheduleResumeAfterDelay",
        locked!(|rt, keeper, millis, waiter| {
            Timers::of(*rt, keeper).schedule_resume(rt, millis, deadline(*rt, millis), rt.expect(waiter)?).await
        }),
    ),
    (
        "Delay.invokeOnTimeout",
        locked!(|rt, keeper, millis, block, context| Timers::of(*rt, keeper)
            .invoke_on_timeout(rt, millis, block, context)
            .await),
    ),
    ("DelayedTask.run", |vm, args| {
        let (rt, timer) = (vm.lock(), vm.expect::<DelayedTask>(args.get(0))?);
        timer.lineage(vm).inspect(|&lineage| lineage.note_run());
        match (timer.action.get(), timer.in_place.get()) {
            (waiter, Some(keeper)) => rt
                .expect::<CancellableContinuation>(waiter)?
                .resume_with(rt, Ok(Value::UNIT), None, Some(keeper))
                .tail(),
            (block, None) => rt.call(vm::known::RUN, [block]).tail(),
        }
    }),
    ("DelayedTask.dispose", |vm, args| {
        vm.expect::<DelayedTask>(args.get(0))?.dispose(*vm.lock());
        Ok(Value::UNIT)
    }),
];
