//! The last pass over a function's code, for the interpreter's sake.
//!
//! An instruction that is commonly followed by certain others is replaced by one that does the work of all, and skips
//! them. They stay where they are, so jumps, handlers and lines need not change. Jumps become relative.

use super::Instruction::{self, *};
use super::{Label, Pc, Reg};

pub fn fuse(code: &[Instruction], labels: &[Label]) -> Vec<Instruction> {
    let at = |pc: usize| {
        let (mut instruction, skipped) = fused(&code[pc..], labels).unwrap_or((code[pc], 0));
        let next = (pc + 1 + skipped) as Pc;
        instruction.target_mut().into_iter().for_each(|to| *to = to.wrapping_sub(next));
        instruction
    };
    (0..code.len()).map(at).collect()
}

/// With how many instructions after the first it stands for.
fn fused(code: &[Instruction], labels: &[Label]) -> Option<(Instruction, usize)> {
    // The move of a suspending call's continuation goes with the `Suspend`.
    let is_plain = |rest: &[Instruction]| !matches!(rest, [Suspend { .. }, ..]);
    Some(match *code {
        [Move { dst, .. }, Suspend { label }, ..] => {
            let registers = labels[usize::from(label)].saved.iter().map(|saved| u8::try_from(saved.register).ok());
            let (registers, mut saved) = (registers.collect::<Option<Vec<u8>>>()?, [0; 5]);
            saved.get_mut(..registers.len())?.copy_from_slice(&registers);
            (PassAndSuspend { dst, label, count: registers.len() as u8, saved }, 1)
        }
        [Move { dst, src: a }, Move { dst: second, src: b }, Move { dst: third, src: c }, ref rest @ ..]
            if follow(dst, second) && follow(second, third) && is_plain(rest) =>
        {
            (MoveThree { dst, a, b, c }, 2)
        }
        [Move { dst, src }, Move { dst: next_dst, src: next_src }, ref rest @ ..] if is_plain(rest) => {
            (MoveTwo { dst, src, next_dst, next_src }, 1)
        }
        [GetField { dst, object, field }, Move { dst: next_dst, src: next_src }, ref rest @ ..] if is_plain(rest) => {
            (GetFieldAndMove { dst, object, field, next_dst, next_src }, 1)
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

fn follow(first: Reg, second: Reg) -> bool {
    first.checked_add(1) == Some(second)
}
