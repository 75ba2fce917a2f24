//! Who is collecting a hot flow.

use super::SharedBuffer;
use crate::coroutines::cancellable::CancellableContinuation;
use crate::coroutines::{Deque, known, traffic};
use crate::record;
use crate::trace::{Change, Wait};
use crate::vm::{self, Array, Field, Object, Outcome, Ref, Rt, Value, Vm};

record! {
    pub struct Subscriber(known::SUBSCRIBER): Object {
        seat: u32,
        pub(super) waiter: Option<Ref<CancellableContinuation>>,
        /// Of a shared flow: the number of the value that it takes next.
        pub(super) next: u64,
        /// Of a state flow: whether the value has changed since it last waited.
        pub(super) is_behind: bool,
    }

    /// Subscribers wake in the order of their seats, which are given out in rotation, as the real library does.
    pub struct Subscribers(vm::known::ANY): Object {
        seats: Option<Ref<Array>>,
        next_seat: u32,
        pub(super) count: i32,
        /// What `subscriptionCount` emits, once somebody has asked for it.
        counts: Option<Ref<SharedBuffer>>,
        /// What `traffic::open` gave.
        pub(super) traced_as: u32,
    }
}

impl Subscriber {
    /// Suspends until it is woken, unless `is_ready` by the time it has a continuation. The library does that in `call`.
    pub(super) async fn wait(&self, rt: Rt, call: &str, caller: Value, is_ready: impl FnOnce() -> bool) -> Outcome {
        let _calls = rt.calls(move |log| log.enter(call, &[]));
        let waiter = CancellableContinuation::new(rt, caller, None).await?;
        if is_ready() {
            waiter.resume(rt, Ok(Value::UNIT)).await?;
        } else {
            self.waiter.set(Some(waiter));
        }
        waiter.result(rt, || Wait::Flow)
    }
}

impl Subscribers {
    #[inline]
    pub(super) fn trace_holding(&self, vm: Vm, change: Change, value: Option<Value>, held: usize) {
        if self.traced_as.get() != 0 {
            traffic::change(vm, self.traced_as.get(), change, value, held, self.count.get());
        }
    }

    fn seats(&self) -> &'static [Field<Value>] {
        self.seats.get().map_or(&[], |seats| seats.elements())
    }

    pub(super) fn subscribers(&self, vm: Vm) -> impl Iterator<Item = Ref<Subscriber>> + use<> {
        vm.burn(self.seats().len() / 8);
        let seats = self.seats.get();
        (0..self.seats().len()).filter_map(move |seat| vm.cast(seats?.elements()[seat].get()))
    }

    pub(super) fn add(&self, vm: Vm) -> Ref<Subscriber> {
        self.touch_to_write();
        if self.count.get() as usize == self.seats().len() {
            let more = vm.array((2 * self.seats().len()).max(2));
            more.elements().iter().zip(self.seats()).for_each(|(new, old)| new.set(old.get()));
            self.seats.set(Some(more));
        }
        let (seats, subscriber) = (self.seats(), vm.create::<Subscriber>());
        let mut seat = self.next_seat.get() as usize;
        while !seats[seat].get().is_null() {
            seat = (seat + 1) % seats.len();
        }
        seats[seat].set(subscriber.into());
        subscriber.seat.set(seat as u32);
        self.next_seat.set(((seat + 1) % seats.len()) as u32);
        self.count.add(1);
        subscriber
    }

    pub(super) fn remove(&self, subscriber: &Subscriber) {
        self.touch_to_write();
        self.seats()[subscriber.seat.get() as usize].set(Value::NULL);
        subscriber.waiter.set(None);
        if self.count.add(-1) == 0 {
            self.next_seat.set(0);
        }
    }

    pub(super) fn counts(&self, vm: Vm) -> Ref<SharedBuffer> {
        self.touch_to_write();
        let counts = self.counts.get().unwrap_or_else(|| SharedBuffer::of_counts(vm, self.count.get()));
        self.counts.set(Some(counts));
        counts
    }

    /// Follows each `add` and `remove`. Gives `result`.
    pub(super) async fn publish_count(&self, rt: Rt, result: Value) -> Outcome {
        if let Some(counts) = self.counts.get().filter(|counts| counts.latest() != self.count.get().into()) {
            counts.touch_to_write();
            counts.try_emit(rt, self.count.get().into()).await?;
        }
        Ok(result)
    }
}

/// Continuations that are resumed only once the state is settled, since each may run at once.
#[derive(Default)]
pub(super) struct Wakeups(Option<Ref<Deque>>);

impl Wakeups {
    pub fn push(&mut self, vm: Vm, waiter: Ref<CancellableContinuation>) {
        self.0.get_or_insert_with(|| vm.create()).push_back(vm, waiter);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub async fn resume(self, rt: Rt) -> Outcome<()> {
        while let Some(waiter) = self.0.and_then(Deque::pop_front) {
            rt.expect::<CancellableContinuation>(waiter)?.resume(rt, Ok(Value::UNIT)).await?;
        }
        Ok(())
    }
}
