//! How natives are called, and how they call back.

use super::stack::{NativeFrame, SPARE_REGISTERS};
use super::{BaseContinuation, Method, Ref, Thrown, Value, Vm, known};
use crate::bytecode::{FunctionId, Selector};
use std::alloc::Layout;
use std::cell::Cell;
use std::pin::Pin;
use std::ptr::NonNull;
use std::task::{Context, Poll};

pub type Outcome<T = Value> = Result<T, Thrown>;
pub type Native = fn(Vm, Args) -> Outcome;
/// A native under the key of its `external` declaration.
pub type NativeEntry = (&'static str, Native);

/// Receivers first, and a suspend function's continuation last. Read them before asking for a call.
#[derive(Clone, Copy)]
pub struct Args<'a> {
    first: *const Value,
    count: usize,
    /// Keeps it out of futures, which outlive it.
    call: std::marker::PhantomData<&'a ()>,
}

impl Args<'_> {
    /// # Safety
    /// That many registers stay in place while the native runs.
    #[inline(always)]
    pub(super) unsafe fn new(first: *const Value, count: usize) -> Self {
        Args { first, count, call: std::marker::PhantomData }
    }

    pub fn count(self) -> usize {
        self.count
    }

    /// Null past the end, so that overloads can share a native.
    #[inline(always)]
    pub fn get(self, index: usize) -> Value {
        // SAFETY: within the count.
        if index < self.count { unsafe { self.first.add(index).read() } } else { Value::NULL }
    }

    /// The first N.
    #[inline(always)]
    pub fn take<const N: usize>(self) -> [Value; N] {
        std::array::from_fn(|index| self.get(index))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Request {
    None,
    /// The arguments are in the spare registers.
    Call(Method, u16),
    Frame(NativeFrame),
    /// With the outcome in `Fiber::reply`.
    Resume(Ref<BaseContinuation>),
    /// Only to pass through the driver, which may end the slice.
    Pause,
    Park,
    /// The frames are as they should be, and the top one is to go on.
    Proceed,
}

/// An `Outcome` as two whole words. Copying the enum itself reads across fields that were just written one by one,
/// which stalls a processor.
#[derive(Default)]
pub(super) struct ReplyCell {
    value: Cell<Value>,
    thrown: Cell<Option<Thrown>>,
}

impl ReplyCell {
    #[inline(always)]
    pub fn get(&self) -> Outcome {
        self.thrown.get().map_or(Ok(self.value.get()), Err)
    }

    #[inline(always)]
    pub fn set(&self, outcome: Outcome) {
        self.value.set(outcome.unwrap_or_default());
        self.thrown.set(outcome.err());
    }
}

/// The result of what a native has asked the driver for, or one that is there already. Await it, `tail` it or
/// follow it with `then`, at once.
#[must_use]
pub struct Reply(Vm);

impl Reply {
    #[inline(always)]
    fn is_ready(&self) -> bool {
        // SAFETY: a `Cell` of this thread; reading in place spares a copy.
        matches!(unsafe { &*self.0.request.as_ptr() }, Request::None)
    }

    /// Makes the result that of the native itself, which must return this straight away.
    #[inline(always)]
    pub fn tail(self) -> Outcome {
        if self.is_ready() { self.0.reply.get() } else { Ok(Value::PENDING) }
    }

    /// Goes on with the value, under the runtime lock; `next` may end with `tail`. Where the value is there already
    /// this is a plain call, so a path that rarely calls back into Kotlin needs no frame.
    #[inline(always)]
    pub fn then(self, next: impl FnOnce(Value) -> Outcome + 'static) -> Reply {
        let vm = self.0;
        if self.is_ready() { vm.answer(vm.reply.get().and_then(next)) } else { self.defer(next) }
    }

    /// Drops `held` once the result is there. The frame that this takes costs no fuel, so it changes no schedule.
    #[cold]
    #[inline(never)]
    pub fn holding(self, held: impl Sized + 'static) -> Reply {
        let vm = self.0;
        if !self.is_ready() {
            let release = async move {
                drop(held);
                vm.refund_tick();
                self.await
            };
            let frame = vm.place(release, false);
            // SAFETY: used at once.
            unsafe { vm.stack() }.deferred.push(frame);
        }
        Reply(vm)
    }

    #[cold]
    #[inline(never)]
    fn defer(self, next: impl FnOnce(Value) -> Outcome + 'static) -> Reply {
        let vm = self.0;
        let frame = vm.place(async move { next(self.await?) }, true);
        // SAFETY: used at once.
        unsafe { vm.stack() }.deferred.push(frame);
        Reply(vm)
    }
}

impl Future for Reply {
    type Output = Outcome;

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, _: &mut Context) -> Poll<Outcome> {
        if self.is_ready() || self.0.run_requested_code() { Poll::Ready(self.0.reply.get()) } else { Poll::Pending }
    }
}

impl Vm {
    #[inline(always)]
    pub(super) fn ask(self, request: Request) -> Reply {
        self.request.set(request);
        Reply(self)
    }

    /// The implementation that a call on `receiver` would run.
    #[inline(always)]
    pub fn method(self, receiver: Value, selector: Selector) -> Option<Method> {
        self.row(selector).entry(receiver.class()?)?.method()
    }

    /// Calls a method of the first argument.
    #[inline]
    pub fn call<const N: usize>(self, selector: Selector, args: [Value; N]) -> Reply {
        const { assert!(N > 0 && N <= SPARE_REGISTERS) };
        self.call_with(selector, &args)
    }

    pub(super) fn call_with(self, selector: Selector, args: &[Value]) -> Reply {
        let Some(callee) = self.method(args[0], selector) else { return self.answer(Err(self.no_method(args[0]))) };
        self.call_directly(callee, args)
    }

    /// At most `SPARE_REGISTERS` arguments, and as many as the callee takes.
    #[inline(always)]
    fn call_directly(self, callee: Method, args: &[Value]) -> Reply {
        // SAFETY: no other borrow of the stack is alive while a native runs.
        let stack = unsafe { &mut *self.stack.get() };
        let top = stack.top();
        for (register, &value) in stack.registers[top..].iter_mut().zip(args) {
            // SAFETY: it is a reference. Plain writes would become a `memcpy`, which a browser takes long to call.
            unsafe { std::ptr::write_volatile(register, value) };
        }
        self.ask(Request::Call(callee, args.len() as u16))
    }

    /// Calls a function value, which is the first argument.
    #[inline]
    pub fn invoke<const N: usize>(self, args: [Value; N]) -> Reply {
        const { assert!(N as u32 <= known::INVOKE_5.0 + 1) };
        self.call(Selector(known::INVOKE_0.0 + N as u32 - 1), args)
    }

    pub fn call_function(self, function: FunctionId, args: &[Value]) -> Reply {
        self.call_directly(Method::Function(&self.program().functions[function.0 as usize]), args)
    }

    /// A reply that is there already; or, for what `tail` gave, the same reply again.
    #[inline(always)]
    pub fn answer(self, outcome: Outcome) -> Reply {
        if !matches!(outcome, Ok(Value::PENDING)) {
            self.reply.set(outcome);
        }
        Reply(self)
    }

    /// Runs the future as a new frame of this thread. It may end with `tail`.
    #[inline(always)]
    pub fn frame<F: Future<Output = Outcome> + 'static>(self, future: F) -> Reply {
        self.ask(Request::Frame(self.place(future, false)))
    }

    #[inline(always)]
    pub(super) fn place<F: Future<Output = Outcome> + 'static>(self, future: F, needs_lock: bool) -> NativeFrame {
        const { assert!(align_of::<F>() <= align_of::<u64>()) };
        // SAFETY: no other borrow of the arena is alive, and it gives room for an `F`.
        unsafe {
            let arena = &mut *self.arena.get();
            let mark = arena.mark;
            let place: NonNull<F> = arena.allocate(Layout::new::<F>()).cast();
            place.write(future);
            NativeFrame { future: place, needs_lock, mark }
        }
    }

    /// Lets the host end the slice here, if its fuel is used up.
    pub async fn breathe(self) {
        // It cannot fail.
        let _ = self.pause().await;
    }

    /// `breathe` as a reply.
    pub fn pause(self) -> Reply {
        if self.fuel.get() <= 0 { self.ask(Request::Pause) } else { self.answer(Ok(Value::UNIT)) }
    }

    /// Kotlin's `a == b`.
    pub async fn equals(self, a: Value, b: Value) -> Outcome<bool> {
        match a.plainly_equals(b) {
            Some(equal) => Ok(equal),
            None => Ok(self.call(known::EQUALS, [a, b]).await?.as_bool()),
        }
    }

    /// Kotlin's `"$value"`, for messages.
    pub async fn display(self, value: Value) -> Outcome<String> {
        let text = if value.is_null() { value } else { self.call(known::TO_STRING, [value]).await? };
        Ok(text.text().map_or_else(|| "null".to_owned(), String::from_utf16_lossy))
    }
}
