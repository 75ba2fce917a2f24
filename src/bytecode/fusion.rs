//! The last pass over a function's code, for the interpreter's sake.
//!
//! An instruction that is commonly followed by certain others is replaced by one that does the work of all, and skips
//! them. They stay where they are, so jumps, handlers and lines need not change. Jumps become relative.

use super::Instruction::{self, *};
use super::{Label, Pc, Reg};

pub fn fuse(code: &[Instruction], parameters: Reg, labels: &[Label]) -> Vec<Instruction> {
    let at = |pc: usize| {
        let (mut instruction, skipped) = fused(&code[pc..], parameters, labels).unwrap_or((code[pc], 0));
        let next = (pc + 1 + skipped) as Pc;
        instruction.target_mut().into_iter().for_each(|to| *to = to.wrapping_sub(next));
        instruction
    };
    (0..code.len()).map(at).collect()
}

/// With how many instructions after the first it stands for.
fn fused(code: &[Instruction], parameters: Reg, labels: &[Label]) -> Option<(Instruction, usize)> {
    Some(match *code {
        [Suspend { label }, next, ..] => {
            let registers = labels[usize::from(label)].saved.iter().map(|saved| u8::try_from(saved.register).ok());
            let (registers, mut saved) = (registers.collect::<Option<Vec<u8>>>()?, [0; _]);
            saved.get_mut(..registers.len())?.copy_from_slice(&registers);
            let (continuation, count) = (parameters - 1, registers.len() as u8);
            match next {
                CallMethod { .. } => (SuspendAndCall { label, continuation, count, saved }, 1),
                _ => (SuspendFew { label, continuation, count, saved }, 0),
            }
        }
        [Move { dst, src }, Move { dst: next_dst, src: next_src }, ..] => (MoveTwo { dst, src, next_dst, next_src }, 1),
        [GetField { dst, object, field }, GetVar { .. }, ..] => (GetFieldAndGet { dst, object, field }, 1),
        [GetField { dst, object, field }, SetVar { .. }, ..] => (GetFieldAndSet { dst, object, field }, 1),
        // A `Step` is worth more.
        [GetField { .. }, CallMethod { count: 1, .. }, JumpIfAbsent { .. }, ..] => return None,
        [GetField { dst, object, field }, CallMethod { .. }, ..] => (GetFieldAndCall { dst, object, field }, 1),
        [CallMethod { dst, args, moves, count: 1, selector }, JumpIfAbsent { .. }, ..] => {
            (Step { dst, args, moves, count: 1, selector }, 0)
        }
        [JumpIfAbsent { src, to }, CheckCast { src: checked, class } | CheckValue { src: checked, class, .. }, ..]
            if src == checked =>
        {
            (JumpIfAbsentOrCheck { src, class, to }, 0)
        }
        [IsInstance { dst, src, class }, JumpIfFalse { src: result, .. }, ..] if result == dst => {
            (JumpIfNoInstance { dst, src, class }, 1)
        }
        [LoadConstant { dst, index }, Return { src }, ..] if dst == src => (ReturnConstant { index }, 1),
        [LoadInt { dst, value }, JumpIfSame { a, b, to }, ..] if b == dst => {
            (JumpIfIsInt { a, dst, value: value.try_into().ok()?, to }, 1)
        }
        [LoadInt { dst, value }, JumpIfNotSame { a, b, to }, ..] if b == dst => {
            (JumpIfIsNotInt { a, dst, value: value.try_into().ok()?, to }, 1)
        }
        _ => return None,
    })
}
