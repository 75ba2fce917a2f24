//! What a `Touch` or a `Watch` makes of the instruction that follows it.

use super::footprint::{Access, Elsewhere, touch_elsewhere};
use super::races::Use;
use super::{Field, Value, Vm};
use crate::bytecode::{GlobalId, Instruction, Reg};

impl Vm {
    /// # Safety
    /// These are the registers of the instruction's frame.
    #[inline(never)]
    pub(super) unsafe fn report_access(self, instruction: Instruction, registers: *const Value) {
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
            Instruction::Initialize { initializer } if !self.is_librarys(initializer) => {
                touch_elsewhere(Elsewhere::Initializer(initializer.0), Access::Read)
            }
            _ => {}
        }
    }

    /// # Safety
    /// `pc` is the instruction after a `Watch`, and these are the registers of its frame.
    #[inline(never)]
    pub(super) unsafe fn watch_next(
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
            Instruction::GetVar { field: index, .. } => (object.field(index.into()), None),
            Instruction::SetVar { field: index, src, .. } => (object.field(index.into()), Some(value(src))),
            Instruction::GetGlobal { global: id, .. } => (global(id), None),
            Instruction::SetGlobal { global: id, src } => (global(id), Some(value(src))),
            _ => (None, None),
        };
        let held = place.map_or(Value::NULL, Field::load);
        self.watch_variable(variable.into(), is_volatile, Use { object, site: pc as usize, held, written });
    }
}
