//! Runs frames of code until a native frame is on top, something is thrown, or the fuel is used up.
//!
//! It trusts the code generator for register numbers, jump targets and table indices, and nobody for the classes
//! of values: a field access checks that the field exists.

use super::footprint::{self, Access, Elsewhere, touch_elsewhere};
use super::heap::Shape;
use super::races::Use;
use super::stack::Frame;
use super::{Args, BaseContinuation, Field, Method, Outcome, Value, Vm, known, push_plain_text};
use crate::bytecode::{Function, GlobalId, InitializerId, Instruction, Reg};
use crate::threads::Parking;
use std::sync::atomic::Ordering::SeqCst;

/// The states of an initializer; a running one holds `RUNNING` plus its thread.
const NOT_RUN: u32 = 0;
const DONE: u32 = 1;
const FAILED: u32 = 2;
const RUNNING: u32 = 3;

/// How `run_code` ends, as one word: wasm returns anything larger through memory.
#[derive(PartialEq, Eq)]
struct Exit(Value);

impl Exit {
    const OUT_OF_FUEL: Exit = Exit(Value::marker(2));
    /// With the exception in `Fiber::reply`.
    const THROWN: Exit = Exit(Value::marker(3));
}

#[inline(always)]
fn field(object: Value, index: i32) -> Option<&'static Field<Value>> {
    object.object()?.word(index)
}

/// # Safety
/// The continuation is of the label's state machine, and so has a field for each value.
#[inline(always)]
unsafe fn save(continuation: Value, label: u16, values: impl Iterator<Item = Value>) {
    // SAFETY: the caller's promise.
    unsafe {
        let continuation = &*(continuation.0 as usize as *const BaseContinuation);
        continuation.label.set(label);
        values.enumerate().for_each(|(index, value)| (*continuation.saved().add(index)).set(value));
    }
}

/// # Safety
/// These are the registers of the instruction's frame.
#[inline(never)]
unsafe fn report_access(vm: Vm, instruction: Instruction, registers: *const Value) {
    // SAFETY: the caller's promise.
    let value = |register: Reg| unsafe { *registers.add(register.into()) };
    let touch = |object: Reg, index: u32, access| {
        value(object).object().inspect(|object| object.touch(1u64.rotate_left(index), access));
    };
    match instruction {
        Instruction::GetVar { object, field, .. } => touch(object, field.into(), Access::Read),
        Instruction::SetVar { object, field, .. } => touch(object, field.into(), Access::Write),
        Instruction::GetElement { array, index, .. } => touch(array, value(index).as_int() as u32, Access::Read),
        Instruction::SetElement { array, index, .. } => touch(array, value(index).as_int() as u32, Access::Write),
        Instruction::GetGlobal { global, .. } => touch_elsewhere(Elsewhere::Global(global.0), Access::Read),
        Instruction::SetGlobal { global, .. } => touch_elsewhere(Elsewhere::Global(global.0), Access::Write),
        Instruction::Initialize { initializer } if !vm.is_librarys(initializer) => {
            touch_elsewhere(Elsewhere::Initializer(initializer.0), Access::Read)
        }
        _ => {}
    }
}

impl Vm {
    /// # Safety
    /// `pc` is the instruction after a `Watch`, and these are the registers of its frame.
    #[inline(never)]
    unsafe fn watch_next(
        self,
        object: Value,
        variable: u16,
        is_volatile: bool,
        pc: *const Instruction,
        registers: *const Value,
    ) {
        // SAFETY: the caller's promise.
        let (instruction, value) = unsafe { (*pc, |register: Reg| *registers.add(register.into())) };
        let global = |global: GlobalId| self.0.machine.globals.get(global.0 as usize);
        let (place, written) = match instruction {
            Instruction::GetVar { field: index, .. } => (field(object, index.into()), None),
            Instruction::SetVar { field: index, src, .. } => (field(object, index.into()), Some(value(src))),
            Instruction::GetGlobal { global: id, .. } => (global(id), None),
            Instruction::SetGlobal { global: id, src } => (global(id), Some(value(src))),
            _ => (None, None),
        };
        let held = place.map_or(Value::NULL, Field::load);
        self.watch_variable(variable.into(), is_volatile, Use { object, site: pc as usize, held, written });
    }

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
                        jump!($to);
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
                    match field(r!($object), i32::from($index)) {
                        Some(field) => field,
                        None => throw!(self.no_method(r!($object))),
                    }
                };
            }
            macro_rules! element {
                ($array:expr, $index:expr) => {
                    match field(r!($array), r!($index).as_int()) {
                        Some(element) => element,
                        None => throw!(match r!($array).object() {
                            Some(array) => self.bad_index(r!($index).as_int(), array.words().len()),
                            None => self.no_method(r!($array)),
                        }),
                    }
                };
            }
            macro_rules! call_function {
                ($dst:expr, $args:expr, $callee:expr) => {{
                    let base = frame!().base as usize + usize::from($args);
                    await_result!($dst);
                    let function: &'static Function = $callee;
                    if !self.stack().push_code(function, base) {
                        return self.exit(Err(self.stack_overflow()));
                    }
                    find_top!();
                    pc = function.code.as_ptr();
                    registers = self.stack().registers.as_mut_ptr().add(base);
                }};
            }
            macro_rules! call_native {
                ($dst:expr, $args:expr, $count:expr, $native:expr) => {{
                    let args = Args::new(registers.add(usize::from($args)), usize::from($count));
                    finish!($dst, $native(self, args));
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
                    *registers.add(usize::from(frame!().dst)) = value;
                    if matches!(*pc, Instruction::ReturnIfSuspended { .. }) && value != Value::SUSPENDED {
                        pc = pc.add(1);
                    }
                }};
            }
            macro_rules! ints {
                ($dst:expr, $a:expr, $b:expr, $operator:ident) => {
                    r!($dst) = Value::int(r!($a).as_int().$operator(r!($b).as_int()))
                };
            }
            macro_rules! doubles {
                ($dst:expr, $a:expr, $operator:tt, $b:expr) => {
                    r!($dst) = Value::double(r!($a).as_double() $operator r!($b).as_double())
                };
            }

            find_top!();
            load_frame!();
            loop {
                let instruction = &*pc;
                pc = pc.add(1);
                match *instruction {
                    Instruction::Move { dst, src } => r!(dst) = r!(src),
                    Instruction::MoveTwo { dst, src, next_dst, next_src } => {
                        r!(dst) = r!(src);
                        r!(next_dst) = r!(next_src);
                        pc = pc.add(1);
                    }
                    Instruction::MoveThree { dst, a, b, c } => {
                        r!(dst) = r!(a);
                        r!(dst + 1) = r!(b);
                        r!(dst + 2) = r!(c);
                        pc = pc.add(2);
                    }
                    Instruction::LoadInt { dst, value } => r!(dst) = Value::int(value),
                    Instruction::LoadConstant { dst, index } => {
                        r!(dst) = *machine.constants.get_unchecked(index as usize);
                    }

                    Instruction::AddInt { dst, a, b } => ints!(dst, a, b, wrapping_add),
                    Instruction::SubInt { dst, a, b } => ints!(dst, a, b, wrapping_sub),
                    Instruction::MulInt { dst, a, b } => ints!(dst, a, b, wrapping_mul),
                    Instruction::DivInt { dst, a, b } => match r!(b).as_int() {
                        0 => throw!(self.division_by_zero()),
                        _ => ints!(dst, a, b, wrapping_div),
                    },
                    Instruction::RemInt { dst, a, b } => match r!(b).as_int() {
                        0 => throw!(self.division_by_zero()),
                        _ => ints!(dst, a, b, wrapping_rem),
                    },
                    Instruction::AddIntLiteral { dst, a, value } => {
                        r!(dst) = Value::int(r!(a).as_int().wrapping_add(value));
                    }
                    Instruction::AddLong { dst, a, b } => {
                        r!(dst) = self.long(r!(a).as_long().wrapping_add(r!(b).as_long()));
                    }
                    Instruction::AddDouble { dst, a, b } => doubles!(dst, a, +, b),
                    Instruction::SubDouble { dst, a, b } => doubles!(dst, a, -, b),
                    Instruction::MulDouble { dst, a, b } => doubles!(dst, a, *, b),
                    Instruction::DivDouble { dst, a, b } => doubles!(dst, a, /, b),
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
                    Instruction::JumpIfTrue { src, to } => jump_if!(r!(src).as_bool(), to),
                    Instruction::JumpIfFalse { src, to } => jump_if!(!r!(src).as_bool(), to),
                    Instruction::JumpIfNull { src, to } => jump_if!(r!(src).is_null(), to),
                    Instruction::JumpIfNotNull { src, to } => jump_if!(!r!(src).is_null(), to),
                    Instruction::JumpIfPresent { src, to } => jump_if!(r!(src) != Value::ABSENT, to),
                    Instruction::JumpIfLessInt { a, b, to } => jump_if!(r!(a).as_int() < r!(b).as_int(), to),
                    Instruction::JumpIfLessOrEqualInt { a, b, to } => jump_if!(r!(a).as_int() <= r!(b).as_int(), to),
                    Instruction::JumpIfLessIntLiteral { a, value, to } => jump_if!(r!(a).as_int() < value.into(), to),
                    Instruction::JumpIfGreaterIntLiteral { a, value, to } => {
                        jump_if!(r!(a).as_int() > value.into(), to);
                    }
                    Instruction::JumpIfSame { a, b, to } => jump_if!(r!(a) == r!(b), to),
                    Instruction::JumpIfNotSame { a, b, to } => jump_if!(r!(a) != r!(b), to),
                    Instruction::JumpIfIsInt { a, dst, value, to } => {
                        (r!(dst), pc) = (Value::int(value.into()), pc.add(1));
                        jump_if!(r!(a) == Value::int(value.into()), to);
                    }
                    Instruction::JumpIfIsNotInt { a, dst, value, to } => {
                        (r!(dst), pc) = (Value::int(value.into()), pc.add(1));
                        jump_if!(r!(a) != Value::int(value.into()), to);
                    }

                    Instruction::New { dst, class } => r!(dst) = self.instantiate(class).into(),
                    Instruction::NewWith { dst, args, count, class }
                    | Instruction::NewArray { dst, args, count, class } => {
                        let object = self.allocate(class, Shape::Words, count.into());
                        object.words().iter().zip(window!(args, count)).for_each(|(field, &value)| field.set(value));
                        r!(dst) = object.into();
                    }
                    Instruction::GetField { dst, object, field } => r!(dst) = field!(object, field).get(),
                    Instruction::GetFieldAndMove { dst, object, field, next_dst, next_src } => {
                        r!(dst) = field!(object, field).get();
                        r!(next_dst) = r!(next_src);
                        pc = pc.add(1);
                    }
                    Instruction::InitField { object, field, src } => field!(object, field).set(r!(src)),
                    Instruction::GetVar { dst, object, field } => {
                        tick!();
                        r!(dst) = field!(object, field).load();
                    }
                    Instruction::SetVar { object, field, src } => {
                        tick!();
                        field!(object, field).store(r!(src));
                    }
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
                        frame!().pc = pc;
                        self.watch_next(r!(object), variable, is_volatile, pc, registers);
                    }
                    Instruction::Release => self.release(),
                    Instruction::Point { only_for_snippet } => {
                        if (!only_for_snippet || self.has_snippet_caller()) && !self.passes_point() {
                            frame!().pc = pc;
                            return Exit::OUT_OF_FUEL;
                        }
                    }
                    Instruction::Touch => report_access(self, *pc, registers),
                    Instruction::Initialize { initializer } => {
                        let state = machine.initializers.get_unchecked(initializer.0 as usize).load(SeqCst);
                        if state != DONE && state != RUNNING + self.id {
                            // The result goes to a spare register.
                            await_result!(function!().registers);
                            return self.exit(self.frame(self.initialize(initializer)).tail());
                        }
                    }

                    Instruction::IsInstance { dst, src, class } => r!(dst) = self.is_quickly(r!(src), class).into(),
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

                    Instruction::Call { dst, args, function: callee } => {
                        tick!();
                        call_function!(dst, args, machine.functions.get_unchecked(callee.0 as usize));
                    }
                    Instruction::CallNative { dst, args, count, native } => {
                        tick!();
                        call_native!(dst, args, count, machine.natives.get_unchecked(native.0 as usize));
                    }
                    Instruction::CallMethod { dst, args, count, selector } => {
                        tick!();
                        match self.method(r!(args), selector) {
                            Some(Method::Function(callee)) => call_function!(dst, args, callee),
                            Some(Method::Native(native)) => call_native!(dst, args, count, native),
                            None => throw!(self.no_method(r!(args))),
                        }
                    }
                    Instruction::Return { src } => return_value!(r!(src)),
                    Instruction::ReturnConstant { index } => {
                        return_value!(*machine.constants.get_unchecked(index as usize))
                    }
                    Instruction::Throw { src } => throw!(self.expect_thrown(r!(src)).unwrap_or_else(|failure| failure)),

                    Instruction::EnterStateMachine => {
                        let (own, state_machine) = (function!().parameters - 1, function!().state_machine.as_ref());
                        finish!(own, self.enter_state_machine(state_machine.unwrap_unchecked(), r!(own)));
                    }
                    Instruction::Suspend { label } => {
                        let labels = &function!().state_machine.as_ref().unwrap_unchecked().labels;
                        let saved = labels.get_unchecked(usize::from(label)).saved.iter();
                        save(r!(function!().parameters - 1), label, saved.map(|saved| r!(saved.register)));
                    }
                    Instruction::PassAndSuspend { dst, label, count, ref saved } => {
                        r!(dst) = r!(function!().parameters - 1);
                        let saved = saved.get_unchecked(..count.into()).iter();
                        save(r!(dst), label, saved.map(|&register| r!(Reg::from(register))));
                        pc = pc.add(1);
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
        for &part in parts {
            push_plain_text(part, &mut text);
        }
        let string = self.string(&text);
        text.clear();
        text.shrink_to(LARGEST_KEPT_BUFFER);
        Ok(string)
    }

    /// Which thread sets up a part of the library makes no difference to the snippet, so that is in no footprint.
    fn is_librarys(self, initializer: InitializerId) -> bool {
        let function = self.program().initializers[initializer.0 as usize];
        self.program().functions[function.0 as usize].lines.is_empty()
    }

    /// As the JVM initializes a class: once, while other threads that need it wait.
    async fn initialize(self, initializer: InitializerId) -> Outcome {
        const POLL_NANOS: u64 = 200_000;
        let state = &self.0.machine.initializers[initializer.0 as usize];
        let function = self.program().initializers[initializer.0 as usize];
        loop {
            match state.compare_exchange(NOT_RUN, RUNNING + self.id, SeqCst, SeqCst) {
                Ok(_) => break,
                Err(DONE) => return Ok(Value::UNIT),
                Err(FAILED) => {
                    let owner = &self.program().functions[function.0 as usize].owner;
                    let message = format!("Could not initialize class {owner}");
                    return Err(self.exception(known::NO_CLASS_DEF_ERROR, &message));
                }
                Err(_) => {
                    self.lock().park(Parking::Blocked("class initialization"), Some(self.now() + POLL_NANOS)).await
                }
            }
        }
        let was_muted = footprint::mute(self.is_librarys(initializer));
        touch_elsewhere(Elsewhere::Initializer(initializer.0), Access::Write);
        let outcome = self.call_function(function, &[]).await;
        touch_elsewhere(Elsewhere::Initializer(initializer.0), Access::Write);
        footprint::mute(was_muted);
        self.release();
        state.store(if outcome.is_ok() { DONE } else { FAILED }, SeqCst);
        outcome.map_err(|exception| {
            if self.is(exception.into(), known::ERROR) {
                return exception;
            }
            let error = self.bare_exception(known::INITIALIZER_ERROR);
            error.cause.set(exception.into());
            error
        })
    }
}
