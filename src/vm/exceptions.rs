//! Throwables, their stack traces, and the ones that the VM itself throws.

use super::{Array, Halt, Object, Outcome, Ref, Value, Vm, Word, known};
use crate::bytecode::{ClassId, Function, Numeric, Pc};
use crate::record;
use std::num::NonZeroU64;

/// As on the JVM.
const MOST_TRACE_FRAMES: usize = 1024;

record! {
    pub struct Throwable(known::THROWABLE): Object {
        pub message: Value,
        /// Null for none.
        pub cause: Value,
        pub suppressed: Option<Ref<Array>>,
        /// For each snippet frame, innermost first: its function and its line, as two `Int`s.
        pub stack_trace: Option<Ref<Array>>,
    }
}

/// A whole word even where addresses are shorter, so that an `Outcome` is two like words. A processor stalls on one
/// that is written in halves and copied whole.
#[derive(Clone, Copy)]
pub struct Thrown(NonZeroU64);

impl Throwable {
    #[inline(always)]
    pub fn thrown(&self) -> Thrown {
        // SAFETY: a reference is never null.
        Thrown(unsafe { NonZeroU64::new_unchecked(self.value().0) })
    }
}

impl From<Thrown> for Value {
    #[inline(always)]
    fn from(exception: Thrown) -> Value {
        Value(exception.0.get())
    }
}

impl std::ops::Deref for Thrown {
    type Target = Throwable;
    #[inline(always)]
    fn deref(&self) -> &Throwable {
        // SAFETY: it came from a `Ref`, and keeps the object alive as that does.
        unsafe { &*(self.0.get() as usize as *const Throwable) }
    }
}

impl Word for Option<Thrown> {
    #[inline(always)]
    fn encode(self) -> Value {
        self.into()
    }
    #[inline(always)]
    unsafe fn decode(value: Value) -> Self {
        NonZeroU64::new(value.0).map(Thrown)
    }
}

pub struct StackFrame {
    pub function: &'static Function,
    pub line: u32,
}

impl Vm {
    /// Kotlin's `as? Throwable`.
    #[inline]
    pub fn as_thrown(self, value: Value) -> Option<Thrown> {
        self.cast::<Throwable>(value).map(Throwable::thrown)
    }

    pub fn expect_thrown(self, value: Value) -> Outcome<Thrown> {
        self.expect::<Throwable>(value).map(Throwable::thrown)
    }

    /// A new exception. No constructor runs, so the class must declare no fields that need one.
    pub fn exception(self, class: ClassId, message: &str) -> Thrown {
        let exception = self.bare_exception(class);
        exception.message.set(self.string_from(message));
        exception
    }

    /// One with no message.
    pub fn bare_exception(self, class: ClassId) -> Thrown {
        let exception = self.create_as::<Throwable>(class);
        self.fill_in_stack_trace(exception.thrown());
        exception.thrown()
    }

    pub fn illegal_state(self, message: &str) -> Thrown {
        self.exception(known::ILLEGAL_STATE_EXCEPTION, message)
    }

    pub fn illegal_argument(self, message: &str) -> Thrown {
        self.exception(known::ILLEGAL_ARGUMENT_EXCEPTION, message)
    }

    /// Ends the run. The exception only leaves the native; no handler gets to act on it.
    pub fn halt(self, reason: Halt) -> Thrown {
        self.machine.halt(reason);
        self.shorten_slice(0);
        self.bare_exception(known::ERROR)
    }

    /// The snippet's frames, innermost first, each with the index of its current instruction.
    pub(super) fn snippet_frames(self) -> impl Iterator<Item = (&'static Function, usize)> {
        // SAFETY: only the driver and the interpreter change frames, and neither runs while a native does.
        let frames = unsafe { self.stack() }.frames.iter().rev();
        frames.filter_map(|frame| {
            frame.function.filter(|code| !code.lines.is_empty()).map(|code| (code, frame.current(code)))
        })
    }

    /// The innermost snippet line; 0 where there is none.
    pub fn line(self) -> u32 {
        for (function, at) in self.snippet_frames() {
            if function.lines[at] != 0 {
                return function.lines[at];
            }
        }
        0
    }

    /// The variable that takes the result of the snippet's innermost call.
    pub fn result_name(self) -> Option<&'static str> {
        self.name_of_call(|function| &function.named_results)
    }

    /// While tracing: the lock that the snippet's innermost call takes. It is empty for one that has no name.
    pub fn lock_name(self) -> Option<&'static str> {
        self.name_of_call(|function| &function.named_locks)
    }

    fn name_of_call(self, names: fn(&Function) -> &[(Pc, String)]) -> Option<&'static str> {
        let (function, at) = self.snippet_frames().next()?;
        let index = names(function).binary_search_by_key(&at, |(pc, _)| *pc as usize).ok()?;
        Some(&names(function)[index].1)
    }

    /// The library function that the snippet is calling, if that has come here through plain calls alone.
    pub fn library_call(self) -> Option<&'static str> {
        // SAFETY: as in `snippet_frames`.
        let frames = unsafe { self.stack() }.frames.iter().rev();
        let mut called = None;
        for frame in frames {
            match frame.function? {
                function if !function.lines.is_empty() => return called,
                function if function.state_machine.is_some() => break,
                function => called = Some(function.name.as_str()),
            }
        }
        None
    }

    /// Tells the snippet's innermost call from its other calls, within this run.
    pub fn call_site(self) -> Option<usize> {
        self.snippet_frames().next().map(|(function, at)| std::ptr::from_ref(&function.code[at]) as usize)
    }

    /// Whether the running native was called by the snippet rather than the library.
    pub fn called_by_snippet(self) -> bool {
        // SAFETY: as in `snippet_frames`.
        let caller = unsafe { self.stack() }.frames.iter().rev().find_map(|frame| frame.function);
        caller.is_some_and(|function| !function.lines.is_empty())
    }

    /// Whether the code on top of the stack was called by the snippet itself.
    pub(super) fn has_snippet_caller(self) -> bool {
        // SAFETY: as in `snippet_frames`.
        let caller = unsafe { self.stack() }.frames.iter().nth_back(1).and_then(|frame| frame.function);
        caller.is_some_and(|function| !function.lines.is_empty())
    }

    pub fn fill_in_stack_trace(self, exception: Thrown) {
        let constructs_it = |function: &Function| {
            let supertypes = &self.class(exception.class()).supertypes;
            function.name == "<init>" && supertypes.iter().any(|&class| self.class(class).jvm_name == function.owner)
        };
        let first_function = self.program().functions.as_ptr() as usize;
        let words: Vec<Value> = self
            .snippet_frames()
            .skip_while(|(function, _)| constructs_it(function))
            .filter(|(function, at)| function.lines[*at] != 0)
            .take(MOST_TRACE_FRAMES)
            .flat_map(|(function, at)| {
                let index = (std::ptr::from_ref(function) as usize - first_function) / size_of::<Function>();
                [Value::int(index as i32), Value::int(function.lines[at] as i32)]
            })
            .collect();
        exception.stack_trace.set(Some(self.array_of(&words)));
    }

    pub fn stack_trace(self, exception: Thrown) -> impl Iterator<Item = StackFrame> {
        let words = exception.stack_trace.get().map_or(&[][..], |array| array.elements());
        words.chunks_exact(2).filter_map(move |pair| {
            let function = self.program().functions.get(pair[0].get().as_int() as usize)?;
            Some(StackFrame { function, line: pair[1].get().as_int() as u32 })
        })
    }

    /// Kotlin's `addSuppressed`, which ignores the exception itself.
    pub fn add_suppressed(self, exception: Thrown, suppressed: Thrown) {
        if !exception.is(&suppressed) {
            let earlier = exception.suppressed.load().map_or(&[][..], |array| array.elements());
            let all: Vec<Value> = earlier.iter().map(|field| field.get()).chain([suppressed.into()]).collect();
            self.burn(all.len());
            exception.suppressed.store(Some(self.array_of(&all)));
        }
    }

    #[cold]
    pub fn bad_cast(self, value: Value, to: ClassId) -> Thrown {
        let Some(from) = value.class() else { return self.bare_exception(known::NULL_POINTER_EXCEPTION) };
        let (source, target) = (self.class(from), self.class(to));
        let (from, to) = (&source.jvm_name, &target.jvm_name);
        // Kotlin itself checks a function's arity, and whether a collection is mutable.
        let is_function = to.starts_with("kotlin.jvm.functions.");
        if is_function || source.supertypes.iter().any(|&it| self.class(it).jvm_name == *to) {
            let to = target.qualified_name.as_ref().filter(|_| !is_function).unwrap_or(to);
            return self.exception(known::CLASS_CAST_EXCEPTION, &format!("{from} cannot be cast to {to}"));
        }
        let module = |name: &str| {
            let element = name.trim_start_matches('[');
            let of_the_jdk = element.starts_with("java.")
                || element.starts_with("Ljava.")
                || element.len() + 1 == name.len() && element.len() == 1;
            if of_the_jdk { "module java.base of loader 'bootstrap'" } else { "unnamed module of loader 'app'" }
        };
        let places = if module(from) == module(to) {
            format!("{from} and {to} are in {}", module(from))
        } else {
            format!("{from} is in {}; {to} is in {}", module(from), module(to))
        };
        self.exception(known::CLASS_CAST_EXCEPTION, &format!("class {from} cannot be cast to class {to} ({places})"))
    }

    /// See `Instruction::CheckValue`. The JVM unboxes a generic value as a `Number`.
    #[cold]
    pub(super) fn coerce(self, value: Value, class: ClassId, if_null: u32) -> Outcome {
        if value.is_null() {
            let exception = self.bare_exception(known::NULL_POINTER_EXCEPTION);
            exception.message.set(self.machine.constants[if_null as usize]);
            return Err(exception);
        }
        let numbers = [Numeric::Byte, Numeric::Short, Numeric::Int, Numeric::Long, Numeric::Float, Numeric::Double];
        let numeric = |class: ClassId| numbers.get(class.0.wrapping_sub(known::BYTE.0) as usize);
        match (value.class().and_then(numeric), numeric(class)) {
            (Some(_), Some(&to)) => Ok(self.convert(value, to)),
            (None, Some(_)) => Err(self.bad_cast(value, self.class(class).superclass.unwrap_or(class))),
            _ => Err(self.bad_cast(value, class)),
        }
    }

    /// For a receiver that is null, or that an unchecked cast has smuggled in.
    #[cold]
    pub(super) fn no_method(self, receiver: Value) -> Thrown {
        let Some(class) = receiver.class() else { return self.bare_exception(known::NULL_POINTER_EXCEPTION) };
        let message = format!("class {} does not have the member that is used here", self.class(class).jvm_name);
        self.exception(known::CLASS_CAST_EXCEPTION, &message)
    }

    #[cold]
    pub fn bad_index(self, index: i32, len: usize) -> Thrown {
        self.exception(known::ARRAY_INDEX_EXCEPTION, &format!("Index {index} out of bounds for length {len}"))
    }

    #[cold]
    pub(super) fn division_by_zero(self) -> Thrown {
        self.exception(known::ARITHMETIC_EXCEPTION, "/ by zero")
    }

    #[cold]
    pub(super) fn stack_overflow(self) -> Thrown {
        self.bare_exception(known::STACK_OVERFLOW_ERROR)
    }
}
