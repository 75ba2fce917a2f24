//! `BufferedChannel`: a buffer, and a queue of either senders or receivers.
//!
//! Receivers wait only while the buffer is empty, and senders only while it is full. Closing, and every answer that a
//! closed channel gives, is the library's Kotlin code.

use super::cancellable::CancellableContinuation;
use super::select::registering;
use super::waiters::{Attempt, Claimed, Operation, Progress, WaitQueue, Waiter, intercept_and_retry, wake};
use super::{Deque, known, traffic};
use crate::trace::{Change, ConduitKind};
use crate::vm::{NativeEntry, Outcome, Ref, Reply, Rt, Value, Vm};
use crate::{record, word_enum};

word_enum! {
    /// In the order of `BufferOverflow`.
    pub enum Overflow { Suspend, DropOldest, DropLatest }
}

impl Overflow {
    pub fn of_ordinal(ordinal: Value) -> Overflow {
        [Overflow::Suspend, Overflow::DropOldest, Overflow::DropLatest][ordinal.as_int() as usize % 3]
    }
}

word_enum! {
    enum Status { Open, Closed, Cancelled }
}

record! {
    pub struct Channel(known::CHANNEL): WaitQueue {
        buffer: Ref<Deque>,
        capacity: u32,
        overflow: Overflow,
        /// Whether it has an `onUndeliveredElement`.
        reports_undelivered: bool,
        status: Status,
        close_cause: Value,
        /// What `traffic::open` gave.
        pub traced_as: u32,
    }
}

enum Put {
    /// With the receiver that got the element, if one did.
    Accepted(Claimed),
    /// Accepted in place of this element.
    Displaced(Value),
    /// The element itself is dropped.
    Dropped,
    Full,
    Closed,
}

enum Taken {
    /// With the sender that can go on now, if one can.
    Element(Value, Claimed),
    Empty,
    Closed,
}

/// What a receiving operation returns for an element.
#[inline]
fn received(vm: Vm, operation: Operation, element: Value) -> Value {
    match operation {
        Operation::HasNext => Value::TRUE,
        Operation::ReceiveCatching => {
            let result = vm.instantiate(known::CHANNEL_RESULT);
            result.words()[0].set(element);
            result.into()
        }
        _ => element,
    }
}

impl Channel {
    #[inline]
    fn trace(&self, rt: Rt, change: Change, element: Option<Value>) {
        if self.traced_as.get() != 0 {
            let held = if change == Change::Cancelled { 0 } else { self.buffer.get().len() };
            traffic::change(*rt, self.traced_as.get(), change, element, held, 0);
        }
    }

    #[inline]
    fn has_senders(&self) -> bool {
        self.first().is_some_and(|waiter| waiter.operation.get() == Operation::Send)
    }

    #[inline]
    fn has_receivers(&self) -> bool {
        self.first().is_some_and(|waiter| waiter.operation.get() != Operation::Send)
    }

    fn has_elements(&self) -> bool {
        self.status.get() != Status::Cancelled && (!self.buffer.get().is_empty() || self.has_senders())
    }

    #[inline]
    fn put(&self, rt: Rt, element: Value) -> Put {
        self.touch_to_write();
        if self.status.get() != Status::Open {
            return Put::Closed;
        }
        while let Some(receiver) = self.has_receivers().then(|| self.pop()).flatten() {
            let result = received(*rt, receiver.operation.get(), element);
            if let claimed @ Some(_) = receiver.serve(rt, result, self.reports_undelivered.get()) {
                receiver.element.set(element);
                self.trace(rt, Change::Handed, Some(element));
                return Put::Accepted(claimed);
            }
        }
        let buffer = self.buffer.get();
        let put = match self.overflow.get() {
            _ if buffer.len() < self.capacity.get() as usize => Put::Accepted(None),
            Overflow::DropOldest => Put::Displaced(buffer.pop_front().unwrap_or_default()),
            Overflow::DropLatest => {
                self.trace(rt, Change::Dropped, Some(element));
                return Put::Dropped;
            }
            Overflow::Suspend => return Put::Full,
        };
        buffer.push_back(*rt, element);
        rt.log(move |log| log.enter("updateCellSend", &[]).enter("storeElement", &[element]));
        self.trace(rt, Change::Buffered, Some(element));
        put
    }

    #[inline]
    fn take(&self, rt: Rt) -> Taken {
        self.touch_to_write();
        if self.status.get() == Status::Cancelled {
            return Taken::Closed;
        }
        let buffer = self.buffer.get();
        let oldest = buffer.pop_front();
        if let Some(element) = oldest {
            rt.log(move |log| log.enter("updateCellReceive", &[]).answer("retrieveElement", &[], element));
            self.trace(rt, Change::Received, oldest);
        }
        while let Some(sender) = self.has_senders().then(|| self.pop()).flatten() {
            if let claimed @ Some(_) = sender.serve(rt, Value::UNIT, false) {
                let element = sender.element.get();
                oldest.inspect(|_| buffer.push_back(*rt, element));
                self.trace(rt, if oldest.is_some() { Change::Admitted } else { Change::Fetched }, Some(element));
                return Taken::Element(oldest.unwrap_or(element), claimed);
            }
        }
        match oldest {
            Some(element) => Taken::Element(element, None),
            None if self.status.get() == Status::Open => Taken::Empty,
            None => Taken::Closed,
        }
    }

    pub fn answer_closed(&self, rt: Rt, operation: Operation, has_waited: bool) -> Reply {
        rt.call(known::ANSWER_CLOSED, [self.into(), Value::int(operation as i32), has_waited.into()])
    }

    /// Ends a native by calling `onUndeliveredElement`. Its failure is thrown if the context is null.
    pub fn undelivered(&self, rt: Rt, element: Value, context: Value) -> Outcome {
        if !self.reports_undelivered.get() {
            return Ok(Value::UNIT);
        }
        rt.call(known::UNDELIVERED, [self.into(), element, context]).tail()
    }

    fn try_send(&'static self, rt: Rt, element: Value) -> Outcome {
        match self.put(rt, element) {
            Put::Accepted(receiver) => wake(rt, receiver, Value::TRUE),
            Put::Displaced(oldest) if self.reports_undelivered.get() => rt
                .frame(async move {
                    rt.call(known::UNDELIVERED, [self.into(), oldest, Value::NULL]).await.and(Ok(Value::TRUE))
                })
                .tail(),
            Put::Displaced(_) | Put::Dropped => Ok(Value::TRUE),
            Put::Full => Ok(Value::FALSE),
            Put::Closed => Ok(Value::NULL),
        }
    }

    fn try_receive(&self, rt: Rt) -> Outcome {
        match self.take(rt) {
            Taken::Element(element, sender) => wake(rt, sender, received(*rt, Operation::ReceiveCatching, element)),
            Taken::Empty => Ok(Value::NULL),
            Taken::Closed => self.answer_closed(rt, Operation::ReceiveCatching, false).tail(),
        }
    }

    fn register_send(&'static self, rt: Rt, clause: Ref<Waiter>) -> Outcome {
        clause.prepare(Operation::Send, self.into());
        let put = self.put(rt, clause.element.get());
        match put {
            Put::Full => clause.enter(self),
            Put::Closed => clause.choose_now(Progress::Closed),
            _ => clause.choose_now(Progress::Served),
        }
        match put {
            Put::Accepted(receiver) => wake(rt, receiver, Value::UNIT),
            Put::Displaced(oldest) => self.undelivered(rt, oldest, Value::NULL),
            // Where elements are dropped, the clause is a `trySend`, which reports none of its own.
            Put::Closed if self.overflow.get() == Overflow::Suspend => {
                self.undelivered(rt, clause.element.get(), clause.context.get())
            }
            Put::Closed | Put::Dropped | Put::Full => Ok(Value::UNIT),
        }
    }

    fn register_receive(&'static self, rt: Rt, clause: Ref<Waiter>) -> Outcome {
        clause.prepare(Operation::Receive, self.into());
        match self.take(rt) {
            Taken::Element(element, sender) => {
                clause.element.set(element);
                clause.choose_now(Progress::Served);
                return wake(rt, sender, Value::UNIT);
            }
            Taken::Empty => clause.enter(self),
            Taken::Closed => clause.choose_now(Progress::Closed),
        }
        Ok(Value::UNIT)
    }

    fn mark_closed(&self, rt: Rt, cause: Value, cancel: bool) -> bool {
        self.touch_to_write();
        let was = self.status.get();
        let name = if cancel { "BufferedChannel.cancel" } else { "BufferedChannel.close" };
        let _calls = rt.calls(move |log| log.enter(name, &[]).enter("closeOrCancelImpl", &[cause, cancel.into()]));
        self.status.set(was.max(if cancel { Status::Cancelled } else { Status::Closed }));
        if was == Status::Open {
            self.close_cause.set(cause);
        }
        // Each consumer cancels its channel at the end, which is no news once that is closed and empty.
        if was == Status::Open || cancel && !self.buffer.get().is_empty() {
            self.trace(rt, if cancel { Change::Cancelled } else { Change::Closed }, None);
        }
        was == Status::Open
    }

    fn contents(&self, rt: Rt) -> Value {
        let contents: Vec<Value> = self.buffer.get().iter().chain(self.waiters().map(Value::from)).collect();
        rt.burn(contents.len());
        rt.array_of(&contents).into()
    }

    /// What was sent before a plain `close` can still be received, so that evicts only receivers.
    fn evict(&self, rt: Rt) -> Value {
        self.touch_to_write();
        if self.has_elements() {
            return rt.array(0).into();
        }
        let contents = self.contents(rt);
        self.buffer.set(rt.create());
        while let Some(waiter) = self.pop() {
            waiter.progress.set(Progress::Closed);
        }
        contents
    }
}

fn send(rt: Rt, args @ [this, element, caller]: [Value; 3]) -> Outcome {
    let channel = rt.expect::<Channel>(this)?;
    match channel.put(rt, element) {
        Put::Accepted(receiver) => wake(rt, receiver, Value::UNIT),
        Put::Displaced(oldest) => channel.undelivered(rt, oldest, Value::NULL),
        Put::Dropped => channel.undelivered(rt, element, Value::NULL),
        Put::Closed => rt.call(known::SEND_TO_CLOSED, args).tail(),
        Put::Full => match CancellableContinuation::reusable(*rt, caller)? {
            Some(continuation) => Waiter::new(*rt, Operation::Send, this, element).wait_in(rt, channel, continuation),
            None => intercept_and_retry(rt, caller, send, args),
        },
    }
}

fn take_or_wait(rt: Rt, operation: Operation, again: Attempt, args @ [this, caller, _]: [Value; 3]) -> Outcome {
    let channel = rt.expect::<Channel>(this)?;
    match channel.take(rt) {
        Taken::Element(element, sender) => wake(rt, sender, received(*rt, operation, element)),
        Taken::Closed => channel.answer_closed(rt, operation, false).tail(),
        Taken::Empty => match CancellableContinuation::reusable(*rt, caller)? {
            Some(continuation) => Waiter::new(*rt, operation, this, Value::NULL).wait_in(rt, channel, continuation),
            None => intercept_and_retry(rt, caller, again, args),
        },
    }
}

fn receive(rt: Rt, args: [Value; 3]) -> Outcome {
    take_or_wait(rt, Operation::Receive, receive, args)
}

fn receive_catching(rt: Rt, args: [Value; 3]) -> Outcome {
    CancellableContinuation::apart(*rt, args[1], || {
        take_or_wait(rt, Operation::ReceiveCatching, receive_catching, args)
    })
}

/// An iterator is its own waiter, and keeps there the element that `next` will give.
fn has_next(rt: Rt, args @ [this, caller, _]: [Value; 3]) -> Outcome {
    let iterator = rt.expect::<Waiter>(this)?;
    match iterator.progress.get() {
        Progress::Served => return Ok(Value::TRUE),
        Progress::Waiting => return Err(rt.illegal_state("Another coroutine is waiting in this iterator")),
        Progress::Idle | Progress::Closed => {}
    }
    let channel = rt.expect::<Channel>(iterator.subject.get())?;
    match channel.take(rt) {
        Taken::Element(element, sender) => {
            iterator.element.set(element);
            iterator.progress.set(Progress::Served);
            wake(rt, sender, Value::TRUE)
        }
        Taken::Closed => {
            iterator.progress.set(Progress::Closed);
            channel.answer_closed(rt, Operation::HasNext, false).tail()
        }
        Taken::Empty => match CancellableContinuation::reusable(*rt, caller)? {
            Some(continuation) => iterator.wait_in(rt, channel, continuation),
            None => intercept_and_retry(rt, caller, has_next, args),
        },
    }
}

fn next(rt: Rt, iterator: Ref<Waiter>) -> Outcome {
    let progress = iterator.progress.get();
    if matches!(progress, Progress::Idle | Progress::Waiting) {
        return Err(rt.illegal_state("`hasNext()` has not been invoked"));
    }
    iterator.progress.set(Progress::Idle);
    if progress == Progress::Closed {
        return rt.expect::<Channel>(iterator.subject.get())?.answer_closed(rt, Operation::Receive, false).tail();
    }
    Ok(iterator.element.replace(Value::NULL))
}

/// A native whose receiver is a channel.
macro_rules! method {
    ($key:literal, |$rt:ident, $channel:ident $(, $arg:ident)*| $body:expr) => {
        ($key, |vm, args| {
            let [this, $($arg),*] = args.take();
            let $rt = vm.lock();
            let $channel = $rt.expect::<Channel>(this)?;
            $channel.touch_to_read();
            $body
        })
    };
}

pub const NATIVES: &[NativeEntry] = &[
    method!("ChannelCore.init", |rt, channel, capacity, overflow, reports_undelivered| {
        channel.buffer.set(rt.create());
        channel.capacity.set(capacity.as_int() as u32);
        channel.overflow.set(Overflow::of_ordinal(overflow));
        channel.reports_undelivered.set(reports_undelivered.as_bool());
        channel.traced_as.set(traffic::open(*rt, ConduitKind::Channel, channel.capacity.get()));
        Ok(Value::UNIT)
    }),
    method!("ChannelCore.closeCause", |rt, channel| Ok(channel.close_cause.get())),
    method!("ChannelCore.isCancelled", |rt, channel| Ok((channel.status.get() == Status::Cancelled).into())),
    method!("ChannelCore.put", |rt, channel, element| {
        rt.called("BufferedChannel.trySend", [element], || channel.try_send(rt, element))
    }),
    method!("ChannelCore.take", |rt, channel| rt.called("BufferedChannel.tryReceive", [], || channel.try_receive(rt))),
    method!("ChannelCore.registerSend", |rt, channel, clause| {
        registering(rt, "registerSelectForSend").over(channel.register_send(rt, rt.expect(clause)?))
    }),
    method!("ChannelCore.registerReceive", |rt, channel, clause| {
        registering(rt, "registerSelectForReceive").over(channel.register_receive(rt, rt.expect(clause)?))
    }),
    method!("ChannelCore.markClosed", |rt, channel, cause, cancel| {
        Ok(channel.mark_closed(rt, cause, cancel.as_bool()).into())
    }),
    method!("ChannelCore.contents", |rt, channel| Ok(channel.contents(rt))),
    method!("ChannelCore.evict", |rt, channel| Ok(channel.evict(rt))),
    method!("BufferedChannel.isClosedForSend", |rt, channel| Ok((channel.status.get() != Status::Open).into())),
    method!("BufferedChannel.isClosedForReceive", |rt, channel| {
        Ok((channel.status.get() != Status::Open && !channel.has_elements()).into())
    }),
    method!("BufferedChannel.isEmpty", |rt, channel| {
        Ok((channel.status.get() == Status::Open && !channel.has_elements()).into())
    }),
    ("BufferedChannel.send", |vm, args| {
        vm.lock().called("BufferedChannel.send", [args.get(1)], || send(vm.lock(), args.take()))
    }),
    ("BufferedChannel.receive", |vm, args| {
        vm.lock().called("BufferedChannel.receive", [], || receive(vm.lock(), args.take()))
    }),
    ("BufferedChannel.receiveCatching", |vm, args| {
        vm.lock().called("BufferedChannel.receiveCatching", [], || receive_catching(vm.lock(), args.take()))
    }),
    ("BufferedChannelIterator.init", |vm, args| {
        vm.expect::<Waiter>(args.get(0))?.prepare(Operation::HasNext, args.get(1));
        Ok(Value::UNIT)
    }),
    ("BufferedChannelIterator.hasNext", |vm, args| {
        vm.lock().called("BufferedChannelIterator.hasNext", [], || has_next(vm.lock(), args.take()))
    }),
    ("BufferedChannelIterator.next", |vm, args| next(vm.lock(), vm.expect(args.get(0))?)),
];
