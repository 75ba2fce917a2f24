//! The life of the thread `main`: the snippet's entry point, and then the main looper if anything has used it.

use super::continuation::{Block, resume};
use super::dispatchers::{self, EventLoop};
use super::{known, locked};
use crate::threads::Parking;
use crate::vm::{NativeEntry, Outcome, Rt, Value};

pub async fn main_thread(rt: Rt) -> Outcome {
    dispatchers::set_up(rt);
    rt.trace_machines();
    let marker = rt.expect::<super::context::KeyedElement>(rt.singleton(known::UNDISPATCHED_MARKER))?;
    marker.key.set(marker.into());
    let mut outcome = rt.call_function(rt.program().entry, &[]).await;
    if let (Ok(_), Some(looper)) = (outcome, rt.cast::<EventLoop>(rt.thread().looper.get())) {
        outcome = looper.run_looper(rt).await;
    }
    if let Err(exception) = outcome {
        rt.mark_crashed();
        rt.report_uncaught(exception).await;
    }
    Ok(Value::UNIT)
}

pub const NATIVES: &[NativeEntry] = &[
    (
        "startMain",
        locked!(|rt, block, completion| {
            let frame = Block::without_receiver(block).create_for(rt, completion, Some("main")).await?;
            resume(rt, frame.into(), Ok(Value::UNIT)).tail()
        }),
    ),
    ("markCrashed", |vm, _| {
        vm.lock().mark_crashed();
        Ok(Value::UNIT)
    }),
    ("parkMain", |vm, _| {
        let rt = vm.lock();
        rt.frame(async move {
            rt.park(Parking::InSuspendMain, None).await;
            Ok(Value::UNIT)
        })
        .tail()
    }),
    ("unparkThread", |vm, args| {
        vm.lock().unpark(vm.expect(args.get(0))?);
        Ok(Value::UNIT)
    }),
];
