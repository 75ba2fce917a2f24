//! Runs a thread's top frame, and at most the code that a native there asks for, so the Rust stack stays flat however deep the Kotlin stack is.

use super::calls::Request;
use super::stack::{MOST_FRAMES, NativeFrame, Stack};
use super::{Args, Method, Outcome, Thrown, Value, Vm};
use crate::bytecode::Function;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

pub(super) enum Pause {
    Preempted,
    Parked,
    Ended,
}

impl Vm {
    /// # Safety
    /// The borrow ends before anything else of the VM is called.
    #[inline(always)]
    pub(super) unsafe fn stack(self) -> &'static mut Stack {
        // SAFETY: only the thread that runs the fiber gets here, and the caller's promise.
        unsafe { &mut *self.0.stack.get() }
    }

    /// Gives a new fiber its bottom frame.
    pub(super) fn begin<F: Future<Output = Outcome> + 'static>(self, body: F) {
        let frame = self.place(body, true);
        // SAFETY: used at once.
        unsafe { self.stack() }.push_native(frame);
    }

    // Apart from the hosts, for the same reason as `interpret`.
    #[inline(never)]
    pub(super) fn drive(self) -> Pause {
        self.refuel();
        loop {
            // SAFETY: used at once.
            let Some(frame) = unsafe { self.stack() }.frames.last() else { return Pause::Ended };
            if self.fuel.get() <= 0 {
                return Pause::Preempted;
            }
            let outcome = if frame.function.is_some() {
                let Some(outcome) = self.interpret() else { return Pause::Preempted };
                outcome
            } else {
                self.poll_native()
            };
            if !self.settle(outcome) {
                return Pause::Parked;
            }
        }
    }

    /// Comes before the native on top starts or goes on.
    #[inline(always)]
    fn enter_native(self) -> NativeFrame {
        self.fuel.set(self.fuel.get() - 1);
        // SAFETY: used at once, and a native is on top.
        let native = unsafe { *self.stack().natives.last().unwrap_unchecked() };
        if native.needs_lock {
            self.lock();
        }
        native
    }

    #[inline(always)]
    fn poll_native(self) -> Outcome {
        let NativeFrame { mut future, mark, .. } = self.enter_native();
        // SAFETY: each borrow of the stack is used at once. The future is alive, and never moves.
        unsafe {
            let polled = Pin::new_unchecked(future.as_mut()).poll(&mut Context::from_waker(Waker::noop()));
            // Field by field, for the reason that `ReplyCell` gives.
            let (value, thrown) = match polled {
                Poll::Pending => return Ok(Value::PENDING),
                Poll::Ready(Ok(value)) => (value, None),
                Poll::Ready(Err(exception)) => (Value::NULL, Some(exception)),
            };
            future.drop_in_place();
            self.stack().natives.pop();
            self.stack().frames.pop();
            // A future that it has tail-called lies above it, and frees the memory of both.
            match (&mut *self.request.as_ptr(), self.stack().deferred.first_mut()) {
                (Request::Frame(next), _) | (_, Some(next)) => next.mark = mark,
                _ => (*self.arena.get()).mark = mark,
            }
            thrown.map_or(Ok(value), Err)
        }
    }

    /// Carries out a pending request, or hands a result to the top frame. False where the thread has parked.
    #[inline(always)]
    fn settle(self, mut outcome: Outcome) -> bool {
        // SAFETY: each borrow of the stack is used at once, and registers do not move while a native runs.
        unsafe {
            while matches!(outcome, Ok(Value::PENDING)) {
                if !self.stack().deferred.is_empty() {
                    self.push_deferred();
                }
                outcome = match self.request.replace(Request::None) {
                    Request::Call(Method::Function(function), _) => match self.push_called(function) {
                        Ok(()) => return true,
                        Err(exception) => Err(exception),
                    },
                    Request::Call(Method::Native(native), count) => {
                        let first = self.stack().registers.as_ptr().add(self.stack().top());
                        native(self, Args::new(first, count.into()))
                    }
                    // The runtime's own frames may go a little deeper than code, to finish what it has begun.
                    Request::Frame(native) if self.stack().frames.len() < MOST_FRAMES + 1_000 => {
                        self.stack().push_native(native);
                        return true;
                    }
                    Request::Frame(native) => {
                        native.future.drop_in_place();
                        (*self.arena.get()).mark = native.mark;
                        Err(self.stack_overflow())
                    }
                    Request::Resume(continuation) => match self.push_resumed(continuation, self.reply.get()) {
                        Ok(()) => return true,
                        Err(exception) => Err(exception),
                    },
                    Request::Proceed => return true,
                    Request::Pause => Ok(Value::UNIT),
                    Request::Park => {
                        self.deliver(Ok(Value::UNIT));
                        return false;
                    }
                    Request::None => unreachable!("a native is pending only on a request"),
                };
            }
        }
        self.deliver(outcome);
        true
    }

    /// For the native on top, which awaits a reply. Code that returns or suspends within the slice is run right here, as the
    /// driver would run it, which spares leaving the future and finding the way back in. True if the reply is there.
    #[inline(never)]
    pub(super) fn run_requested_code(self) -> bool {
        // SAFETY: each borrow is used at once.
        unsafe {
            if self.fuel.get() <= 0 || !self.stack().deferred.is_empty() {
                return false;
            }
            let pushed = match *self.request.as_ptr() {
                Request::Resume(continuation) => self.push_resumed(continuation, self.reply.get()),
                Request::Call(Method::Function(function), _) => self.push_called(function),
                _ => return false,
            };
            self.request.set(Request::None);
            match pushed.map_or_else(|exception| Some(Err(exception)), |()| self.interpret()) {
                Some(Ok(Value::PENDING)) => return false,
                Some(Ok(value)) => {
                    self.reply.set(Ok(value));
                    if self.fuel.get() > 0 {
                        self.enter_native();
                        return true;
                    }
                }
                Some(Err(exception)) => self.unwind(exception),
                None => {}
            }
            self.request.set(Request::Proceed);
            false
        }
    }

    #[inline(always)]
    fn push_called(self, function: &'static Function) -> Outcome<()> {
        // SAFETY: not used after `stack_overflow`.
        let stack = unsafe { self.stack() };
        if stack.push_code(function, stack.top()) { Ok(()) } else { Err(self.stack_overflow()) }
    }

    /// Their futures lie in the arena in the opposite order to their frames, so the outermost frees them all.
    #[cold]
    fn push_deferred(self) {
        // SAFETY: nothing else of the VM is called.
        let (stack, request, arena) = unsafe { (self.stack(), &mut *self.request.as_ptr(), &*self.arena.get()) };
        let requested = if let Request::Frame(frame) = request { Some(frame) } else { None };
        let frames = requested.into_iter().chain(&mut stack.deferred);
        let mut lowest = frames.map(|frame| std::mem::replace(&mut frame.mark, arena.mark)).min();
        while let Some(frame) = stack.deferred.pop() {
            stack.push_native(NativeFrame { mark: lowest.take().unwrap_or(frame.mark), ..frame });
        }
    }

    #[inline(always)]
    fn deliver(self, outcome: Outcome) {
        // SAFETY: not used after `unwind`.
        let stack = unsafe { self.stack() };
        match (outcome, stack.frames.last()) {
            (Ok(value), Some(frame)) if frame.function.is_some() => {
                stack.registers[frame.base as usize + usize::from(frame.dst)] = value;
            }
            (Ok(_), _) => self.reply.set(outcome),
            (Err(exception), _) => self.unwind(exception),
        }
    }

    /// Pops frames of code up to a handler or a native.
    fn unwind(self, exception: Thrown) {
        // SAFETY: nothing else of the VM is called.
        let stack = unsafe { self.stack() };
        while let Some(frame) = stack.frames.last_mut() {
            let Some(function) = frame.function else { break };
            let at = frame.current(function) as u32;
            if let Some(handler) = function.handlers.iter().find(|handler| (handler.start..handler.end).contains(&at)) {
                frame.pc = &function.code[handler.target as usize];
                stack.registers[frame.base as usize + usize::from(handler.exception)] = exception.into();
                return;
            }
            stack.frames.pop();
        }
        self.reply.set(Err(exception));
    }
}
