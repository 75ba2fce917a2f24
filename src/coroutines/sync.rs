//! `Semaphore` and `Mutex`. A permit that is given back goes straight to the first waiter, so both are fair.

use super::cancellable::CancellableContinuation;
use super::known;
use super::select::registering;
use super::waiters::{Attempt, Operation, Progress, WaitQueue, Waiter, intercept_and_retry, wake};
use crate::record;
use crate::trace::{Party, Slip, Target, What};
use crate::vm::{NativeEntry, Outcome, Rt, Value};

record! {
    pub struct Permits(known::PERMITS): WaitQueue {
        total: i32,
        available: i32,
        /// Of a locked mutex, where it was given one; otherwise null.
        owner: Value,
        /// For the trace: the coroutine that took the only permit, or 0, and at which line; and its number as a lock.
        holder: u32,
        taken_at: u32,
        traced_as: u32,
    }
}

impl Permits {
    #[inline]
    fn try_acquire(&self, rt: Rt, owner: Value) -> bool {
        self.touch_to_write();
        let is_free = self.available.get() > 0;
        if is_free {
            self.available.add(-1);
            self.owner.set(owner);
            if rt.tracing() {
                self.holder.set(rt.running_coroutine().unwrap_or(0));
                self.taken_at.set(rt.line());
                if rt.is_steered() && self.total.get() == 1 {
                    rt.record_taking();
                }
            }
        }
        is_free
    }

    fn trace_holder(&self, rt: Rt) {
        let holder = Some(self.holder.get()).filter(|&id| id != 0 && self.total.get() == 1).map(Party::Coroutine);
        self.traced_as.set(rt.recorder().number_lock(self.traced_as.get()));
        rt.record(self.taken_at.get(), What::Slip(Slip::Holds { lock: self.traced_as.get(), holder }));
    }

    /// What a waiter that has just entered the queue waits for.
    pub(super) fn as_target(&self, rt: Rt) -> Target {
        if self.waiters().nth(1).is_none() || self.traced_as.get() == 0 {
            self.trace_holder(rt);
        }
        Target::Lock { lock: self.traced_as.get(), name: rt.traced_lock_name() }
    }

    #[inline]
    fn is_held_by(&self, owner: Value) -> bool {
        self.touch_to_read();
        !owner.is_null() && self.owner.get() == owner
    }

    #[inline]
    pub fn release(&self, rt: Rt) -> Outcome {
        self.touch_to_write();
        let total = self.total.get();
        if self.available.get() == total {
            return Err(rt.illegal_state(&format!("The number of released permits cannot be greater than {total}")));
        }
        while let Some(waiter) = self.pop() {
            if let Some(claimed) = waiter.serve(rt, Value::UNIT, true) {
                self.owner.set(waiter.element.get());
                if rt.tracing() {
                    self.holder.set(claimed.coroutine());
                    self.taken_at.set(rt.line_of(claimed.frame.get()));
                    self.first().inspect(|_| self.trace_holder(rt));
                }
                return wake(rt, Some(claimed), Value::UNIT);
            }
        }
        self.owner.set(Value::NULL);
        self.available.add(1);
        Ok(Value::UNIT)
    }

    pub fn unlock(&self, rt: Rt, owner: Value) -> Outcome {
        self.touch_to_read();
        let holder = self.owner.get();
        if self.available.get() > 0 {
            return Err(rt.illegal_state("This mutex is not locked"));
        }
        if owner.is_null() || owner == holder {
            return rt.called("release", [], || self.release(rt));
        }
        rt.frame(async move {
            let (holder, owner) = (rt.display(holder).await?, rt.display(owner).await?);
            Err(rt.illegal_state(&format!("This mutex is locked by {holder}, but {owner} is expected")))
        })
        .tail()
    }
}

fn refuse_reentry(rt: Rt, owner: Value) -> Outcome {
    rt.frame(async move {
        let owner = rt.display(owner).await?;
        Err(rt.illegal_state(&format!("This mutex is already locked by the specified owner: {owner}")))
    })
    .tail()
}

#[inline]
fn take_or_wait(rt: Rt, operation: Operation, again: Attempt, args @ [this, owner, caller]: [Value; 3]) -> Outcome {
    let permits = rt.expect::<Permits>(this)?;
    if permits.try_acquire(rt, owner) {
        return Ok(Value::UNIT);
    }
    if permits.is_held_by(owner) {
        return refuse_reentry(rt, owner);
    }
    match CancellableContinuation::reusable(*rt, caller)? {
        Some(continuation) => Waiter::new(*rt, operation, this, owner).wait_in(rt, permits, continuation),
        None => intercept_and_retry(rt, caller, again, args),
    }
}

fn acquire(rt: Rt, args: [Value; 3]) -> Outcome {
    take_or_wait(rt, Operation::Acquire, acquire, args)
}

fn lock(rt: Rt, args: [Value; 3]) -> Outcome {
    take_or_wait(rt, Operation::Lock, lock, args)
}

pub const NATIVES: &[NativeEntry] = &[
    ("Permits.init", |vm, args| {
        let (permits, total) = (vm.expect::<Permits>(args.get(0))?, args.get(1).as_int());
        permits.total.set(total);
        permits.available.set(total - args.get(2).as_int());
        Ok(Value::UNIT)
    }),
    ("Permits.available", |vm, args| Ok(Value::int(vm.lock().read::<Permits>(args.get(0))?.available.get()))),
    ("Permits.owner", |vm, args| Ok(vm.lock().read::<Permits>(args.get(0))?.owner.get())),
    ("Permits.tryAcquire", |vm, args| {
        let (rt, permits, owner) = (vm.lock(), vm.expect::<Permits>(args.get(0))?, args.get(1));
        if permits.is_held_by(owner) { refuse_reentry(rt, owner) } else { Ok(permits.try_acquire(rt, owner).into()) }
    }),
    ("SemaphoreImpl.acquire", |vm, args| {
        vm.lock().called("SemaphoreImpl.acquire", [], || acquire(vm.lock(), [args.get(0), Value::NULL, args.get(1)]))
    }),
    ("SemaphoreImpl.release", |vm, args| {
        let (rt, permits) = (vm.lock(), vm.expect::<Permits>(args.get(0))?);
        rt.called("SemaphoreImpl.release", [], || permits.release(rt))
    }),
    ("MutexImpl.lock", |vm, args| {
        let (rt, permits) = (vm.lock(), vm.expect::<Permits>(args.get(0))?);
        let is_free = move || Value::from(permits.available.get() > 0);
        rt.calls(move |log| log.enter("MutexImpl.lock", &[]).answer("tryLock", &[], is_free()))
            .over(lock(rt, args.take()))
    }),
    ("MutexImpl.unlock", |vm, args| {
        let (rt, permits) = (vm.lock(), vm.expect::<Permits>(args.get(0))?);
        rt.called("MutexImpl.unlock", [], || permits.unlock(rt, args.get(1)))
    }),
    ("MutexImpl.registerLock", |vm, args| {
        let (permits, clause) = (vm.lock().expect::<Permits>(args.get(0))?, vm.expect::<Waiter>(args.get(1))?);
        let _calls = registering(vm.lock(), "onLockRegFunction");
        clause.prepare(Operation::Lock, permits.into());
        if permits.is_held_by(clause.element.get()) {
            clause.choose_now(Progress::Closed);
        } else if permits.try_acquire(vm.lock(), clause.element.get()) {
            clause.choose_now(Progress::Served);
        } else {
            clause.enter(permits);
        }
        Ok(Value::UNIT)
    }),
];
