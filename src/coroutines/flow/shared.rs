//! The state of a `MutableSharedFlow`.
//!
//! Values are numbered in order of emission. The buffer keeps those from `replay_start` or `slowest`, whichever is
//! earlier, up to `end`. Emitters that find it full queue behind it. With no capacity at all, subscribers take
//! value number `end` from the first emitter's hands, and it goes on once all of them have.

use super::subscribers::{Subscriber, Subscribers, Wakeups};
use crate::coroutines::cancellable::CancellableContinuation;
use crate::coroutines::{Deque, known, locked};
use crate::trace::Wait;
use crate::vm::{NativeEntry, Outcome, Ref, Rt, Value, Vm};
use crate::{record, word_enum};

word_enum! {
    /// `BufferOverflow`.
    enum Overflow { Suspend, DropOldest, DropLatest }
}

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

    fn has_value_for(&self, subscriber: &Subscriber) -> bool {
        let on_offer = self.is_rendezvous() && !self.emitters.get().is_empty();
        subscriber.next.get() < self.end.get() + u64::from(on_offer)
    }

    async fn wake(&self, rt: Rt, mut wakeups: Wakeups) -> Outcome<()> {
        for subscriber in self.subscribers(*rt).filter(|subscriber| self.has_value_for(subscriber)) {
            subscriber.waiter.take().inspect(|waiter| wakeups.push(*rt, waiter));
        }
        wakeups.resume(rt).await
    }

    /// False where the emitter would have to wait. `wake` must follow.
    fn offer(&self, vm: Vm, value: Value) -> bool {
        match (self.is_full(), self.overflow.get()) {
            (true, Overflow::Suspend) => return false,
            (true, Overflow::DropLatest) => {}
            _ => self.append(vm, value),
        }
        true
    }

    pub(super) async fn try_emit(&self, rt: Rt, value: Value) -> Outcome<bool> {
        let taken = self.offer(*rt, value);
        if taken {
            self.wake(rt, Wakeups::default()).await?;
        }
        Ok(taken)
    }

    async fn emit(&self, rt: Rt, value: Value, caller: Value) -> Outcome {
        if self.try_emit(rt, value).await? {
            return Ok(Value::UNIT);
        }
        let (emitter, mut wakeups) = (CancellableContinuation::new(rt, caller, None).await?, Wakeups::default());
        if self.offer(*rt, value) {
            wakeups.push(*rt, emitter);
        } else {
            self.forget_cancelled_emitters(*rt);
            self.emitters.get().push_back(*rt, emitter);
            self.emitters.get().push_back(*rt, value);
        }
        self.wake(rt, wakeups).await?;
        emitter.result(rt, || Wait::Flow)
    }

    /// The emitter at this position in the queue, unless it is cancelled.
    fn emitter(&self, vm: Vm, position: usize) -> Option<Ref<CancellableContinuation>> {
        vm.cast::<CancellableContinuation>(self.emitters.get().slot(2 * position).get()).filter(|it| it.is_active())
    }

    fn queued(&self) -> usize {
        self.emitters.get().len() / 2
    }

    /// From the back. One that has a value on offer keeps its place, as some subscribers may have taken that.
    fn forget_cancelled_emitters(&self, vm: Vm) {
        while self.queued() > usize::from(self.is_rendezvous()) && self.emitter(vm, self.queued() - 1).is_none() {
            self.emitters.get().pop_back();
            self.emitters.get().pop_back();
        }
    }

    /// Moves the first emitter's value to the buffer, unless that emitter is cancelled.
    fn admit_first(&self, vm: Vm, wakeups: &mut Wakeups) {
        let (emitter, emitters) = (self.emitter(vm, 0), self.emitters.get());
        let value = emitters.pop_front().and(emitters.pop_front()).unwrap_or_default();
        emitter.inspect(|emitter| wakeups.push(vm, emitter));
        // Without a buffer, its number is used up either way.
        if emitter.is_some() || self.is_rendezvous() {
            self.append(vm, value);
        }
    }

    /// After a subscriber has moved on from value number `from`, or left there.
    async fn advance(&self, rt: Rt, from: u64) -> Outcome<()> {
        if from > self.slowest.get() {
            return Ok(());
        }
        let mut slowest = if self.count.get() == 0 { self.end.get() } else { u64::MAX };
        for subscriber in self.subscribers(*rt) {
            slowest = slowest.min(subscriber.next.get());
            if slowest == from {
                return Ok(());
            }
        }
        self.slowest.set(slowest);
        let (queued, mut wakeups) = (self.queued(), Wakeups::default());
        while self.queued() > 0 && !self.is_full() {
            self.admit_first(*rt, &mut wakeups);
        }
        self.drop_unneeded();
        if self.queued() < queued { self.wake(rt, wakeups).await } else { Ok(()) }
    }

    /// None where it must wait.
    async fn take(&self, rt: Rt, subscriber: &Subscriber) -> Outcome<Option<Value>> {
        while self.has_value_for(subscriber) {
            let number = subscriber.next.replace(subscriber.next.get() + 1);
            let value = if number < self.end.get() {
                Some(self.value_at(number))
            } else {
                self.emitter(*rt, 0).map(|_| self.emitters.get().slot(1).get())
            };
            self.advance(rt, number).await?;
            if value.is_some() {
                return Ok(value);
            }
        }
        Ok(None)
    }
}

/// A native whose receiver is a `SharedBuffer`, run as a frame under the lock.
macro_rules! method {
    ($name:literal, |$rt:ident, $buffer:ident $(, $arg:ident)*| $body:expr) => {
        (concat!("SharedBuffer.", $name), locked!(|$rt, this $(, $arg)*| {
            let $buffer = $rt.expect::<SharedBuffer>(this)?;
            $body
        }))
    };
}

pub const NATIVES: &[NativeEntry] = &[
    ("SharedBuffer.<init>", |vm, args| {
        let [replay, capacity, overflow] = [1, 2, 3].map(|index| args.get(index).as_int() as u32);
        let overflow = [Overflow::Suspend, Overflow::DropOldest, Overflow::DropLatest][overflow as usize];
        vm.expect::<SharedBuffer>(args.get(0))?.init(vm, replay, capacity, overflow);
        Ok(Value::UNIT)
    }),
    method!("counts", |rt, buffer| Ok(buffer.counts(*rt).into())),
    method!("tryEmit", |rt, buffer, value| buffer.try_emit(rt, value).await.map(Value::from)),
    method!("emit", |rt, buffer, value, caller| buffer.emit(rt, value, caller).await),
    method!("replayed", |rt, buffer| {
        let values: Vec<Value> = (buffer.replay_start.get()..buffer.end.get()).map(|it| buffer.value_at(it)).collect();
        rt.burn(values.len() / 8);
        Ok(rt.array_of(&values).into())
    }),
    method!("resetReplay", |rt, buffer| {
        buffer.replay_start.set(buffer.end.get());
        buffer.drop_unneeded();
        Ok(Value::UNIT)
    }),
    method!("subscribe", |rt, buffer| {
        let subscriber = buffer.add(*rt);
        subscriber.next.set(buffer.replay_start.get());
        buffer.slowest.set(buffer.slowest.get().min(subscriber.next.get()));
        buffer.publish_count(rt, subscriber.into()).await
    }),
    method!("unsubscribe", |rt, buffer, subscriber| {
        let subscriber = rt.expect::<Subscriber>(subscriber)?;
        buffer.remove(subscriber);
        buffer.advance(rt, subscriber.next.get()).await?;
        buffer.publish_count(rt, Value::UNIT).await
    }),
    method!("take", |rt, buffer, subscriber| Ok(buffer.take(rt, rt.expect(subscriber)?).await?.unwrap_or(subscriber))),
    method!("awaitValue", |rt, buffer, subscriber, caller| {
        let subscriber = rt.expect::<Subscriber>(subscriber)?;
        subscriber.wait(rt, caller, || buffer.has_value_for(subscriber)).await
    }),
];
