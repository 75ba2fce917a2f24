//! The one reentrant lock, behind monitors, `ReentrantLock` and the library's own critical sections.
//!
//! Taking and leaving it need no runtime lock unless a thread waits. No wake-up is lost, because a thread joins the
//! line before its last try for `owner`, and the holder clears `owner` before it looks at the line.

use super::chain::{Chain, Link};
use super::known;
use super::wait::{Wait, interrupted, parking};
use crate::trace::{Nanos, Party, Slip, Target, What};
use crate::vm::{Args, JavaThread, NativeEntry, Outcome, Ref, Rt, Value, Vm};
use crate::{record, word_enum};

const MOST_PARKINGS: u32 = 16;

word_enum! {
    pub enum Manner {
        /// The library's own. Its sections are short, so a thread blocks only behind snippet code that takes long.
        #[expect(dead_code, reason = "a new guard's field holds it")]
        Quiet,
        /// A thread that finds it free takes it, whoever waits.
        Barging,
        Fair,
        /// As `Barging`, in HotSpot's order: new threads pile up apart, and become the line when that is empty.
        Monitor,
    }
}

record! {
    /// Its chain is the line of waiting threads, of which only the first may take it.
    pub struct Guard(known::GUARD): Chain {
        owner: Value,
        holds: i32,
        pub manner: Manner,
        pile: Option<Ref<Chain>>,
        /// Whether it is fair for once. With no jitter in virtual time, the first in line could wake too late for ever.
        is_owed: bool,
        /// For the trace: the line at which its owner took it, and its number once a thread has waited for it.
        taken_at: u32,
        traced_as: u32,
    }
}

impl Manner {
    /// How long a thread keeps trying before it parks.
    fn patience(self) -> Nanos {
        match self {
            Manner::Quiet => 20_000_000,
            Manner::Barging | Manner::Monitor => 5_000,
            Manner::Fair => 0,
        }
    }
}

impl Guard {
    pub fn is_held(&self, vm: Vm) -> bool {
        self.owner.get() == vm.thread().into()
    }

    pub fn keeps_waiting(&self, thread: Value) -> bool {
        self.find(thread).or_else(|| self.pile.get()?.find(thread)).is_some()
    }

    fn barge(&self, vm: Vm) -> bool {
        vm.release();
        self.touch_to_write();
        let taken = self.is_held(vm) || self.owner.compare_and_set(Value::NULL, vm.thread().into());
        if taken && self.holds.add(1) == 1 && vm.tracing() && !matches!(self.manner.get(), Manner::Quiet) {
            self.taken_at.set(vm.line());
            if vm.is_steered() {
                vm.lock().record_taking();
            }
        }
        taken
    }

    fn trace_holder(&self, rt: Rt) {
        let holder = rt.cast::<JavaThread>(self.owner.load()).and_then(JavaThread::id).map(Party::Thread);
        self.traced_as.set(rt.recorder().number_lock(self.traced_as.get()));
        rt.record(self.taken_at.get(), What::Slip(Slip::Holds { lock: self.traced_as.get(), holder }));
    }

    fn trace_waiter(&self, rt: Rt, link: &Link, is_own: bool) {
        let waiter = || rt.cast::<JavaThread>(link.value.get()).and_then(JavaThread::id).map(Party::Thread);
        if let Some(waiter) = rt.tracing().then(waiter).flatten() {
            self.trace_holder(rt);
            let name = is_own.then(|| rt.traced_lock_name()).flatten();
            rt.trace(|| What::Slip(Slip::Awaits { waiter, target: Target::Lock { lock: self.traced_as.get(), name } }));
        }
    }

    /// For a thread that is not in line.
    pub fn try_enter(&self, vm: Vm) -> bool {
        self.touch_to_read();
        let is_fair = self.manner.get() == Manner::Fair || self.is_owed.get();
        (!is_fair || self.size.load() == 0 || self.is_held(vm)) && self.barge(vm)
    }

    fn line_up(&'static self, rt: Rt, link: Ref<Link>) {
        match self.manner.get() {
            Manner::Monitor => Chain::within(rt, &self.pile).push(link, true),
            _ => self.push(link, false),
        }
    }

    /// False where the time ran out.
    pub async fn enter(&'static self, rt: Rt, wait: Wait) -> Outcome<bool> {
        self.enter_as(rt, Link::of_current_thread(rt), wait).await
    }

    async fn enter_as(&'static self, rt: Rt, link: Ref<Link>, wait: Wait) -> Outcome<bool> {
        let mut trying_since = rt.now();
        let (mut pause, mut parkings) = (16, 0);
        let entered = loop {
            self.touch_to_read();
            let in_line = link.chain.get().is_some();
            if if in_line { link.leads(self) && self.barge(*rt) } else { self.try_enter(*rt) } {
                link.leave();
                self.is_owed.set(false);
                if rt.tracing() && (self.size.get() > 0 || self.pile.get().is_some_and(|pile| pile.size.get() > 0)) {
                    self.trace_holder(rt);
                }
                return Ok(true);
            }
            match wait.goes_on(rt) {
                Ok(true) => {}
                ending => break ending,
            }
            let is_patient = !rt.is_steered() && rt.now() - trying_since < self.manner.get().patience();
            if (!in_line || link.leads(self)) && is_patient {
                pause = (pause * 2).min(2_000);
                rt.burn(pause);
                rt.shorten_slice(0);
                rt.breathe().await;
            } else if in_line {
                parkings += 1;
                self.is_owed.set(self.is_owed.get() || parkings > MOST_PARKINGS && !rt.is_steered());
                self.trace_waiter(rt, link, true);
                rt.park(wait.why, wait.until).await;
                (trying_since, pause) = (rt.now(), 16);
            } else {
                self.line_up(rt, link);
            }
        };
        link.leave();
        self.wake_first(rt);
        entered
    }

    /// The caller holds it. A monitor's caller also holds the runtime lock.
    pub fn exit(&'static self, vm: Vm) {
        vm.release();
        self.touch_to_write();
        if self.holds.add(-1) == 0 {
            self.owner.store(Value::NULL);
            if self.size.load() > 0 || self.pile.get().is_some() {
                self.wake_first(vm.lock());
            }
        }
    }

    fn wake_first(&'static self, rt: Rt) {
        if !self.owner.load().is_null() {
            return;
        }
        if let Some(pile) = self.pile.get().filter(|_| self.size.get() == 0) {
            while let Some(link) = pile.first.get() {
                self.push(link, false);
            }
        }
        self.first.get().inspect(|link| link.unpark(rt));
    }

    /// Lets go, waits among `condition`, and takes the guard back. False where the time ran out before a signal.
    pub async fn await_signal(&'static self, rt: Rt, condition: Ref<Chain>, wait: Wait) -> Outcome<bool> {
        if wait.interruptible && rt.take_interrupt() {
            return Err(interrupted(*rt));
        }
        let link = Link::of_current_thread(rt);
        condition.push(link, false);
        let holds = self.holds.replace(1);
        self.exit(*rt);
        let signalled = wait.park_until(rt, move || !link.is_in(condition)).await;
        if link.is_in(condition) {
            link.leave();
        }
        self.enter_as(rt, link, Wait::endless(wait.why)).await?;
        self.holds.set(holds);
        signalled
    }

    /// Moves so many threads from `condition` to the line. They wake when their turn comes.
    pub fn signal(&'static self, rt: Rt, condition: &Chain, count: i32) {
        for _ in 0..count {
            let Some(link) = condition.first.get() else { return };
            self.trace_waiter(rt, link, false);
            if self.size.get() == 0 { self.push(link, false) } else { self.line_up(rt, link) }
        }
    }
}

fn held(vm: Vm, guard: Value) -> Outcome<Ref<Guard>> {
    let guard = vm.expect::<Guard>(guard)?;
    if guard.is_held(vm) { Ok(guard) } else { Err(vm.bare_exception(known::ILLEGAL_MONITOR_STATE_EXCEPTION)) }
}

fn signal(vm: Vm, args: Args, count: i32) -> Outcome {
    let (guard, condition) = (held(vm, args.get(0))?, vm.read::<Chain>(args.get(1))?);
    if condition.size.load() > 0 {
        guard.signal(vm.lock(), condition, count);
    }
    Ok(Value::UNIT)
}

pub const NATIVES: &[NativeEntry] = &[
    ("runTime", |vm, _| Ok(vm.long(vm.now() as i64))),
    ("Waiters.waiting", |vm, args| Ok(vm.read::<Chain>(args.get(0))?.size.load().into())),
    ("Waiters.includes", |vm, args| Ok(vm.lock().expect::<Chain>(args.get(0))?.find(args.get(1)).is_some().into())),
    ("Guard.owner", |vm, args| Ok(vm.read::<Guard>(args.get(0))?.owner.load())),
    ("Guard.holds", |vm, args| {
        let guard = vm.expect::<Guard>(args.get(0))?;
        Ok(Value::int(if guard.is_held(vm) { guard.holds.get() } else { 0 }))
    }),
    ("Guard.expose", |vm, args| {
        let manner = if args.get(1).as_bool() { Manner::Fair } else { Manner::Barging };
        vm.expect::<Guard>(args.get(0)).map(|guard| guard.manner.set(manner)).map(Value::from)
    }),
    ("Guard.tryEnter", |vm, args| Ok(vm.expect::<Guard>(args.get(0))?.barge(vm).into())),
    ("Guard.enter", |vm, args| {
        let guard = vm.expect::<Guard>(args.get(0))?;
        if guard.try_enter(vm) {
            return Ok(Value::UNIT);
        }
        let (wait, rt) = (Wait::endless(parking(vm, args.get(1))?), vm.lock());
        rt.frame(async move { guard.enter(rt, wait).await.map(|_| Value::UNIT) }).tail()
    }),
    ("Guard.enterWithin", |vm, args| {
        let [guard, call, nanos] = args.take();
        let (guard, wait, rt) = (vm.expect::<Guard>(guard)?, Wait::named(vm, call, nanos, true)?, vm.lock());
        if rt.take_interrupt() {
            return Err(interrupted(vm));
        }
        rt.frame(async move { guard.enter(rt, wait).await.map(Value::from) }).tail()
    }),
    ("Guard.exit", |vm, args| held(vm, args.get(0)).map(|guard| guard.exit(vm)).map(Value::from)),
    ("Guard.awaitSignal", |vm, args| {
        let [guard, condition, call, nanos, interruptible] = args.take();
        let (guard, condition) = (held(vm, guard)?, vm.expect::<Chain>(condition)?);
        let (wait, rt) = (Wait::named(vm, call, nanos, interruptible.as_bool())?, vm.lock());
        rt.frame(async move {
            let least = if guard.await_signal(rt, condition, wait).await? { 1 } else { i64::MIN };
            Ok(vm.long(wait.nanos_left(vm).max(least)))
        })
        .tail()
    }),
    ("Guard.signal", |vm, args| signal(vm, args, 1)),
    ("Guard.signalAll", |vm, args| signal(vm, args, i32::MAX)),
];
