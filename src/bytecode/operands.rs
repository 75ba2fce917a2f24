//! What each instruction reads, writes and jumps to.

use std::ops::Range;

use super::Instruction::{self, *};
use super::{Moves, Pc, Reg};

/// The registers that an instruction uses, and the one that it overwrites.
pub struct Effect {
    pub reads: [Range<Reg>; Moves::MOST + 1],
    pub writes: Option<Reg>,
}

/// The registers that an instruction names one by one, which leaves out a run of arguments.
pub struct Operands<'a> {
    pub writes: Option<&'a mut Reg>,
    pub reads: [Option<&'a mut Reg>; 3],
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
            | JumpIfAbsentOrCheck { to, .. }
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
    pub(super) fn effect(mut self, arguments: u16) -> Effect {
        let (window, moves) = match self {
            Call { args, moves, .. } | CallNative { args, moves, .. } | CallMethod { args, moves, .. } => {
                (args..args + arguments, moves)
            }
            NewWith { args, count, .. } | NewArray { args, count, .. } | Concat { args, count, .. } => {
                (args..args + count, Moves::default())
            }
            _ => (0..0, Moves::default()),
        };
        let Operands { writes, reads: named } = self.operands_mut();
        let mut reads = [const { 0..0 }; _];
        let moved = moves.from[..moves.count.into()].iter().map(|&reg| Reg::from(reg));
        for (read, reg) in reads.iter_mut().zip(named.into_iter().flatten().map(|reg| *reg).chain(moved)) {
            *read = reg..reg + 1;
        }
        reads[Moves::MOST] = window.start + Reg::from(moves.count)..window.end;
        Effect { reads, writes: writes.copied() }
    }

    pub(super) fn operands_mut(&mut self) -> Operands<'_> {
        let operands = |writes, first, second| Operands { writes, reads: [first, second, None] };
        match self {
            Jump { .. } | Loop { .. } | Initialize { .. } | EnterStateMachine | Suspend { .. } => {
                operands(None, None, None)
            }
            Release | Point { .. } | Touch => operands(None, None, None),
            LoadInt { dst, .. }
            | LoadConstant { dst, .. }
            | New { dst, .. }
            | GetGlobal { dst, .. }
            | Call { dst, .. }
            | CallNative { dst, .. }
            | CallMethod { dst, .. }
            | NewWith { dst, .. }
            | NewArray { dst, .. }
            | Concat { dst, .. } => operands(Some(dst), None, None),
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
            | Stringify { dst, src } => operands(Some(dst), Some(src), None),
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
            | GetElement { dst, array: a, index: b } => operands(Some(dst), Some(a), Some(b)),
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
            | ReturnIfSuspended { src } => operands(None, Some(src), None),
            LoopUpTo { counter: a, limit: b, .. }
            | JumpIfLessInt { a, b, .. }
            | JumpIfLessOrEqualInt { a, b, .. }
            | JumpIfSame { a, b, .. }
            | JumpIfNotSame { a, b, .. }
            | InitField { object: a, src: b, .. }
            | SetVar { object: a, src: b, .. } => operands(None, Some(a), Some(b)),
            MoveTwo { .. }
            | GetFieldAndGet { .. }
            | GetFieldAndSet { .. }
            | JumpIfNoInstance { .. }
            | ReturnConstant { .. }
            | JumpIfIsInt { .. }
            | JumpIfIsNotInt { .. }
            | GetFieldAndCall { .. }
            | SuspendAndCall { .. }
            | Step { .. }
            | JumpIfAbsentOrCheck { .. }
            | SuspendFew { .. } => unreachable!("fusion comes after all analysis"),
            SetElement { array, index, src } => Operands { writes: None, reads: [array, index, src].map(Some) },
        }
    }
}
