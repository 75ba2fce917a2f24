//! What each instruction reads, writes and jumps to.

use std::ops::Range;

use super::Instruction::{self, *};
use super::{Pc, Reg};

/// The registers that an instruction uses, and the one that it overwrites.
pub struct Effect {
    pub reads: [Range<Reg>; 3],
    pub writes: Option<Reg>,
}

impl Instruction {
    pub(super) fn target_mut(&mut self) -> Option<&mut Pc> {
        match self {
            Jump { to }
            | Loop { to }
            | LoopUpTo { to, .. }
            | JumpIfTrue { to, .. }
            | JumpIfFalse { to, .. }
            | JumpIfNull { to, .. }
            | JumpIfNotNull { to, .. }
            | JumpIfPresent { to, .. }
            | JumpIfLessInt { to, .. }
            | JumpIfLessOrEqualInt { to, .. }
            | JumpIfLessIntLiteral { to, .. }
            | JumpIfGreaterIntLiteral { to, .. }
            | JumpIfSame { to, .. }
            | JumpIfIsInt { to, .. }
            | JumpIfIsNotInt { to, .. }
            | JumpIfNotSame { to, .. } => Some(to),
            _ => None,
        }
    }

    pub(super) fn target(mut self) -> Option<Pc> {
        self.target_mut().copied()
    }

    pub(super) fn falls_through(self) -> bool {
        !matches!(self, Jump { .. } | Loop { .. } | Return { .. } | Throw { .. })
    }

    /// `arguments` is how many a `Call` passes.
    pub(super) fn effect(self, arguments: u16) -> Effect {
        let effect = |writes, registers: &[Reg]| {
            let reads = std::array::from_fn(|index| registers.get(index).map_or(0..0, |&reg| reg..reg + 1));
            Effect { reads, writes }
        };
        let consecutive = |dst, args: Reg, count| Effect { reads: [args..args + count, 0..0, 0..0], writes: Some(dst) };
        match self {
            Jump { .. } | Loop { .. } | Initialize { .. } | EnterStateMachine | Suspend { .. } => effect(None, &[]),
            Release | Point { .. } | Touch => effect(None, &[]),
            LoadInt { dst, .. } | LoadConstant { dst, .. } | New { dst, .. } | GetGlobal { dst, .. } => {
                effect(Some(dst), &[])
            }
            Move { dst, src }
            | AddIntLiteral { dst, a: src, .. }
            | Convert { dst, src, .. }
            | Not { dst, src }
            | GetField { dst, object: src, .. }
            | GetVar { dst, object: src, .. }
            | ArraySize { dst, array: src }
            | IsInstance { dst, src, .. }
            | ClassOf { dst, src }
            | ContextOf { dst, src }
            | Stringify { dst, src } => effect(Some(dst), &[src]),
            AddInt { dst, a, b }
            | SubInt { dst, a, b }
            | MulInt { dst, a, b }
            | DivInt { dst, a, b }
            | RemInt { dst, a, b }
            | AddLong { dst, a, b }
            | AddDouble { dst, a, b }
            | SubDouble { dst, a, b }
            | MulDouble { dst, a, b }
            | DivDouble { dst, a, b }
            | Math { dst, a, b, .. }
            | Equals { dst, a, b }
            | Same { dst, a, b }
            | GetElement { dst, array: a, index: b } => effect(Some(dst), &[a, b]),
            JumpIfTrue { src, .. }
            | JumpIfFalse { src, .. }
            | JumpIfNull { src, .. }
            | JumpIfNotNull { src, .. }
            | JumpIfPresent { src, .. }
            | JumpIfLessIntLiteral { a: src, .. }
            | JumpIfGreaterIntLiteral { a: src, .. }
            | SetGlobal { src, .. }
            | Watch { object: src, .. }
            | CheckCast { src, .. }
            | CheckValue { src, .. }
            | Return { src }
            | Throw { src }
            | ReturnIfSuspended { src } => effect(None, &[src]),
            LoopUpTo { counter: a, limit: b, .. }
            | JumpIfLessInt { a, b, .. }
            | JumpIfLessOrEqualInt { a, b, .. }
            | JumpIfSame { a, b, .. }
            | JumpIfNotSame { a, b, .. }
            | InitField { object: a, src: b, .. }
            | SetVar { object: a, src: b, .. } => effect(None, &[a, b]),
            MoveTwo { .. }
            | MoveThree { .. }
            | GetFieldAndMove { .. }
            | ReturnConstant { .. }
            | JumpIfIsInt { .. }
            | JumpIfIsNotInt { .. }
            | PassAndSuspend { .. } => unreachable!("fusion comes after all analysis"),
            SetElement { array, index, src } => effect(None, &[array, index, src]),
            Call { dst, args, .. } => consecutive(dst, args, arguments),
            NewWith { dst, args, count, .. }
            | NewArray { dst, args, count, .. }
            | Concat { dst, args, count }
            | CallNative { dst, args, count, .. }
            | CallMethod { dst, args, count, .. } => consecutive(dst, args, count),
        }
    }
}
