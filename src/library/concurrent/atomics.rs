//! Atomic operations on an object's first field. Only `count_down` takes a lock.

use crate::library::access::words;
use crate::vm::footprint::{Access, WHOLE};
use crate::vm::{Args, Field, NativeEntry, Object, Outcome, Value, Vm, known};

fn variable(vm: Vm, args: Args) -> Outcome<&'static Field<Value>> {
    words(args.get(0)).first().ok_or_else(|| vm.bare_exception(known::NULL_POINTER_EXCEPTION))
}

/// Gives the old value and the new.
#[inline(always)]
fn update(vm: Vm, args: Args, change: impl Fn(Value) -> Value) -> Outcome<(Value, Value)> {
    let field = variable(vm, args)?;
    vm.release();
    loop {
        let old = field.load();
        let new = change(old);
        if field.compare_and_set(old, new) {
            return Ok((old, new));
        }
    }
}

/// To an `Int` or a `Long`.
fn add(vm: Vm, args: Args, amount: Value) -> Outcome<(Value, Value)> {
    update(vm, args, |old| match (old.is_int(), amount.is_int()) {
        (true, _) => Value::int(old.as_int().wrapping_add(amount.as_int())),
        (false, true) => vm.long(old.as_long().wrapping_add(amount.as_int().into())),
        (false, false) => vm.long(old.as_long().wrapping_add(amount.as_long())),
    })
}

/// Identity, which for a large `Long` must not depend on its box.
fn is_same(a: Value, b: Value) -> bool {
    a == b || a.class() == Some(known::LONG) && a.plainly_equals(b) == Some(true)
}

/// Gives the value that was there.
fn compare_and_exchange(vm: Vm, args: Args) -> Outcome {
    Ok(update(vm, args, |old| if is_same(old, args.get(1)) { args.get(2) } else { old })?.0)
}

/// Unlike a decrement it tells only the last caller anything, so a search need not try the others in every order.
fn count_down(vm: Vm, args: Args) -> Outcome {
    let countdown = vm.lock().expect::<Object>(args.get(0))?;
    let left = &countdown.words()[0];
    left.set(Value::int(left.get().as_int() - 1));
    countdown.touch(WHOLE, Access::Commute);
    match left.get().as_int() {
        0 => countdown.touch_to_write(),
        1 => countdown.touch(WHOLE, Access::Rouse),
        _ => {}
    }
    Ok((left.get().as_int() == 0).into())
}

pub const NATIVES: &[NativeEntry] = &[
    ("Countdown.isLast", count_down),
    ("atomic.load", |vm, args| Ok(variable(vm, args)?.load())),
    ("atomic.store", |vm, args| {
        vm.release();
        variable(vm, args).map(|field| field.store(args.get(1))).map(Value::from)
    }),
    ("atomic.swap", |vm, args| Ok(update(vm, args, |_| args.get(1))?.0)),
    ("atomic.compareAndExchange", compare_and_exchange),
    ("atomic.compareAndSet", |vm, args| Ok(is_same(compare_and_exchange(vm, args)?, args.get(1)).into())),
    ("atomic.getAndAdd", |vm, args| Ok(add(vm, args, args.get(1))?.0)),
    ("atomic.addAndGet", |vm, args| Ok(add(vm, args, args.get(1))?.1)),
    ("atomic.getAndIncrement", |vm, args| Ok(add(vm, args, Value::int(1))?.0)),
    ("atomic.incrementAndGet", |vm, args| Ok(add(vm, args, Value::int(1))?.1)),
    ("atomic.getAndDecrement", |vm, args| Ok(add(vm, args, Value::int(-1))?.0)),
    ("atomic.decrementAndGet", |vm, args| Ok(add(vm, args, Value::int(-1))?.1)),
];
