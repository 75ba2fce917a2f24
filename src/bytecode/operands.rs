//! What each instruction reads, writes and jumps to.

use std::ops::Range;

use super::Instruction::{self, *};
use super::{Moves, Pc, Reg};

/// The registers that an instruction uses, and the one that it overwrites.
pub struct Effect {
    pub reads: [Range<Reg>; Moves::MOST + 1],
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
            | JumpIfAbsent { to, .. }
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

    /// Of a call, with the register of its first argument.
    pub(super) fn moves_mut(&mut self) -> Option<(Reg, &mut Moves)> {
        match self {
            Call { args, moves, .. } | CallNative { args, moves, .. } | CallMethod { args, moves, .. } => {
                Some((*args, moves))
            }
            _ => None,
        }
    }

    pub(super) fn falls_through(self) -> bool {
        !matches!(self, Jump { .. } | Loop { .. } | Return { .. } | Throw { .. })
    }

    /// `arguments` is how many a call passes.
    pub(super) fn effect(self, arguments: u16) -> Effect {
        let effect = |writes, registers: &[Reg]| {
            let reads = std::array::from_fn(|index| registers.get(index).map_or(0..0, |&reg| reg..reg + 1));
            Effect { reads, writes }
        };
        let consecutive = |dst, args: Reg, count, moves: Moves| {
            let mut effect = effect(Some(dst), &moves.from.map(Reg::from)[..moves.count.into()]);
            effect.reads[Moves::MOST] = args + Reg::from(moves.count)..args + count;
            effect
        };
        match self {
            Jump { .. } | Loop { .. } | Initialize { .. } | EnterStateMachine | Suspend { .. } => effect(None, &[]),
            Release | Point { .. } | Touch => effect(None, &[]),
            LoadInt { dst, .. } | LoadConstant { dst, .. } | New { dst, .. } | GetGlobal { dst, .. } => {
                effect(Some(dst), &[])
            }
            Move { dst, src }
            | AddIntLiteral { dst, a: src, .. }
            | MulIntLiteral { dst, a: src, .. }
            | DivIntLiteral { dst, a: src, .. }
            | RemIntLiteral { dst, a: src, .. }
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
            | AndInt { dst, a, b }
            | XorInt { dst, a, b }
            | LessInt { dst, a, b }
            | MulLong { dst, a, b }
            | LessDouble { dst, a, b }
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
            | JumpIfAbsent { src, .. }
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
            | GetFieldAndGet { .. }
            | GetFieldAndSet { .. }
            | JumpIfNoInstance { .. }
            | ReturnConstant { .. }
            | JumpIfIsInt { .. }
            | JumpIfIsNotInt { .. }
            | SuspendFew { .. } => unreachable!("fusion comes after all analysis"),
            SetElement { array, index, src } => effect(None, &[array, index, src]),
            Call { dst, args, moves, .. }
            | CallNative { dst, args, moves, .. }
            | CallMethod { dst, args, moves, .. } => consecutive(dst, args, arguments, moves),
            NewWith { dst, args, count, .. } | NewArray { dst, args, count, .. } | Concat { dst, args, count } => {
                consecutive(dst, args, count, Moves::default())
            }
        }
    }
}
