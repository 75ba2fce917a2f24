//! A bounded blocking deque. It needs no lock but the runtime's, so a hand-off between threads never contends.

use super::chain::{Chain, Link};
use super::known;
use super::wait::{Wait, interrupted};
use crate::record;
use crate::vm::{self, Field, NativeEntry, Outcome, Ref, Rt, Value};

record! {
    pub struct Buffer(known::BUFFER): Chain {
        capacity: i32,
        takers: Option<Ref<Chain>>,
        putters: Option<Ref<Chain>>,
    }
}

impl Buffer {
    fn insert(&'static self, rt: Rt, element: Value, at_front: bool) -> Option<Value> {
        self.touch_to_read();
        (self.size.get() < self.capacity.get()).then(|| {
            self.push(Link::new(rt, element), at_front);
            self.takers.get().inspect(|takers| takers.release_first(rt));
            Value::TRUE
        })
    }

    fn remove(&self, rt: Rt, link: &Link) -> Value {
        link.leave();
        self.putters.get().inspect(|putters| putters.release_first(rt));
        link.value.get()
    }
}

/// Gives the result of `step` once it has one, waiting among `waiters` meanwhile; or else `failure`.
fn attempt(
    rt: Rt,
    [call, nanos]: [Value; 2],
    waiters: &'static Field<Option<Ref<Chain>>>,
    failure: Value,
    step: impl Fn() -> Option<Value> + 'static,
) -> Outcome {
    if !call.is_null() && rt.take_interrupt() {
        return Err(interrupted(*rt));
    }
    let result = step();
    if result.is_some() || call.is_null() {
        return Ok(result.unwrap_or(failure));
    }
    let (wait, waiters) = (Wait::named(*rt, call, nanos, true)?, Chain::within(rt, waiters));
    rt.frame(async move {
        loop {
            if let Some(result) = step() {
                return Ok(result);
            }
            if !wait.queue_in(rt, waiters).await? {
                return Ok(failure);
            }
        }
    })
    .tail()
}

pub const NATIVES: &[NativeEntry] = &[
    ("Buffer.size", |vm, args| Ok(vm.read::<Buffer>(args.get(0))?.size.load().into())),
    ("Buffer.capacity", |vm, args| Ok(vm.expect::<Buffer>(args.get(0))?.capacity.get().into())),
    ("Buffer.capacity=", |vm, args| {
        vm.expect::<Buffer>(args.get(0)).map(|buffer| buffer.capacity.set(args.get(1).as_int())).map(Value::from)
    }),
    ("Buffer.insert", |vm, args| {
        let [buffer, element, at_front, call, nanos] = args.take();
        let (buffer, rt) = (vm.expect::<Buffer>(buffer)?, vm.lock());
        if element.is_null() {
            return Err(vm.bare_exception(vm::known::NULL_POINTER_EXCEPTION));
        }
        let insert = move || buffer.insert(rt, element, at_front.as_bool());
        attempt(rt, [call, nanos], &buffer.putters, Value::FALSE, insert)
    }),
    ("Buffer.extract", |vm, args| {
        let [buffer, at_front, call, nanos] = args.take();
        let (buffer, rt) = (vm.expect::<Buffer>(buffer)?, vm.lock());
        let extract = move || buffer.end(at_front.as_bool()).map(|link| buffer.remove(rt, link));
        attempt(rt, [call, nanos], &buffer.takers, Value::NULL, extract)
    }),
    ("Buffer.peek", |vm, args| {
        let buffer = vm.lock().expect::<Buffer>(args.get(0))?;
        Ok(buffer.end(args.get(1).as_bool()).map(|link| link.value.get()).into())
    }),
    ("Buffer.delete", |vm, args| {
        let (buffer, rt) = (vm.expect::<Buffer>(args.get(0))?, vm.lock());
        Ok(buffer.find(args.get(1)).map(|link| buffer.remove(rt, link)).is_some().into())
    }),
    ("Buffer.snapshot", |vm, args| {
        let buffer = vm.lock().expect::<Buffer>(args.get(0))?;
        let elements: Vec<Value> = buffer.links().map(|link| link.value.get()).collect();
        vm.burn(elements.len());
        Ok(vm.array_of(&elements).into())
    }),
];
