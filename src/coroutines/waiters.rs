//! What channels, `select`, `Mutex` and `Semaphore` share: a queue of waiters, and the hand-over to one of them.
//!
//! An operation changes all the state that it has to and claims the continuation of whoever it serves, in one step.
//! Only then does it `wake` that continuation, which may run any code.

use super::cancellable::CancellableContinuation;
use super::channels::Channel;
use super::continuation::intercepted;
use super::detail::Log;
use super::known;
use super::select::Select;
use super::sync::Permits;
use crate::trace::{Party, Slip, Target, Wait, What};
use crate::vm::{NativeEntry, Object, Outcome, Ref, Rt, Value, Vm};
use crate::{record, word_enum};

word_enum! {
    /// The library's Kotlin code knows the first four by number.
    pub enum Operation { Send, Receive, ReceiveCatching, HasNext, Acquire, Lock }
}

word_enum! {
    pub enum Progress {
        Idle,
        /// In a queue, or dropped from it because its coroutine no longer waits there.
        Waiting,
        Served,
        /// The channel was closed instead.
        Closed,
    }
}

record! {
    pub struct WaitQueue(known::WAIT_QUEUE): Object {
        first: Option<Ref<Waiter>> as Link,
        last: Option<Ref<Waiter>> as Link,
    }

    /// One suspended call, a channel's iterator, or a clause of a `select`.
    pub struct Waiter(known::WAITER): Object {
        /// What it sends, or has received; for a mutex, the owner.
        pub element: Value,
        /// The `Channel` or the `Permits`.
        pub subject: Value as Link,
        pub context: Value as Link,
        /// It has this or a continuation.
        pub select: Option<Ref<Select>> as Link,
        continuation: Option<Ref<CancellableContinuation>> as Link,
        queue: Option<Ref<WaitQueue>> as Link,
        previous: Option<Ref<Waiter>> as Link,
        next: Option<Ref<Waiter>> as Link,
        pub operation: Operation as Bits8,
        pub progress: Progress as Bits8,
    }
}

/// A continuation that has its result, and must now be woken.
pub type Claimed = Option<Ref<CancellableContinuation>>;

/// A suspending native, whose last argument is its caller's continuation.
pub type Attempt = fn(Rt, [Value; 3]) -> Outcome;

impl WaitQueue {
    #[inline]
    pub fn first(&self) -> Option<Ref<Waiter>> {
        self.first.get()
    }

    pub fn waiters(&self) -> impl Iterator<Item = Ref<Waiter>> {
        std::iter::successors(self.first(), |waiter| waiter.next.get())
    }

    #[inline]
    pub fn push(&'static self, waiter: Ref<Waiter>) {
        let last = self.last.replace(Some(waiter));
        last.map_or(&self.first, |last| &last.next).set(Some(waiter));
        waiter.previous.set(last);
        waiter.queue.set(Some(self));
    }

    #[inline]
    pub fn pop(&self) -> Option<Ref<Waiter>> {
        self.first().inspect(|waiter| waiter.leave_queue())
    }
}

impl Waiter {
    #[inline]
    pub fn new(vm: Vm, operation: Operation, subject: Value, element: Value) -> Ref<Waiter> {
        let waiter = vm.create::<Waiter>();
        waiter.prepare(operation, subject);
        waiter.element.set(element);
        waiter
    }

    #[inline]
    pub fn prepare(&self, operation: Operation, subject: Value) {
        self.operation.set(operation);
        self.subject.set(subject);
    }

    #[inline]
    fn leave_queue(&self) {
        let Some(queue) = self.queue.take() else { return };
        let (previous, next) = (self.previous.take(), self.next.take());
        previous.map_or(&queue.first, |previous| &previous.next).set(next);
        next.map_or(&queue.last, |next| &next.previous).set(previous);
    }

    #[inline]
    pub fn enter(&'static self, queue: Ref<WaitQueue>) {
        self.progress.set(Progress::Waiting);
        queue.push(self);
    }

    /// Suspends in the queue. A coroutine that is cancelled already leaves it again at once.
    #[inline]
    pub fn wait_in(
        &'static self,
        rt: Rt,
        queue: Ref<WaitQueue>,
        continuation: Ref<CancellableContinuation>,
    ) -> Outcome {
        self.continuation.set(Some(continuation));
        self.context.set(continuation.context.get());
        self.enter(queue);
        if rt.tracing() {
            self.trace_target(rt, continuation);
        }
        let calls =
            rt.calls(move |log| log.enter(self.slow_path(), &[]).enter("suspendCancellableCoroutineReusable", &[]));
        calls.over(continuation.suspend(rt, self.into(), || match self.operation.get() {
            Operation::Send => Wait::Send,
            Operation::Receive | Operation::ReceiveCatching | Operation::HasNext => Wait::Receive,
            Operation::Acquire => Wait::Semaphore,
            Operation::Lock => Wait::Mutex,
        }))
    }

    #[inline(never)]
    fn trace_target(&self, rt: Rt, continuation: &CancellableContinuation) {
        let target = match rt.cast::<Channel>(self.subject.get()) {
            Some(channel) => channel.traced_as.get().checked_sub(1).map(Target::Channel),
            None => rt.cast::<Permits>(self.subject.get()).map(|permits| permits.as_target(rt)),
        };
        if let Some(target) = target {
            rt.trace_of(continuation, |id| What::Slip(Slip::Awaits { waiter: Party::Coroutine(id), target }));
        }
    }

    /// The library's function in which it suspends.
    fn slow_path(&self) -> &'static str {
        match self.operation.get() {
            Operation::Send => "sendOnNoWaiterSuspend",
            Operation::Receive => "receiveOnNoWaiterSuspend",
            Operation::ReceiveCatching => "receiveCatchingOnNoWaiterSuspend",
            Operation::HasNext => "hasNextOnNoWaiterSuspend",
            Operation::Acquire => "acquireSlowPath",
            Operation::Lock => "lockSuspend",
        }
    }

    /// None where its coroutine is cancelled, or its `select` cannot choose it. With `gives_back`, a cancellation
    /// that comes before the coroutine runs returns what it was handed.
    #[inline]
    fn claim(&'static self, outcome: Outcome, gives_back: bool) -> Claimed {
        let on_cancellation = gives_back.then(|| self.into());
        match self.select.get() {
            Some(select) => select.claim(self, on_cancellation),
            None => self.continuation.take().filter(|waiting| waiting.try_resume(outcome, on_cancellation)),
        }
    }

    #[inline]
    pub fn serve(&'static self, rt: Rt, result: Value, gives_back: bool) -> Claimed {
        let claimed = self.claim(Ok(result), gives_back)?;
        self.progress.set(Progress::Served);
        rt.log(move |log| self.log_claim(log));
        Some(claimed)
    }

    fn log_claim(&self, log: Log) -> Log {
        let log = match self.operation.get() {
            _ if self.subject.get().is_null() => log,
            Operation::Send => log.enter("updateCellReceive", &[]).enter("tryResumeSender", &[]),
            Operation::Acquire | Operation::Lock => {
                log.enter("tryResumeNextFromQueue", &[]).enter("tryResumeAcquire", &[])
            }
            _ => log.enter("updateCellSend", &[]).enter("tryResumeReceiver", &[]),
        };
        let name = if self.select.get().is_some() { "SelectImplementation.trySelect" } else { "tryResume" };
        log.answer(name, &[], Value::TRUE)
    }

    fn dispose(&self, rt: Rt) -> Outcome {
        self.subject.get().object().inspect(|subject| subject.touch_to_write());
        self.leave_queue();
        if self.progress.get() != Progress::Waiting {
            return Ok(Value::UNIT);
        }
        self.progress.set(Progress::Idle);
        match rt.cast::<Channel>(self.subject.get()) {
            Some(channel) if self.operation.get() == Operation::Send => {
                channel.undelivered(rt, self.element.get(), self.context.get())
            }
            _ => Ok(Value::UNIT),
        }
    }

    fn give_back(&self, rt: Rt) -> Outcome {
        let (subject, element) = (self.subject.get(), self.element.get());
        match self.operation.get() {
            Operation::Acquire => rt.expect::<Permits>(subject)?.release(rt),
            Operation::Lock => rt.expect::<Permits>(subject)?.unlock(rt, element),
            _ => rt.expect::<Channel>(subject)?.undelivered(rt, element, self.context.get()),
        }
    }

    async fn wake_closed(&'static self, rt: Rt) -> Outcome {
        // A `select` works out its result once it runs.
        let outcome = match self.select.get() {
            Some(_) => Ok(Value::UNIT),
            None => rt.expect::<Channel>(self.subject.get())?.answer_closed(rt, self.operation.get(), true).await,
        };
        wake(rt, self.claim(outcome, false), Value::UNIT)
    }
}

/// Ends a native with `result`, after waking the coroutine that it served, if any.
#[inline]
pub fn wake(rt: Rt, claimed: Claimed, result: Value) -> Outcome {
    match claimed {
        None => Ok(result),
        Some(continuation) => continuation.complete_resume(rt).then(move |_| Ok(result)).tail(),
    }
}

/// For an attempt that has to wait, and got no `CancellableContinuation::reusable`. Intercepting may run any code.
pub fn intercept_and_retry(rt: Rt, caller: Value, attempt: Attempt, args: [Value; 3]) -> Outcome {
    intercepted(rt, caller).then(move |_| attempt(rt, args)).tail()
}

pub const NATIVES: &[NativeEntry] = &[
    ("Waiter.operation", |vm, args| Ok(Value::int(vm.expect::<Waiter>(args.get(0))?.operation.get() as i32))),
    ("Waiter.element", |vm, args| Ok(vm.expect::<Waiter>(args.get(0))?.element.get())),
    ("Waiter.isClosed", |vm, args| Ok((vm.expect::<Waiter>(args.get(0))?.progress.get() == Progress::Closed).into())),
    ("Waiter.dispose", |vm, args| vm.expect::<Waiter>(args.get(0))?.dispose(vm.lock())),
    ("Waiter.invoke", |vm, args| vm.expect::<Waiter>(args.get(0))?.give_back(vm.lock())),
    ("Waiter.wakeClosed", |vm, args| vm.lock().frame(vm.expect::<Waiter>(args.get(0))?.wake_closed(vm.lock())).tail()),
];
