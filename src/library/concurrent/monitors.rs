//! `synchronized`, `wait` and `notify`. An object has a monitor only while a thread holds it or waits for it.

use super::chain::Chain;
use super::guard::{Guard, Manner};
use super::known;
use super::wait::Wait;
use crate::record;
use crate::threads::Parking;
use crate::vm::footprint::{Access, Elsewhere, part, touch_elsewhere};
use crate::vm::{self, Array, Field, NativeEntry, Object, Outcome, Ref, Rt, Value};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

pub const ENTERING: Parking = Parking::Blocked("synchronized");
pub const WAITING: Parking = Parking::Blocked("Object.wait");
const BUCKETS: usize = 256;

record! {
    /// A hash table by identity, which the runtime lock guards.
    pub struct Monitors(known::MONITORS): Object {
        buckets: Option<Ref<Array>>,
        /// Out of use, so that an uncontended `synchronized` allocates nothing.
        spare: Value,
    }

    pub struct Monitor(known::MONITOR): Guard {
        object: Value,
        /// The next in its bucket, or the next spare.
        next: Value,
        /// The `synchronized` blocks that have begun and not ended, in all threads.
        uses: i32,
        wait_set: Option<Ref<Chain>>,
    }
}

fn buckets(rt: Rt) -> &'static [Field<Value>] {
    let table = rt.the::<Monitors>();
    let buckets = table.buckets.get().unwrap_or_else(|| rt.array(BUCKETS));
    table.buckets.set(Some(buckets));
    buckets.elements()
}

/// The field that holds the object's monitor, or that would.
fn slot_of(rt: Rt, object: Value) -> &'static Field<Value> {
    match object.object() {
        // A bit that no record names.
        Some(object) => object.touch(part(15), Access::Write),
        None => touch_elsewhere(Elsewhere::Monitor(object), Access::Write),
    }
    let mut slot = &buckets(rt)[FxBuildHasher.hash_one(object) as usize % BUCKETS];
    while let Some(other) = rt.cast::<Monitor>(slot.get()).filter(|monitor| monitor.object.get() != object) {
        slot = &other.next;
    }
    slot
}

fn attach(rt: Rt, object: Value) -> Ref<Monitor> {
    let slot = slot_of(rt, object);
    rt.cast(slot.get()).unwrap_or_else(|| {
        let spare = &rt.the::<Monitors>().spare;
        // To a search, two locks that had one monitor in turn would seem to be one lock.
        let monitor: Ref<Monitor> = rt.cast(spare.get()).filter(|_| !rt.is_steered()).unwrap_or_else(|| rt.create());
        spare.set(monitor.next.replace(Value::NULL));
        monitor.manner.set(Manner::Monitor);
        monitor.object.set(object);
        slot.set(monitor.into());
        monitor
    })
}

fn held(rt: Rt, slot: &Field<Value>) -> Outcome<Ref<Monitor>> {
    let monitor = rt.cast::<Monitor>(slot.get()).filter(|monitor| monitor.is_held(*rt));
    monitor.ok_or_else(|| rt.exception(known::ILLEGAL_MONITOR_STATE_EXCEPTION, "current thread is not owner"))
}

fn notify(rt: Rt, object: Value, count: i32) -> Outcome {
    let monitor = held(rt, slot_of(rt, object))?;
    monitor.signal(rt, Chain::within(rt, &monitor.wait_set), count);
    Ok(Value::UNIT)
}

/// Whether a thread in `wait` has been notified, and now only lacks the monitor.
pub fn is_in_line(rt: Rt, thread: Value) -> bool {
    let chained = |bucket: &Field<Value>| {
        std::iter::successors(rt.cast::<Monitor>(bucket.get()), move |monitor| rt.cast(monitor.next.get()))
    };
    buckets(rt).iter().flat_map(chained).any(|monitor| monitor.keeps_waiting(thread))
}

pub const NATIVES: &[NativeEntry] = &[
    ("monitorEnter", |vm, args| {
        let object = args.get(0).non_null().ok_or_else(|| vm.bare_exception(vm::known::NULL_POINTER_EXCEPTION))?;
        let rt = vm.lock();
        let monitor = attach(rt, object);
        monitor.uses.add(1);
        if monitor.try_enter(vm) {
            return Ok(Value::UNIT);
        }
        rt.frame(async move { monitor.enter(rt, Wait::endless(ENTERING)).await.map(|_| Value::UNIT) }).tail()
    }),
    ("monitorExit", |vm, args| {
        let rt = vm.lock();
        let slot = slot_of(rt, args.get(0));
        let monitor = held(rt, slot)?;
        monitor.exit(vm);
        if monitor.uses.add(-1) == 0 {
            monitor.object.set(Value::NULL);
            slot.set(monitor.next.replace(rt.the::<Monitors>().spare.replace(monitor.into())));
        }
        Ok(Value::UNIT)
    }),
    ("Object.awaitNotice", |vm, args| {
        let rt = vm.lock();
        let (monitor, wait) =
            (held(rt, slot_of(rt, args.get(0)))?, Wait::new(vm, WAITING, args.get(1).as_long(), true));
        let wait_set = Chain::within(rt, &monitor.wait_set);
        rt.frame(async move { monitor.await_signal(rt, wait_set, wait).await.map(|_| Value::UNIT) }).tail()
    }),
    ("Object.notify", |vm, args| notify(vm.lock(), args.get(0), 1)),
    ("Object.notifyAll", |vm, args| notify(vm.lock(), args.get(0), i32::MAX)),
    ("Thread.holdsLock", |vm, args| {
        let monitor = vm.cast::<Monitor>(slot_of(vm.lock(), args.get(1)).get());
        Ok(monitor.is_some_and(|monitor| monitor.is_held(vm)).into())
    }),
];
