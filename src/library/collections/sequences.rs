//! The hot half of `sequence { }`.

use crate::library::access::fields;
use crate::vm::{NativeEntry, Value};

pub const NATIVES: &[NativeEntry] = &[("SequenceBuilderIterator.yield", |vm, args| {
    let [next_step, upcoming] = fields(vm, args.get(0))?;
    upcoming.set(args.get(1));
    next_step.set(args.get(2));
    Ok(Value::SUSPENDED)
})];
