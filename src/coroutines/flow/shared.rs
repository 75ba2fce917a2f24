//! The state of a `MutableSharedFlow`.
//!
//! Values are numbered in order of emission. The buffer keeps those from `replay_start` or `slowest`, whichever is
//! earlier, up to `end`. Emitters that find it full queue behind it. With no capacity at all, subscribers take
//! value number `end` from the first emitter's hands, and it goes on once all of them have. Should that emitter
//! be cancelled, its number is still used up, and passing it releases the next emitter with its value unseen: the real
//! library loses that value too.

use super::subscribers::{Subscriber, Subscribers, Wakeups};
use crate::coroutines::cancellable::CancellableContinuation;
use crate::coroutines::channels::Overflow;
use crate::coroutines::{Deque, known, locked, traffic};
use crate::record;
use crate::trace::{Change, ConduitKind, Wait};
use crate::vm::{NativeEntry, Outcome, Ref, Rt, Value, Vm};

record! {
    pub struct SharedBuffer(known::SHARED_BUFFER): Subscribers {
        replay: u32,
        /// `replay` and the extra capacity.
        capacity: u32,
        overflow: Overflow,
        values: Ref<Deque>,
        end: u64,
        replay_start: u64,
        /// The least `next` of any subscriber; `end` if there is none.
        slowest: u64,
        /// Each emitter's continuation, then its value.
        emitters: Ref<Deque>,
    }
}

impl SharedBuffer {
    fn init(&self, vm: Vm, replay: u32, capacity: u32, overflow: Overflow) {
        self.replay.set(replay);
        self.capacity.set(capacity);
        self.overflow.set(overflow);
        self.values.set(vm.create());
        self.emitters.set(vm.create());
    }

    /// For `subscriptionCount`, which unlike other state flows skips no value.
    pub(super) fn of_counts(vm: Vm, count: i32) -> Ref<SharedBuffer> {
        let buffer = vm.create::<SharedBuffer>();
        buffer.init(vm, 1, u32::MAX, Overflow::DropOldest);
        buffer.append(vm, count.into());
        buffer
    }

    #[inline]
    fn trace(&self, vm: Vm, change: Change, value: Option<Value>) {
        self.trace_holding(vm, change, value, self.values.get().len());
    }

    pub(super) fn latest(&self) -> Value {
        self.value_at(self.end.get() - 1)
    }

    fn value_at(&self, number: u64) -> Value {
        let values = self.values.get();
        values.slot(values.len() - (self.end.get() - number) as usize).get()
    }

    fn is_rendezvous(&self) -> bool {
        self.capacity.get() == 0
    }

    fn is_full(&self) -> bool {
        self.count.get() > 0 && self.end.get() >= self.slowest.get() + u64::from(self.capacity.get())
    }

    fn append(&self, vm: Vm, value: Value) {
        self.values.get().push_back(vm, value);
        let end = self.end.get() + 1;
        self.end.set(end);
        self.replay_start.set(self.replay_start.get().max(end.saturating_sub(self.replay.get().into())));
        let oldest = if self.count.get() == 0 { end } else { end.saturating_sub(self.capacity.get().into()) };
        if self.slowest.get() < oldest {
            self.slowest.set(oldest);
            self.subscribers(vm).for_each(|subscriber| subscriber.next.set(subscriber.next.get().max(oldest)));
        }
        self.drop_unneeded();
    }

    fn drop_unneeded(&self) {
        let needed = self.end.get() - self.replay_start.get().min(self.slowest.get());
        while self.values.get().len() as u64 > needed {
            self.values.get().pop_front();
        }
    }

    /// One more than the last number that a subscriber may take.
    fn limit(&self) -> u64 {
        let on_offer = self.is_rendezvous() && self.queued() > 0 && self.slowest.get() == self.end.get();
        self.end.get() + u64::from(on_offer)
    }

    fn has_value_for(&self, subscriber: &Subscriber) -> bool {
        subscriber.next.get() < self.limit()
    }

    /// Adds the subscribers that wait although they have a value.
    fn with_subscribers(&self, vm: Vm, mut wakeups: Wakeups) -> Wakeups {
        for subscriber in self.subscribers(vm).filter(|subscriber| self.has_value_for(subscriber)) {
            subscriber.waiter.take().inspect(|waiter| wakeups.push(vm, waiter));
        }
        wakeups
    }

    /// False where the emitter would have to wait.
    fn offer(&self, vm: Vm, value: Value) -> bool {
        match (self.is_full(), self.overflow.get()) {
            (true, Overflow::Suspend) => return false,
            (true, Overflow::DropLatest) => self.trace(vm, Change::Dropped, Some(value)),
            _ => {
                self.append(vm, value);
                self.trace(vm, Change::Buffered, Some(value));
            }
        }
        true
    }

    pub(super) async fn try_emit(&self, rt: Rt, value: Value) -> Outcome<bool> {
        let has_room = move || Value::from(!self.is_full() || self.overflow.get() != Overflow::Suspend);
        let _calls =
            rt.calls(move |log| log.enter("SharedFlowImpl.tryEmit", &[value]).answer("tryEmitLocked", &[], has_room()));
        let taken = self.offer(*rt, value);
        if taken {
            self.with_subscribers(*rt, Wakeups::default()).resume(rt).await?;
        }
        Ok(taken)
    }

    async fn emit(&self, rt: Rt, value: Value, caller: Value) -> Outcome {
        let calls = rt.calls(move |log| log.enter("SharedFlowImpl.emit", &[value]));
        if self.try_emit(rt, value).await? {
            return Ok(Value::UNIT);
        }
        calls.extend(rt, move |log| log.enter("emitSuspend", &[value]));
        let (emitter, mut wakeups) = (CancellableContinuation::new(rt, caller, None).await?, Wakeups::default());
        if self.offer(*rt, value) {
            wakeups.push(*rt, emitter);
        } else {
            self.emitters.get().push_back(*rt, emitter);
            self.emitters.get().push_back(*rt, value);
            if self.is_rendezvous() {
                self.trace(*rt, Change::Handed, Some(value));
            }
        }
        let wakeups = self.with_subscribers(*rt, wakeups);
        emitter.invoke_on_cancellation(rt, self.into()).await?;
        wakeups.resume(rt).await?;
        emitter.result(rt, || Wait::Flow)
    }

    /// The emitter at this position in the queue, unless it is cancelled.
    fn emitter(&self, vm: Vm, position: usize) -> Option<Ref<CancellableContinuation>> {
        vm.cast::<CancellableContinuation>(self.emitters.get().slot(2 * position).get()).filter(|it| it.is_active())
    }

    fn queued(&self) -> usize {
        self.emitters.get().len() / 2
    }

    /// From the back. A lone one without a buffer keeps its place, as some subscribers may have taken its value.
    fn forget_cancelled_emitters(&self, vm: Vm) {
        let is_kept = self.is_rendezvous() && self.queued() == 1;
        while !is_kept && self.queued() > 0 && self.emitter(vm, self.queued() - 1).is_none() {
            self.emitters.get().pop_back();
            self.emitters.get().pop_back();
        }
    }

    /// Takes the first emitter out of the queue, and gives its value.
    fn dequeue(&self) -> Value {
        self.emitters.get().pop_front().and(self.emitters.get().pop_front()).unwrap_or_default()
    }

    /// Moves values from the queue to the buffer, while there is room.
    fn admit_emitters(&self, vm: Vm, wakeups: &mut Wakeups) {
        while self.queued() > 0 && !self.is_full() {
            if let (Some(emitter), value) = (self.emitter(vm, 0), self.dequeue()) {
                wakeups.push(vm, emitter);
                self.append(vm, value);
                self.trace(vm, Change::Admitted, Some(value));
            }
        }
    }

    /// Without a buffer: releases an emitter if all subscribers are past the one on offer.
    fn end_offer(&self, vm: Vm, wakeups: &mut Wakeups) {
        let use_up_number = || {
            self.dequeue();
            self.end.set(self.end.get() + 1);
            self.replay_start.set(self.end.get());
        };
        if self.slowest.get() > self.end.get() {
            let first_active = (0..self.queued()).find_map(|position| Some((position, self.emitter(vm, position)?)));
            if let Some((position, emitter)) = first_active {
                self.emitters.get().slot(2 * position).set(Value::NULL);
                wakeups.push(vm, emitter);
            }
            use_up_number();
        }
        if self.queued() > 0 && self.emitter(vm, 0).is_none() {
            use_up_number();
        }
    }

    /// After a subscriber has moved on from value number `from`, or left there.
    async fn advance(&self, rt: Rt, from: u64) -> Outcome<()> {
        if from > self.slowest.get() {
            return Ok(());
        }
        let mut slowest = if self.count.get() == 0 { self.end.get() } else { self.limit() };
        for subscriber in self.subscribers(*rt) {
            slowest = slowest.min(subscriber.next.get());
            if slowest == from {
                return Ok(());
            }
        }
        self.slowest.set(slowest);
        let mut wakeups = Wakeups::default();
        if self.is_rendezvous() && self.count.get() > 0 {
            self.end_offer(*rt, &mut wakeups);
        } else {
            self.admit_emitters(*rt, &mut wakeups);
        }
        self.forget_cancelled_emitters(*rt);
        self.drop_unneeded();
        self.trace(*rt, Change::Settled, None);
        if wakeups.is_empty() { Ok(()) } else { self.with_subscribers(*rt, wakeups).resume(rt).await }
    }

    /// None where it has no value yet, or has only stepped over a cancelled one.
    async fn take(&self, rt: Rt, subscriber: &Subscriber) -> Outcome<Option<Value>> {
        if !self.has_value_for(subscriber) {
            return Ok(None);
        }
        let number = subscriber.next.replace(subscriber.next.get() + 1);
        let value = match self.is_rendezvous() {
            false => Some(self.value_at(number)),
            true if number < self.end.get() => None,
            true => self.emitter(*rt, 0).map(|_| self.emitters.get().slot(1).get()),
        };
        let _calls = rt.calls(|log| log.enter("SharedFlowImpl.tryTakeValue", &[]));
        self.advance(rt, number).await?;
        Ok(value)
    }
}

/// A native whose receiver is a `SharedBuffer`, run as a frame under the lock.
macro_rules! method {
    ($name:literal, |$rt:ident, $buffer:ident $(, $arg:ident)*| $body:expr) => {
        (concat!("SharedBuffer.", $name), locked!(|$rt, this $(, $arg)*| {
            let $buffer = $rt.expect::<SharedBuffer>(this)?;
            $buffer.touch_to_write();
            $body
        }))
    };
}

pub const NATIVES: &[NativeEntry] = &[
    ("SharedBuffer.<init>", |vm, args| {
        let [replay, capacity] = [1, 2].map(|index| args.get(index).as_int() as u32);
        let buffer = vm.expect::<SharedBuffer>(args.get(0))?;
        buffer.init(vm, replay, capacity, Overflow::of_ordinal(args.get(3)));
        buffer.traced_as.set(traffic::open(vm, ConduitKind::SharedFlow, capacity));
        Ok(Value::UNIT)
    }),
    method!("counts", |rt, buffer| Ok(buffer.counts(*rt).into())),
    method!("tryEmit", |rt, buffer, value| buffer.try_emit(rt, value).await.map(Value::from)),
    method!("emit", |rt, buffer, value, caller| buffer.emit(rt, value, caller).await),
    method!("dispose", |rt, buffer| {
        buffer.forget_cancelled_emitters(*rt);
        Ok(Value::UNIT)
    }),
    method!("replayed", |rt, buffer| {
        let values: Vec<Value> = (buffer.replay_start.get()..buffer.end.get()).map(|it| buffer.value_at(it)).collect();
        rt.burn(values.len() / 8);
        Ok(rt.array_of(&values).into())
    }),
    method!("resetReplay", |rt, buffer| {
        buffer.replay_start.set(buffer.end.get());
        buffer.drop_unneeded();
        buffer.trace(*rt, Change::Settled, None);
        Ok(Value::UNIT)
    }),
    method!("subscribe", |rt, buffer| {
        let subscriber = buffer.add(*rt);
        subscriber.next.set(buffer.replay_start.get());
        buffer.slowest.set(buffer.slowest.get().min(subscriber.next.get()));
        buffer.trace(*rt, Change::Settled, None);
        buffer.publish_count(rt, subscriber.into()).await
    }),
    method!("unsubscribe", |rt, buffer, subscriber| {
        let subscriber = rt.expect::<Subscriber>(subscriber)?;
        buffer.remove(subscriber);
        buffer.trace(*rt, Change::Settled, None);
        buffer.advance(rt, subscriber.next.get()).await?;
        buffer.publish_count(rt, Value::UNIT).await
    }),
    method!("take", |rt, buffer, subscriber| Ok(buffer.take(rt, rt.expect(subscriber)?).await?.unwrap_or(subscriber))),
    method!("awaitValue", |rt, buffer, subscriber, caller| {
        let subscriber = rt.expect::<Subscriber>(subscriber)?;
        subscriber.wait(rt, "SharedFlowImpl.awaitValue", caller, || buffer.has_value_for(subscriber)).await
    }),
];
