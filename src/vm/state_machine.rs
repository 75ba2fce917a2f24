//! The continuations of suspend functions and lambdas: making them, saving registers in them, and resuming them.

use super::calls::Request;
use super::classes::Resumption;
use super::heap::Shape;
use super::stack::Frame;
use super::{Field, Object, Outcome, Record, Ref, Reply, Value, Vm, known};
use crate::bytecode::{ClassId, StateMachine};
use crate::record;
use crate::trace::CoroutineId;

record! {
    /// What a suspend function gets as its continuation: its caller's `BaseContinuation`, or a coroutine.
    pub struct Completion(known::ANY): Object {
        pub context: Value as Link,
        coroutine: CoroutineId as Bits32,
    }

    /// `BaseContinuationImpl`. The saved registers follow.
    pub struct BaseContinuation(known::BASE_CONTINUATION): Completion {
        pub completion: Value as Link,
        pub intercepted: Option<Value> as Link,
        pub label: u16 as Bits16,
    }
}

impl BaseContinuation {
    pub fn saved_registers(&self) -> &[Field<Value>] {
        &self.words()[Self::FIELDS.into()..]
    }

    /// The first of the fields for saved registers.
    #[inline(always)]
    pub(super) fn saved(&self) -> *const Field<Value> {
        (self.address() + size_of::<BaseContinuation>()) as *const Field<Value>
    }
}

impl Completion {
    /// The coroutine that it belongs to; 0 for none, as in a `sequence`.
    #[inline]
    pub fn coroutine(&self) -> CoroutineId {
        self.coroutine.get()
    }

    #[inline]
    pub fn set_coroutine(&self, coroutine: CoroutineId) {
        self.coroutine.set(coroutine);
    }
}

impl Vm {
    #[inline(always)]
    pub fn is_completion(self, value: Value) -> bool {
        self.is(value, known::BASE_CONTINUATION) || self.is(value, known::ABSTRACT_COROUTINE)
    }

    /// The last argument of a suspend function.
    #[inline(always)]
    pub fn completion(self, value: Value) -> Outcome<Ref<Completion>> {
        // SAFETY: the records of both classes begin with a `Completion`.
        self.is_completion(value)
            .then(|| unsafe { value.record() })
            .flatten()
            .ok_or_else(|| self.bad_cast(value, known::BASE_CONTINUATION))
    }

    #[inline(always)]
    fn new_continuation(self, class: ClassId, completion: Value) -> Ref<BaseContinuation> {
        let fields = self.loaded(class).fields.max(BaseContinuation::FIELDS.into());
        let object = self.allocate(class, Shape::Words, fields);
        // SAFETY: it has the record's fields.
        let continuation = unsafe { &*std::ptr::from_ref(object).cast::<BaseContinuation>() };
        continuation.completion.set(completion);
        continuation
    }

    #[inline(always)]
    pub(super) fn enter_state_machine(self, machine: &StateMachine, caller: Value) -> Outcome {
        let completion = self.completion(caller)?;
        let continuation = self.new_continuation(machine.continuation, caller);
        continuation.context.set(completion.context.get());
        continuation.set_coroutine(completion.coroutine());
        Ok(continuation.into())
    }

    /// `SuspendLambda.create`, given the lambda and its arguments; None for any other function value. The caller
    /// sets the context.
    #[inline]
    pub fn create_continuation(self, args: &[Value], completion: Value) -> Option<Ref<BaseContinuation>> {
        let lambda = self.loaded(args.first()?.class()?);
        let start = lambda.resumptions.first()?;
        let continuation = self.new_continuation(lambda.continuation, completion);
        for (field, &register) in continuation.saved_registers().iter().zip(&start.saved) {
            field.set(args.get(usize::from(register)).copied().unwrap_or_default());
        }
        Some(continuation)
    }

    /// `invokeSuspend`: goes on from the continuation's label.
    #[inline(always)]
    pub fn invoke_suspend(self, continuation: Ref<BaseContinuation>, outcome: Outcome) -> Reply {
        self.reply.set(outcome);
        self.ask(Request::Resume(continuation))
    }

    /// The continuation of the innermost state machine that this thread is running.
    pub fn running_continuation(self) -> Option<Ref<BaseContinuation>> {
        const MOST_FRAMES: usize = 64;
        // SAFETY: only the driver and the interpreter change the stack, and neither runs while a native does.
        let stack = unsafe { self.stack() };
        stack.frames.iter().rev().take(MOST_FRAMES).find_map(|frame| {
            let function = frame.function.filter(|function| function.state_machine.is_some())?;
            self.cast(stack.registers[frame.base as usize + usize::from(function.parameters) - 1])
        })
    }

    /// The snippet line at which the continuation goes on; 0 in the library.
    #[inline]
    pub fn resume_line(self, continuation: &BaseContinuation) -> u32 {
        self.resumption(continuation).map_or(0, |resumption| resumption.line)
    }

    #[inline(always)]
    fn resumption(self, continuation: &BaseContinuation) -> Option<&'static Resumption> {
        self.loaded(continuation.class()).resumptions.get(usize::from(continuation.label.get()))
    }

    /// An error is to be thrown in the top frame, which is the new one unless the stack is full or no code has run yet.
    #[inline(always)]
    pub(super) fn push_resumed(self, continuation: Ref<BaseContinuation>, outcome: Outcome) -> Outcome<()> {
        let resumption = self.resumption(continuation).expect("only code is resumed here");
        if outcome.is_err() && continuation.label.get() == 0 {
            outcome?;
        }
        // SAFETY: not used after `stack_overflow`.
        let stack = unsafe { self.stack() };
        let base = stack.top();
        if stack.push_frame(Frame { base: base as u32, ..resumption.frame }).is_none() {
            return Err(self.stack_overflow());
        }
        // SAFETY: the frame has the function's registers and spare ones, and the continuation a field for each that a
        // label saves.
        unsafe {
            let (registers, fields) = (stack.registers.as_mut_ptr().add(base), continuation.saved());
            for (index, &register) in resumption.saved.iter().enumerate() {
                *registers.add(register.into()) = (*fields.add(index)).get();
            }
            *registers.add(resumption.continuation.into()) = continuation.into();
            *registers.add(resumption.result.into()) = outcome?;
        }
        Ok(())
    }
}
