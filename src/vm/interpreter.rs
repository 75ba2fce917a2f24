//! Runs frames of code until a native frame is on top, something is thrown, or the fuel is used up.
//!
//! It trusts the code generator for register numbers, jump targets and table indices, and nobody for the classes
//! of values: a field access checks that the field exists.

use super::dispatch::{Entry, Shortcut};
use super::heap::Shape;
use super::stack::Frame;
use super::{Args, BaseContinuation, Field, Outcome, Value, Vm, known, push_plain_text};
use crate::bytecode::{Instruction, MathOp, Numeric, Reg};

/// How `run_code` ends, as one word: wasm returns anything larger through memory.
#[derive(PartialEq, Eq)]
struct Exit(Value);

impl Exit {
    const OUT_OF_FUEL: Exit = Exit(Value::marker(2));
    /// With the exception in `Fiber::reply`.
    const THROWN: Exit = Exit(Value::marker(3));
}

/// Gives the first of the fields for the label's registers.
///
/// # Safety
/// The continuation is of the label's state machine.
#[inline(always)]
unsafe fn set_label(continuation: Value, label: u16) -> *const Field<Value> {
    // SAFETY: the caller's promise.
    let continuation = unsafe { &*(continuation.0 as usize as *const BaseContinuation) };
    continuation.label.set(label);
    continuation.saved()
}

impl Vm {
    /// None where the fuel is used up. Otherwise the outcome is for the frame that is then on top.
    #[inline(always)]
    pub(super) fn interpret(self) -> Option<Outcome> {
        match self.run_code() {
            Exit::OUT_OF_FUEL => None,
            Exit::THROWN => Some(self.reply.get()),
            Exit(value) => Some(Ok(value)),
        }
    }

    #[inline(always)]
    fn exit(self, outcome: Outcome) -> Exit {
        outcome.map_or_else(
            |exception| {
                self.reply.set(Err(exception));
                Exit::THROWN
            },
            Exit,
        )
    }

    // On its own, a browser optimises it sooner, and keeps more of it in registers.
    #[inline(never)]
    fn run_code(self) -> Exit {
        let machine = self.0.machine;
        let mut top: *mut Frame;
        let mut pc: *const Instruction;
        let mut registers: *mut Value;

        // SAFETY: the top frame is code throughout, and its registers exist (`Stack::push_code`). `top` and
        // `registers` are reloaded whenever frames are pushed or popped, and each borrow of the stack is used at once.
        unsafe {
            macro_rules! frame {
                () => {
                    (*top)
                };
            }
            macro_rules! function {
                () => {
                    frame!().function.unwrap_unchecked()
                };
            }
            macro_rules! find_top {
                () => {
                    top = self.stack().frames.as_mut_ptr().add(self.stack().frames.len() - 1)
                };
            }
            macro_rules! load_frame {
                () => {{
                    pc = frame!().pc;
                    registers = self.stack().registers.as_mut_ptr().add(frame!().base as usize);
                }};
            }
            macro_rules! r {
                ($register:expr) => {
                    *{
                        debug_assert!($register < function!().registers, "a bad register in {}", function!().name);
                        registers.add(usize::from($register))
                    }
                };
            }
            macro_rules! window {
                ($first:expr, $count:expr) => {
                    std::slice::from_raw_parts(registers.add(usize::from($first)), usize::from($count))
                };
            }
            macro_rules! jump {
                ($to:expr) => {
                    pc = pc.offset($to as i32 as isize)
                };
            }
            macro_rules! jump_if {
                ($condition:expr, $to:expr) => {
                    if $condition {
                        // Volatile, so that this stays a branch. A processor guesses those, but waits for a choice.
                        jump!(std::ptr::read_volatile($to));
                    }
                };
            }
            // The only place where a thread can be switched: before a call, a loop's turn or a shared access.
            macro_rules! tick {
                () => {{
                    let fuel = self.fuel.get();
                    if fuel <= 0 {
                        frame!().pc = pc.sub(1);
                        return Exit::OUT_OF_FUEL;
                    }
                    self.fuel.set(fuel - 1);
                }};
            }
            // The frame records its place first, for the stack trace and the handler.
            macro_rules! throw {
                ($exception:expr) => {{
                    frame!().pc = pc;
                    return self.exit(Err($exception));
                }};
            }
            macro_rules! await_result {
                ($dst:expr) => {{
                    frame!().pc = pc;
                    frame!().dst = $dst;
                }};
            }
            macro_rules! finish {
                ($dst:expr, $outcome:expr) => {{
                    await_result!($dst);
                    match $outcome {
                        Ok(value) if value != Value::PENDING => r!($dst) = value,
                        Ok(pending) => return self.exit(Ok(pending)),
                        Err(exception) => return self.exit(Err(exception)),
                    }
                }};
            }
            macro_rules! field {
                ($object:expr, $index:expr) => {
                    match r!($object).field(i32::from($index)) {
                        Some(field) => field,
                        None => throw!(self.no_method(r!($object))),
                    }
                };
            }
            macro_rules! element {
                ($array:expr, $index:expr) => {
                    match r!($array).field(r!($index).as_int()) {
                        Some(element) => element,
                        None => throw!(match r!($array).object() {
                            Some(array) => self.bad_index(r!($index).as_int(), array.words().len()),
                            None => self.no_method(r!($array)),
                        }),
                    }
                };
            }
            // A result that is no suspension needs no `ReturnIfSuspended`.
            macro_rules! deliver {
                ($dst:expr, $value:expr) => {{
                    let value = $value;
                    let dst = registers.add(usize::from($dst));
                    if matches!(*pc, Instruction::ReturnIfSuspended { .. }) && value != Value::SUSPENDED {
                        // Volatile, as in `jump_if`.
                        dst.write_volatile(value);
                        pc = pc.add(1);
                    } else {
                        dst.write(value);
                    }
                }};
            }
            // Gives the first argument.
            macro_rules! gather {
                ($args:expr, $moves:expr) => {{
                    let (args, moves, count) = (registers.add(usize::from($args)), $moves, usize::from($moves.count));
                    let fetch = |index: usize| {
                        *args.add(index) = *registers.add(moves.from[index].into());
                        *args.add(index)
                    };
                    let more = |index: usize| (count > index).then(|| fetch(index)).is_some();
                    let first = if count > 0 { fetch(0) } else { *args };
                    // Written out, since a browser checks for interrupts at each turn of a loop.
                    _ = more(1) && more(2) && more(3) && more(4);
                    first
                }};
            }
            macro_rules! call_native {
                ($dst:expr, $args:expr, $count:expr, $native:expr) => {{
                    await_result!($dst);
                    match $native(self, Args::new(registers.add(usize::from($args)), usize::from($count))) {
                        Ok(value) if value != Value::PENDING => deliver!($dst, value),
                        Ok(pending) => return self.exit(Ok(pending)),
                        Err(exception) => return self.exit(Err(exception)),
                    }
                }};
            }
            macro_rules! call_code {
                ($dst:expr, $args:expr, $size:expr, $shortcut:expr, $function:expr, $code:expr) => {{
                    if !matches!(*$shortcut, Shortcut::None)
                        && let Some(value) = self.take_shortcut(*$shortcut, registers.add(usize::from($args)))
                    {
                        deliver!($dst, value);
                    } else {
                        let base = frame!().base as usize + usize::from($args);
                        await_result!($dst);
                        pc = $code;
                        let Some(frame) = self.stack().push_frame(Frame::of($function, pc, $size, base)) else {
                            return self.exit(Err(self.stack_overflow()));
                        };
                        top = frame.as_ptr();
                        registers = self.stack().registers.as_mut_ptr().add(base);
                    }
                }};
            }
            macro_rules! return_value {
                ($value:expr) => {{
                    let value = $value;
                    let frames = &mut self.stack().frames;
                    // A thread's bottom frame is a native, so one is left.
                    frames.set_len(frames.len() - 1);
                    top = top.sub(1);
                    if frame!().function.is_none() {
                        return self.exit(Ok(value));
                    }
                    load_frame!();
                    deliver!(frame!().dst, value);
                }};
            }
            // With the operator and the type given, this is all that is left of `math`.
            macro_rules! math {
                ($dst:expr, $a:expr, $op:ident $on:ident, $b:expr) => {
                    match self.math(MathOp::$op, Numeric::$on, r!($a), $b) {
                        Ok(value) => r!($dst) = value,
                        Err(_) => unreachable!("only a division fails"),
                    }
                };
            }
            // The volatile accesses keep a compiler from taking the usual way through integer registers.
            macro_rules! doubles {
                ($dst:expr, $a:expr, $op:ident $operator:tt, $b:expr) => {
                    match r!($a).on_plain_doubles(r!($b), |a, b| a $operator b) {
                        Some(result) => (&raw mut r!($dst)).cast::<f64>().write_volatile(result),
                        None => {
                            let (a, b) = ((&raw const r!($a)).read_volatile(), (&raw const r!($b)).read_volatile());
                            r!($dst) = self.rare_double(MathOp::$op, a, b);
                        }
                    }
                };
            }
            macro_rules! divide {
                ($dst:expr, $a:expr, $op:ident, $b:expr) => {
                    match $b {
                        divisor if divisor.as_int() == 0 => throw!(self.division_by_zero()),
                        divisor => math!($dst, $a, $op Int, divisor),
                    }
                };
            }
            macro_rules! divide_by_literal {
                ($dst:expr, $a:expr, $op:ident, $value:expr) => {{
                    std::hint::assert_unchecked($value > 0);
                    math!($dst, $a, $op Int, Value::int($value))
                }};
            }
            macro_rules! get_var {
                ($dst:expr, $object:expr, $field:expr) => {{
                    tick!();
                    r!($dst) = field!($object, $field).load();
                }};
            }
            macro_rules! set_var {
                ($object:expr, $field:expr, $src:expr) => {{
                    tick!();
                    field!($object, $field).store(r!($src));
                }};
            }
            macro_rules! save_few {
                ($continuation:expr, $label:expr, $count:expr, $saved:expr) => {{
                    let (fields, count) = (set_label(r!($continuation), $label), usize::from($count));
                    let save = |index: usize| (*fields.add(index)).set(r!(Reg::from(*$saved.get_unchecked(index))));
                    // Written out, as in `gather`.
                    let more = |index: usize| (count > index).then(|| save(index)).is_some();
                    if more(0) && more(1) && more(2) {
                        (3..count).for_each(save);
                    }
                }};
            }
            // The second half of a fused instruction.
            macro_rules! then {
                ($next:pat => $work:expr) => {{
                    let $next = *pc else { std::hint::unreachable_unchecked() };
                    pc = pc.add(1);
                    $work
                }};
            }

            find_top!();
            load_frame!();
            'next: loop {
                let instruction = &*pc;
                pc = pc.add(1);
                // The instructions that end in a method's call share its code.
                let call = 'call: {
                    match *instruction {
                        Instruction::Move { dst, src } => r!(dst) = r!(src),
                        Instruction::MoveTwo { dst, src, next_dst, next_src } => {
                            r!(dst) = r!(src);
                            r!(next_dst) = r!(next_src);
                            pc = pc.add(1);
                        }
                        Instruction::LoadInt { dst, value } => r!(dst) = Value::int(value),
                        Instruction::LoadConstant { dst, index } => {
                            r!(dst) = *machine.constants.get_unchecked(index as usize);
                        }

                        Instruction::AddInt { dst, a, b } => math!(dst, a, Add Int, r!(b)),
                        Instruction::SubInt { dst, a, b } => math!(dst, a, Sub Int, r!(b)),
                        Instruction::MulInt { dst, a, b } => math!(dst, a, Mul Int, r!(b)),
                        Instruction::AndInt { dst, a, b } => math!(dst, a, And Int, r!(b)),
                        Instruction::XorInt { dst, a, b } => math!(dst, a, Xor Int, r!(b)),
                        Instruction::LessInt { dst, a, b } => math!(dst, a, Less Int, r!(b)),
                        Instruction::AddLong { dst, a, b } => math!(dst, a, Add Long, r!(b)),
                        Instruction::MulLong { dst, a, b } => math!(dst, a, Mul Long, r!(b)),
                        Instruction::AddDouble { dst, a, b } => doubles!(dst, a, Add+, b),
                        Instruction::SubDouble { dst, a, b } => doubles!(dst, a, Sub -, b),
                        Instruction::MulDouble { dst, a, b } => doubles!(dst, a, Mul *, b),
                        Instruction::DivDouble { dst, a, b } => doubles!(dst, a, Div /, b),
                        Instruction::LessDouble { dst, a, b } => math!(dst, a, Less Double, r!(b)),
                        Instruction::DivInt { dst, a, b } => divide!(dst, a, Div, r!(b)),
                        Instruction::RemInt { dst, a, b } => divide!(dst, a, Rem, r!(b)),
                        Instruction::AddIntLiteral { dst, a, value } => math!(dst, a, Add Int, Value::int(value)),
                        Instruction::MulIntLiteral { dst, a, value } => math!(dst, a, Mul Int, Value::int(value)),
                        Instruction::DivIntLiteral { dst, a, value } => divide_by_literal!(dst, a, Div, value),
                        Instruction::RemIntLiteral { dst, a, value } => divide_by_literal!(dst, a, Rem, value),
                        Instruction::Math { op, on, dst, a, b } => {
                            frame!().pc = pc;
                            match self.math(op, on, r!(a), r!(b)) {
                                Ok(value) => r!(dst) = value,
                                Err(exception) => throw!(exception),
                            }
                        }
                        Instruction::Convert { to, dst, src } => r!(dst) = self.convert(r!(src), to),
                        Instruction::Not { dst, src } => r!(dst) = Value::boolean(!r!(src).as_bool()),
                        Instruction::Equals { dst, a, b } => match r!(a).plainly_equals(r!(b)) {
                            Some(equal) => r!(dst) = equal.into(),
                            None => {
                                tick!();
                                finish!(dst, self.call(known::EQUALS, [r!(a), r!(b)]).tail());
                            }
                        },
                        Instruction::Same { dst, a, b } => r!(dst) = Value::boolean(r!(a) == r!(b)),

                        Instruction::Jump { to } => jump!(to),
                        Instruction::Loop { to } => {
                            tick!();
                            jump!(to);
                        }
                        Instruction::LoopUpTo { counter, limit, to } => {
                            let turn = r!(counter).as_int();
                            if turn < r!(limit).as_int() {
                                tick!();
                                r!(counter) = Value::int(turn + 1);
                                jump!(to);
                            }
                        }
                        Instruction::JumpIfTrue { src, ref to } => jump_if!(r!(src).as_bool(), to),
                        Instruction::JumpIfFalse { src, ref to } => jump_if!(!r!(src).as_bool(), to),
                        Instruction::JumpIfNull { src, ref to } => jump_if!(r!(src).is_null(), to),
                        Instruction::JumpIfNotNull { src, ref to } => jump_if!(!r!(src).is_null(), to),
                        Instruction::JumpIfPresent { src, ref to } => jump_if!(r!(src) != Value::ABSENT, to),
                        Instruction::JumpIfAbsent { src, ref to } => jump_if!(r!(src) == Value::ABSENT, to),
                        Instruction::JumpIfAbsentOrCheck { src, class, to } => {
                            if r!(src) == Value::ABSENT {
                                jump!(to);
                            } else if self.is_quickly(r!(src), class) {
                                pc = pc.add(1);
                            }
                        }
                        Instruction::JumpIfLessInt { a, b, ref to } => jump_if!(r!(a).as_int() < r!(b).as_int(), to),
                        Instruction::JumpIfLessOrEqualInt { a, b, ref to } => {
                            jump_if!(r!(a).as_int() <= r!(b).as_int(), to)
                        }
                        Instruction::JumpIfLessIntLiteral { a, value, ref to } => {
                            jump_if!(r!(a).as_int() < value.into(), to)
                        }
                        Instruction::JumpIfGreaterIntLiteral { a, value, ref to } => {
                            jump_if!(r!(a).as_int() > value.into(), to);
                        }
                        Instruction::JumpIfSame { a, b, ref to } => jump_if!(r!(a) == r!(b), to),
                        Instruction::JumpIfNotSame { a, b, ref to } => jump_if!(r!(a) != r!(b), to),
                        Instruction::JumpIfIsInt { a, dst, value, ref to } => {
                            (r!(dst), pc) = (Value::int(value.into()), pc.add(1));
                            jump_if!(r!(a) == Value::int(value.into()), to);
                        }
                        Instruction::JumpIfIsNotInt { a, dst, value, ref to } => {
                            (r!(dst), pc) = (Value::int(value.into()), pc.add(1));
                            jump_if!(r!(a) != Value::int(value.into()), to);
                        }

                        Instruction::New { dst, class } => r!(dst) = self.instantiate(class).into(),
                        Instruction::NewWith { dst, args, count, class }
                        | Instruction::NewArray { dst, args, count, class } => {
                            let object = self.allocate(class, Shape::Words, count.into());
                            object
                                .words()
                                .iter()
                                .zip(window!(args, count))
                                .for_each(|(field, &value)| field.set(value));
                            r!(dst) = object.into();
                        }
                        Instruction::GetField { dst, object, field } => r!(dst) = field!(object, field).get(),
                        Instruction::GetFieldAndGet { dst, object, field } => {
                            r!(dst) = field!(object, field).get();
                            then!(Instruction::GetVar { dst, object, field } => get_var!(dst, object, field));
                        }
                        Instruction::GetFieldAndSet { dst, object, field } => {
                            r!(dst) = field!(object, field).get();
                            then!(Instruction::SetVar { object, field, src } => set_var!(object, field, src));
                        }
                        Instruction::GetFieldAndCall { dst, object, field } => {
                            r!(dst) = field!(object, field).get();
                            pc = pc.add(1);
                            break 'call &*pc.sub(1);
                        }
                        Instruction::InitField { object, field, src } => field!(object, field).set(r!(src)),
                        Instruction::GetVar { dst, object, field } => get_var!(dst, object, field),
                        Instruction::SetVar { object, field, src } => set_var!(object, field, src),
                        Instruction::GetGlobal { dst, global } => {
                            tick!();
                            r!(dst) = machine.globals.get_unchecked(global.0 as usize).load();
                        }
                        Instruction::SetGlobal { global, src } => {
                            tick!();
                            machine.globals.get_unchecked(global.0 as usize).store(r!(src));
                        }
                        Instruction::GetElement { dst, array, index } => {
                            tick!();
                            r!(dst) = element!(array, index).load();
                        }
                        Instruction::SetElement { array, index, src } => {
                            tick!();
                            element!(array, index).store(r!(src));
                        }
                        Instruction::ArraySize { dst, array } => match r!(array).object() {
                            Some(array) => r!(dst) = Value::int(array.words().len() as i32),
                            None => throw!(self.no_method(r!(array))),
                        },
                        Instruction::Watch { object, variable, is_volatile } => {
                            if !self.openings.ignores(variable) {
                                frame!().pc = pc;
                                self.watch_next(r!(object), variable, is_volatile, pc, registers);
                            }
                        }
                        Instruction::Release => self.release(),
                        Instruction::Point { only_for_snippet } => {
                            if (!only_for_snippet || self.has_snippet_caller()) && !self.passes_point() {
                                frame!().pc = pc;
                                return Exit::OUT_OF_FUEL;
                            }
                        }
                        Instruction::Touch => self.report_access(*pc, registers),
                        Instruction::Initialize { initializer } => {
                            if !self.may_use(initializer) {
                                // The result goes to a spare register.
                                await_result!(function!().registers);
                                return self.exit(self.frame(self.initialize(initializer)).tail());
                            }
                        }

                        Instruction::IsInstance { dst, src, class } => r!(dst) = self.is_quickly(r!(src), class).into(),
                        Instruction::JumpIfNoInstance { dst, src, class } => {
                            let is_instance = self.is_quickly(r!(src), class);
                            r!(dst) = is_instance.into();
                            then!(Instruction::JumpIfFalse { ref to, .. } => jump_if!(!is_instance, to));
                        }
                        Instruction::CheckCast { src, class } => {
                            if !r!(src).is_null() && !self.is_quickly(r!(src), class) {
                                throw!(self.bad_cast(r!(src), class));
                            }
                        }
                        Instruction::CheckValue { src, class, if_null } => {
                            if !self.is_quickly(r!(src), class) {
                                finish!(src, self.coerce(r!(src), class, if_null));
                            }
                        }
                        Instruction::ClassOf { dst, src } => match r!(src).class() {
                            Some(class) => r!(dst) = Value::kotlin_class(class),
                            None => throw!(self.no_method(r!(src))),
                        },
                        Instruction::Stringify { dst, src } => match r!(src).class() {
                            None | Some(known::STRING | known::INT | known::LONG | known::CHAR | known::BOOLEAN) => {
                                r!(dst) = r!(src);
                            }
                            Some(_) => {
                                tick!();
                                finish!(dst, self.call(known::TO_STRING, [r!(src)]).tail());
                            }
                        },
                        Instruction::Concat { dst, args, count } => {
                            tick!();
                            finish!(dst, self.concat(window!(args, count)));
                        }

                        Instruction::Call { dst, args, ref moves, function } => {
                            tick!();
                            gather!(args, moves);
                            let entry = self.functions.get_unchecked(function.0 as usize);
                            let Entry::Code { registers: size, ref shortcut, function, code } = *entry else {
                                std::hint::unreachable_unchecked()
                            };
                            call_code!(dst, args, size, shortcut, function, code);
                        }
                        Instruction::CallNative { dst, args, ref moves, count, native } => {
                            tick!();
                            gather!(args, moves);
                            call_native!(dst, args, count, machine.natives.get_unchecked(native.0 as usize));
                        }
                        Instruction::CallMethod { .. } => break 'call instruction,
                        Instruction::Step { dst, args, ref moves, selector, .. } => {
                            let iterator = r!(if moves.count > 0 { moves.from[0].into() } else { args });
                            match self.step(iterator, selector) {
                                Some(element) => r!(dst) = element,
                                None => break 'call instruction,
                            }
                        }
                        Instruction::Return { src } => return_value!(r!(src)),
                        Instruction::ReturnConstant { index } => {
                            return_value!(*machine.constants.get_unchecked(index as usize))
                        }
                        Instruction::Throw { src } => {
                            throw!(self.expect_thrown(r!(src)).unwrap_or_else(|failure| failure))
                        }

                        Instruction::EnterStateMachine => {
                            let (own, state_machine) = (function!().parameters - 1, function!().state_machine.as_ref());
                            finish!(own, self.enter_state_machine(state_machine.unwrap_unchecked(), r!(own)));
                        }
                        Instruction::Suspend { label } => {
                            let labels = &function!().state_machine.as_ref().unwrap_unchecked().labels;
                            let fields = set_label(r!(function!().parameters - 1), label);
                            for (index, saved) in labels.get_unchecked(usize::from(label)).saved.iter().enumerate() {
                                (*fields.add(index)).set(r!(saved.register));
                            }
                        }
                        Instruction::SuspendFew { label, continuation, count, ref saved } => {
                            save_few!(continuation, label, count, saved)
                        }
                        Instruction::SuspendAndCall { label, continuation, count, ref saved } => {
                            save_few!(continuation, label, count, saved);
                            pc = pc.add(1);
                            break 'call &*pc.sub(1);
                        }
                        Instruction::ContextOf { dst, src } => match self.completion(r!(src)) {
                            Ok(completion) => r!(dst) = completion.context.get(),
                            Err(exception) => throw!(exception),
                        },
                        Instruction::ReturnIfSuspended { src } => {
                            if r!(src) == Value::SUSPENDED {
                                return_value!(Value::SUSPENDED);
                            }
                        }
                    }
                    continue 'next;
                };
                let (Instruction::CallMethod { dst, args, ref moves, count, selector }
                | Instruction::Step { dst, args, ref moves, count, selector }) = *call
                else {
                    std::hint::unreachable_unchecked()
                };
                tick!();
                match self.entry_at(call, gather!(args, moves), selector) {
                    Some(&Entry::Code { registers: size, ref shortcut, function, code }) => {
                        call_code!(dst, args, size, shortcut, function, code)
                    }
                    Some(Entry::Native(native)) => call_native!(dst, args, count, native),
                    _ => throw!(self.no_method(r!(args))),
                }
            }
        }
    }

    fn concat(self, parts: &[Value]) -> Outcome {
        const LARGEST_KEPT_BUFFER: usize = 4096;
        let units: usize = parts.iter().filter_map(|part| part.text()).map(<[u16]>::len).sum();
        // Once for the buffer and once for the string.
        self.reserve(units, 2 * size_of::<u16>())?;
        self.burn(units / 32);
        let mut text = self.text_buffer.borrow_mut();
        text.clear();
        for &part in parts {
            push_plain_text(part, &mut text);
        }
        let string = self.string(&text);
        text.clear();
        text.shrink_to(LARGEST_KEPT_BUFFER);
        Ok(string)
    }
}
