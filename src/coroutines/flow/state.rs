//! The state of a `MutableStateFlow`.

use super::subscribers::{Subscriber, Subscribers};
use crate::coroutines::{known, locked, traffic};
use crate::trace::{Change, ConduitKind};
use crate::vm::{NativeEntry, Outcome, Rt, Value};
use crate::{record, word_enum};

word_enum! {
    /// A change that is made while subscribers are being woken leaves its own round to whoever is at it.
    enum Waking { No, Yes, AnotherRoundDue }
}

record! {
    pub struct StateCell(known::STATE_CELL): Subscribers {
        current: Value,
        waking: Waking,
    }
}

impl StateCell {
    /// False if the value does not equal `expected`.
    async fn update(&self, rt: Rt, expected: Option<Value>, new: Value) -> Outcome {
        let _calls = rt.calls(move |log| log.enter("StateFlowImpl.updateState", &[expected.into(), new]));
        loop {
            self.touch_to_read();
            let old = self.current.get();
            if let Some(expected) = expected
                && !rt.equals(old, expected).await?
            {
                return Ok(Value::FALSE);
            }
            if rt.equals(old, new).await? {
                self.trace_holding(*rt, Change::Dropped, Some(new), 1);
                return Ok(Value::TRUE);
            }
            // Another thread may have got in during a call of `equals`.
            if self.current.get() == old {
                break;
            }
        }
        self.touch_to_write();
        self.current.store(new);
        self.trace_holding(*rt, Change::Buffered, Some(new), 1);
        if self.waking.replace(Waking::AnotherRoundDue) == Waking::No {
            let woken = self.wake_subscribers(rt).await;
            self.waking.set(Waking::No);
            woken?;
        }
        Ok(Value::TRUE)
    }

    async fn wake_subscribers(&self, rt: Rt) -> Outcome<()> {
        while self.waking.replace(Waking::Yes) == Waking::AnotherRoundDue {
            for subscriber in self.subscribers(*rt) {
                let _calls = rt.calls(|log| log.enter("StateFlowSlot.makePending", &[]));
                self.touch_to_write();
                subscriber.touch_to_write();
                match subscriber.waiter.take() {
                    Some(waiter) => _ = waiter.resume(rt, Ok(Value::UNIT)).await?,
                    None => subscriber.is_behind.set(true),
                }
            }
        }
        Ok(())
    }
}

pub const NATIVES: &[NativeEntry] = &[
    ("StateCell.<init>", |vm, args| {
        let cell = vm.expect::<StateCell>(args.get(0))?;
        cell.current.store(args.get(1));
        cell.traced_as.set(traffic::open(vm, ConduitKind::StateFlow, 1));
        cell.trace_holding(vm, Change::Admitted, Some(args.get(1)), 1);
        Ok(Value::UNIT)
    }),
    ("StateCell.value", |vm, args| Ok(vm.read::<StateCell>(args.get(0))?.current.load())),
    ("StateCell.set", locked!(|rt, cell, new| rt.expect::<StateCell>(cell)?.update(rt, None, new).await)),
    (
        "StateCell.compareAndSet",
        locked!(|rt, cell, expected, new| rt.expect::<StateCell>(cell)?.update(rt, Some(expected), new).await),
    ),
    ("StateCell.counts", |vm, args| Ok(vm.lock().expect::<StateCell>(args.get(0))?.counts(vm).into())),
    (
        "StateCell.subscribe",
        locked!(|rt, cell| {
            let cell = rt.expect::<StateCell>(cell)?;
            let subscriber = cell.add(*rt);
            cell.trace_holding(*rt, Change::Settled, None, 1);
            cell.publish_count(rt, subscriber.into()).await
        }),
    ),
    (
        "StateCell.unsubscribe",
        locked!(|rt, cell, subscriber| {
            let cell = rt.expect::<StateCell>(cell)?;
            cell.remove(rt.expect(subscriber)?);
            cell.trace_holding(*rt, Change::Settled, None, 1);
            cell.publish_count(rt, Value::UNIT).await
        }),
    ),
    (
        "StateCell.awaitChange",
        locked!(|rt, _, subscriber, caller| {
            let subscriber = rt.expect::<Subscriber>(subscriber)?;
            subscriber.touch_to_write();
            let catch_up = || subscriber.is_behind.replace(false);
            if catch_up() {
                Ok(Value::UNIT)
            } else {
                subscriber.wait(rt, "StateFlowSlot.awaitPending", caller, catch_up).await
            }
        }),
    ),
];
