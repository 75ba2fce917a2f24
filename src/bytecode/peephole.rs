//! Joins neighbouring instructions where a register only carries a value from one to the next.
//!
//! It works backwards, so what it has made may join the instruction before. Nothing that spends a tick comes or goes, and
//! the same registers are live at each suspending call.

use super::Instruction::{self, *};
use super::assembler::{Item, retain, shorten_jumps, targets};
use super::liveness::Liveness;
use super::{Constant, MathOp, Numeric, Pc, Pooled, Reg};

/// In instructions times registers. A larger function is left as it is.
const LARGEST: usize = 1 << 20;
/// How many removed instructions are looked past, which keeps the work linear.
const REACH: usize = 16;

pub fn simplify(items: &mut Vec<Item>, registers: Reg, constants: &[Pooled]) {
    if items.len().saturating_mul(registers.into()) > LARGEST {
        return;
    }
    let (liveness, is_target) = (Liveness::of(items, registers), targets(items));
    let mut pass = Pass { is_gone: vec![false; items.len()], items, liveness, is_target, constants };
    for pc in (0..pass.items.len() - 1).rev() {
        pass.simplify_at(pc);
    }
    let is_gone = pass.is_gone;
    retain(items, |pc, _| !is_gone[pc as usize]);
    shorten_jumps(items);
}

struct Pass<'a> {
    items: &'a mut [Item],
    liveness: Liveness,
    is_target: Vec<bool>,
    /// Such an instruction is a jump to the next one until the pass ends.
    is_gone: Vec<bool>,
    constants: &'a [Pooled],
}

/// What takes the place of two instructions.
enum Joined {
    First(Instruction),
    Second(Instruction),
    /// A move, and then the first one.
    Swapped(Instruction),
}

impl Pass<'_> {
    fn simplify_at(&mut self, pc: usize) {
        self.skip_decided_branch(pc);
        while let Some(next) = self.follower(pc)
            && let Some(joined) = self.join(pc, next)
        {
            match joined {
                Joined::First(instruction) => {
                    self.remove(next);
                    self.items[pc].instruction = instruction;
                }
                Joined::Second(instruction) => {
                    self.remove(pc);
                    self.items[next].instruction = instruction;
                }
                Joined::Swapped(instruction) => {
                    self.items.swap(pc, next);
                    self.items[next].instruction = instruction;
                }
            }
            (pc..=next).rev().for_each(|pc| _ = self.liveness.update(pc, &self.items[pc]));
            if let Joined::Swapped(_) = joined {
                return self.simplify_at(next);
            }
        }
    }

    fn remove(&mut self, pc: usize) {
        (self.items[pc].instruction, self.is_gone[pc]) = (Jump { to: pc as Pc + 1 }, true);
    }

    fn first_from(&self, pc: usize) -> usize {
        pc + self.is_gone[pc..].iter().take(REACH).take_while(|&&is_gone| is_gone).count()
    }

    /// The next instruction, if nothing else leads to it.
    fn follower(&self, pc: usize) -> Option<usize> {
        let next = self.items[pc].instruction.falls_through().then(|| self.first_from(pc + 1))?;
        let is_alone = !self.is_target[pc + 1..=next].contains(&true);
        (is_alone && self.items[pc].catcher == self.items[next].catcher).then_some(next)
    }

    /// Whether any of these successors of the instruction reads what the register held before it.
    fn is_read(&self, reg: Reg, pc: usize, first_successor: usize) -> bool {
        let successors = self.items[pc].successors(pc);
        let reads = |&(next, written): &(usize, Option<Reg>)| written != Some(reg) && self.liveness.has(next, reg);
        successors[first_successor..].iter().flatten().any(reads)
    }

    fn constant(&self, index: u32) -> Option<&Constant> {
        if let Pooled::Constant(constant) = &self.constants[index as usize] { Some(constant) } else { None }
    }

    /// As at the end of an inlined `a && b`, a constant that is only loaded to be tested becomes a jump.
    fn skip_decided_branch(&mut self, pc: usize) {
        let LoadConstant { dst, index } = self.items[pc].instruction else { return };
        let mut at = pc + 1;
        while let Jump { to } = self.items[at].instruction {
            at = to as usize;
        }
        let (src, to, is_taken) = match (self.items[at].instruction, self.constant(index)) {
            (JumpIfTrue { src, to }, Some(&Constant::Boolean(value))) => (src, to, value),
            (JumpIfFalse { src, to }, Some(&Constant::Boolean(value))) => (src, to, !value),
            (JumpIfNull { src, to }, Some(Constant::Null)) | (JumpIfAbsent { src, to }, Some(Constant::Absent)) => {
                (src, to, true)
            }
            (JumpIfNotNull { src, .. }, Some(Constant::Null)) | (JumpIfPresent { src, .. }, Some(Constant::Absent)) => {
                (src, 0, false)
            }
            _ => return,
        };
        let to = if is_taken { to } else { at as Pc + 1 };
        if src == dst && !self.liveness.has(to as usize, dst) {
            (self.items[pc].instruction, self.is_target[to as usize]) = (Jump { to }, true);
        }
    }

    fn join(&self, pc: usize, next: usize) -> Option<Joined> {
        let (mut first, mut second) = (self.items[pc].instruction, self.items[next].instruction);
        if let Jump { to } = second {
            let skips_it = self.first_from(first.target()? as usize) == self.first_from(next + 1);
            return opposite(first, to).filter(|_| skips_it).map(Joined::First);
        }
        let is_spent = |reg| !self.is_read(reg, next, 0);
        if let Move { dst, src } = second
            && is_spent(src)
        {
            let only_looks = is_branch(first) || matches!(first, CheckCast { .. } | CheckValue { .. });
            let operands = first.operands_mut();
            return match (operands.writes, operands.reads) {
                (Some(written), _) if *written == src => {
                    *written = dst;
                    Some(Joined::First(first))
                }
                (None, [Some(read), None, _])
                    if *read == src && only_looks && !self.is_read(src, pc, 1) && !self.is_read(dst, pc, 1) =>
                {
                    *read = dst;
                    Some(Joined::Swapped(first))
                }
                _ => None,
            };
        }
        let carrier = *first.operands_mut().writes.filter(|carrier| is_spent(**carrier))?;
        let is_null = |index| self.constant(index) == Some(&Constant::Null);
        Some(Joined::Second(match (first, second) {
            (_, JumpIfTrue { src, to }) if src == carrier => jump_if(first, to)?,
            (_, JumpIfFalse { src, to }) if src == carrier => opposite(jump_if(first, to)?, to)?,
            (LoadConstant { index, .. }, JumpIfSame { a, b, to }) if b == carrier && a != b && is_null(index) => {
                JumpIfNull { src: a, to }
            }
            (LoadConstant { index, .. }, JumpIfNotSame { a, b, to }) if b == carrier && a != b && is_null(index) => {
                JumpIfNotNull { src: a, to }
            }
            (LoadInt { value, .. }, JumpIfLessInt { a, b, to } | JumpIfLessOrEqualInt { a, b, to }) if a != b => {
                let (value, slack) = (i16::try_from(value).ok()?, matches!(second, JumpIfLessOrEqualInt { .. }).into());
                match carrier {
                    _ if carrier == b => JumpIfLessIntLiteral { a, value: value.checked_add(slack)?, to },
                    _ if carrier == a => JumpIfGreaterIntLiteral { a: b, value: value.checked_sub(slack)?, to },
                    _ => return None,
                }
            }
            // These two change what they read.
            (_, CheckValue { .. } | LoopUpTo { .. }) => return None,
            (Move { src, .. }, _) => {
                let mut reads =
                    second.operands_mut().reads.into_iter().flatten().filter(|read| **read == carrier).peekable();
                reads.peek()?;
                reads.for_each(|read| *read = src);
                second
            }
            _ => return None,
        }))
    }
}

/// The jump that is taken where the instruction would give true.
fn jump_if(test: Instruction, to: Pc) -> Option<Instruction> {
    Some(match test {
        Move { src, .. } => JumpIfTrue { src, to },
        Not { src, .. } => JumpIfFalse { src, to },
        Same { a, b, .. } => JumpIfSame { a, b, to },
        LessInt { a, b, .. } => JumpIfLessInt { a, b, to },
        Math { op: MathOp::LessOrEqual, on: Numeric::Int, a, b, .. } => JumpIfLessOrEqualInt { a, b, to },
        _ => return None,
    })
}

fn is_branch(instruction: Instruction) -> bool {
    opposite(instruction, 0).is_some()
}

/// The jump that is taken where this one is not.
fn opposite(jump: Instruction, to: Pc) -> Option<Instruction> {
    Some(match jump {
        JumpIfTrue { src, .. } => JumpIfFalse { src, to },
        JumpIfFalse { src, .. } => JumpIfTrue { src, to },
        JumpIfNull { src, .. } => JumpIfNotNull { src, to },
        JumpIfNotNull { src, .. } => JumpIfNull { src, to },
        JumpIfAbsent { src, .. } => JumpIfPresent { src, to },
        JumpIfPresent { src, .. } => JumpIfAbsent { src, to },
        JumpIfSame { a, b, .. } => JumpIfNotSame { a, b, to },
        JumpIfNotSame { a, b, .. } => JumpIfSame { a, b, to },
        JumpIfLessInt { a, b, .. } => JumpIfLessOrEqualInt { a: b, b: a, to },
        JumpIfLessOrEqualInt { a, b, .. } => JumpIfLessInt { a: b, b: a, to },
        JumpIfLessIntLiteral { a, value, .. } => JumpIfGreaterIntLiteral { a, value: value.checked_sub(1)?, to },
        JumpIfGreaterIntLiteral { a, value, .. } => JumpIfLessIntLiteral { a, value: value.checked_add(1)?, to },
        _ => return None,
    })
}
