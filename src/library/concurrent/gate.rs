//! A gate that opens once: what latches and futures wait at.

use super::chain::Chain;
use super::known;
use super::wait::Wait;
use crate::record;
use crate::vm::{NativeEntry, Value};

record! {
    pub struct Gate(known::GATE): Chain {
        is_open: bool,
    }
}

pub const NATIVES: &[NativeEntry] = &[
    ("Gate.open", |vm, args| {
        let (gate, rt) = (vm.expect::<Gate>(args.get(0))?, vm.lock());
        gate.touch_to_write();
        gate.is_open.set(true);
        while gate.size.get() > 0 {
            gate.release_first(rt);
        }
        Ok(Value::UNIT)
    }),
    ("Gate.pass", |vm, args| {
        let [gate, call, nanos, interruptible] = args.take();
        let (gate, wait) = (vm.read::<Gate>(gate)?, Wait::named(vm, call, nanos, interruptible.as_bool())?);
        let rt = vm.lock();
        rt.frame(async move { Ok((gate.is_open.get() || wait.queue_in(rt, gate).await?).into()) }).tail()
    }),
];
