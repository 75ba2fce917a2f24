//! The natives of `java.lang.Thread`.

use super::monitors;
use super::wait::Wait;
use crate::threads::{Parking, ThreadState};
use crate::trace::{Party, Slip, Target, What};
use crate::vm::footprint::{Access, Parts};
use crate::vm::{Args, JavaThread, NativeEntry, Outcome, Ref, Rt, Value, Vm, known};

const SLEEPING: Parking = Parking::Blocked("Thread.sleep");
/// What `yield` costs, so that a loop around it lets virtual time pass.
const YIELD_TICKS: usize = 100;

/// `Thread.State`.
enum State {
    New,
    Runnable,
    Blocked,
    Waiting,
    TimedWaiting,
    Terminated,
}

fn state(rt: Rt, thread: Ref<JavaThread>) -> State {
    thread.touch(JavaThread::SLEEP, Access::Read);
    match rt.thread_state(thread) {
        None => State::New,
        Some(ThreadState::Runnable) => State::Runnable,
        Some(ThreadState::Ended) => State::Terminated,
        Some(ThreadState::Parked { why, until }) => match why {
            monitors::ENTERING => State::Blocked,
            monitors::WAITING if monitors::is_in_line(rt, thread.into()) => State::Blocked,
            // A thread in `runBlocking` parks for the longest time there is.
            SLEEPING | Parking::InRunBlocking => State::TimedWaiting,
            _ if until.is_some() => State::TimedWaiting,
            _ => State::Waiting,
        },
    }
}

fn is_alive(rt: Rt, thread: &JavaThread) -> bool {
    rt.thread_state(thread).is_some_and(|state| state != ThreadState::Ended)
}

fn this(vm: Vm, args: Args) -> Outcome<Ref<JavaThread>> {
    vm.expect(args.get(0))
}

fn touched(vm: Vm, args: Args, parts: Parts, access: Access) -> Outcome<Ref<JavaThread>> {
    this(vm, args).inspect(|thread| thread.touch(parts, access))
}

fn give_way(vm: Vm) -> Outcome {
    vm.burn(YIELD_TICKS);
    vm.shorten_slice(0);
    Ok(Value::UNIT)
}

fn sleep(vm: Vm, args: Args) -> Outcome {
    vm.trace_call("Thread.sleep");
    let (wait, rt) = (Wait::new(vm, SLEEPING, args.get(1).as_long(), true), vm.lock());
    rt.frame(async move {
        match wait.park_until(rt, || false).await {
            Ok(_) => give_way(vm),
            Err(_) => Err(vm.exception(known::INTERRUPTED_EXCEPTION, "sleep interrupted")),
        }
    })
    .tail()
}

fn await_end(vm: Vm, args: Args) -> Outcome {
    let [_, call, nanos, interruptible] = args.take();
    let (thread, wait, rt) = (this(vm, args)?, Wait::named(vm, call, nanos, interruptible.as_bool())?, vm.lock());
    if !is_alive(rt, thread) {
        return Ok(Value::UNIT);
    }
    rt.unpark_at_end_of(thread);
    let has_ended = move || {
        let running = thread.id().filter(|_| is_alive(rt, thread));
        let waiter = Party::Thread(rt.thread_id());
        running.inspect(|&id| rt.trace(|| What::Slip(Slip::Awaits { waiter, target: Target::Thread(id) }))).is_none()
    };
    rt.frame(async move { wait.park_until(rt, has_ended).await.map(|_| Value::UNIT) }).tail()
}

pub const NATIVES: &[NativeEntry] = &[
    ("Thread.currentThread", |vm, _| Ok(vm.thread().into())),
    ("Thread.getName", |vm, args| Ok(touched(vm, args, JavaThread::NAME, Access::Read)?.name.load())),
    ("Thread.setName", |vm, args| {
        if args.get(1).is_null() {
            return Err(vm.exception(known::NULL_POINTER_EXCEPTION, "name cannot be null"));
        }
        touched(vm, args, JavaThread::NAME, Access::Write)?.name.store(args.get(1));
        Ok(Value::UNIT)
    }),
    ("Thread.isDaemon", |vm, args| Ok(this(vm, args)?.daemon.get().into())),
    ("Thread.markDaemon", |vm, args| {
        this(vm, args).map(|thread| thread.daemon.set(args.get(1).as_bool())).map(Value::from)
    }),
    ("Thread.locals", |vm, args| Ok(this(vm, args)?.locals.get())),
    ("Thread.locals=", |vm, args| this(vm, args).map(|thread| thread.locals.set(args.get(1))).map(Value::from)),
    ("Thread.isMain", |vm, args| Ok((this(vm, args)?.id() == Some(0)).into())),
    ("Thread.begin", |vm, args| {
        let (thread, rt) = (this(vm, args)?, vm.lock());
        if thread.id().is_some() { Ok(Value::FALSE) } else { rt.start_thread(thread).map(|()| Value::TRUE) }
    }),
    ("Thread.isAlive", |vm, args| Ok(is_alive(vm.lock(), this(vm, args)?).into())),
    ("Thread.hasEnded", |vm, args| Ok((vm.lock().thread_state(this(vm, args)?) == Some(ThreadState::Ended)).into())),
    ("Thread.stateOrdinal", |vm, args| Ok(Value::int(state(vm.lock(), this(vm, args)?) as i32))),
    ("Thread.allAlive", |vm, _| Ok(vm.array_of(&vm.lock().live_threads()).into())),
    ("Thread.interrupt", |vm, args| this(vm, args).map(|thread| vm.lock().interrupt(thread)).map(Value::from)),
    ("Thread.isInterrupted", |vm, args| {
        Ok(touched(vm, args, JavaThread::INTERRUPT, Access::Read)?.interrupted.load().into())
    }),
    ("Thread.interrupted", |vm, _| {
        vm.thread().touch(JavaThread::INTERRUPT, Access::Read);
        Ok((vm.thread().interrupted.load() && vm.lock().take_interrupt()).into())
    }),
    ("Thread.yield", |vm, _| give_way(vm)),
    ("Thread.sleepFor", sleep),
    ("Thread.awaitEnd", await_end),
    ("startShutdownHooks", |vm, _| Ok(vm.array_of(&vm.lock().start_shutdown_hooks()).into())),
    ("setShutdownHook", |vm, args| {
        let (hook, mut hooks) = (this(vm, args)?, vm.lock().shutdown_hooks());
        let removed = hooks.extract_if(.., |other| other.is(hook)).count();
        hooks.extend(args.get(1).as_bool().then_some(hook));
        Ok((removed > 0).into())
    }),
];
