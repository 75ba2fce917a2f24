//! Which clause of a `select` wins. The library's Kotlin code lists the clauses and runs the winner's block.
//!
//! While clauses are still being registered the coroutine is running, so nobody else can choose for it. A clause that
//! would have won then is passed over, and is registered anew before the coroutine suspends.

use super::cancellable::CancellableContinuation;
use super::detail::Calls;
use super::known;
use super::waiters::{Claimed, Progress, WaitQueue, Waiter, wake};
use crate::record;
use crate::trace::Wait;
use crate::vm::{NativeEntry, Outcome, Ref, Rt, Value};

record! {
    /// Its queue holds the clauses that were passed over.
    pub struct Select(known::SELECT): WaitQueue {
        chosen: Option<Ref<Waiter>>,
        /// None during registration.
        continuation: Option<Ref<CancellableContinuation>>,
    }
}

impl Select {
    pub fn claim(&'static self, clause: Ref<Waiter>, on_cancellation: Option<Value>) -> Claimed {
        self.touch_to_write();
        if self.chosen.get().is_some() {
            return None;
        }
        let Some(continuation) = self.continuation.get() else {
            self.push(clause);
            return None;
        };
        continuation.try_resume(Ok(Value::NULL), on_cancellation).then(|| {
            self.chosen.set(Some(clause));
            continuation
        })
    }

    fn await_choice(&'static self, rt: Rt, caller: Value) -> Outcome {
        self.touch_to_write();
        if self.chosen.get().is_some() {
            rt.log(|log| log.enter("SelectImplementation.doSelect", &[]).enter("complete", &[]));
            return Ok(Value::NULL);
        }
        rt.frame(async move {
            let _calls = rt.calls(|log| {
                log.enter("SelectImplementation.doSelect", &[])
                    .enter("doSelectSuspend", &[])
                    .enter("waitUntilSelected", &[])
            });
            let continuation = CancellableContinuation::new(rt, caller, None).await?;
            if let Some(passed_over) = self.pop() {
                continuation.detach();
                return Ok(passed_over.into());
            }
            self.continuation.set(Some(continuation));
            continuation.invoke_on_cancellation(rt, self.into()).await?;
            continuation.result(rt, || Wait::Select)
        })
        .tail()
    }
}

/// The calls in which a clause is registered, down to the `function` of its channel or mutex.
#[inline]
pub fn registering(rt: Rt, function: &'static str) -> Calls {
    rt.calls(move |log| log.enter("SelectImplementation.register", &[]).enter(function, &[]))
}

impl Waiter {
    /// For a clause whose registration finds nothing to wait for.
    pub fn choose_now(&'static self, progress: Progress) {
        self.progress.set(progress);
        if let Some(select) = self.select.get() {
            select.touch_to_write();
            select.chosen.set(Some(self));
        }
    }
}

pub const NATIVES: &[NativeEntry] = &[
    ("SelectCore.chosen", |vm, args| Ok(vm.expect::<Select>(args.get(0))?.chosen.get().into())),
    ("SelectCore.awaitChoice", |vm, args| vm.expect::<Select>(args.get(0))?.await_choice(vm.lock(), args.get(1))),
    ("Choice.init", |vm, args| {
        let [this, select, context, param] = args.take();
        let clause = vm.expect::<Waiter>(this)?;
        clause.select.set(Some(vm.expect(select)?));
        clause.context.set(context);
        clause.element.set(param);
        Ok(Value::UNIT)
    }),
    ("Choice.chooseNow", |vm, args| {
        vm.lock().expect::<Waiter>(args.get(0))?.choose_now(Progress::Served);
        Ok(Value::UNIT)
    }),
    ("Choice.tryChoose", |vm, args| {
        let rt = vm.lock();
        wake(rt, rt.expect::<Waiter>(args.get(0))?.serve(rt, Value::UNIT, false), Value::UNIT)
    }),
];
