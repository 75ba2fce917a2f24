//! Collects a function's instructions, with jumps to marks that are placed later, and lays them out.

use super::{Handler, Instruction, Pc, Reg};
use crate::syntax::{Name, Span};

/// A place in the code. Until `resolve`, the `to` of a jump holds a mark's number.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark(pub Pc);

/// Where an exception goes, and the register that gets it.
#[derive(Clone, Copy, PartialEq)]
pub struct Catcher {
    pub target: Mark,
    pub exception: Reg,
}

#[derive(Clone)]
pub struct Item {
    pub instruction: Instruction,
    pub span: Span,
    /// The innermost one.
    pub catcher: Option<Catcher>,
    /// How many arguments a call passes.
    pub arguments: u16,
    /// The variable that a call's result goes to.
    pub result_name: Option<Name>,
    /// The lock that a call takes.
    pub lock_name: Option<Name>,
}

impl Item {
    /// In resolved code: the next instruction, the jump's target and the handler, each with the register that is written
    /// on the way there.
    pub fn successors(&self, pc: usize) -> [Option<(usize, Option<Reg>)>; 3] {
        let mut instruction = self.instruction;
        [
            instruction.falls_through().then(|| (pc + 1, instruction.operands_mut().writes.copied())),
            instruction.target().map(|target| (target as usize, None)),
            self.catcher.map(|catcher| (catcher.target.0 as usize, Some(catcher.exception))),
        ]
    }
}

/// For each instruction of resolved code, whether a jump or an exception leads to it.
pub fn targets(items: &[Item]) -> Vec<bool> {
    let mut is_target = vec![false; items.len()];
    for (pc, item) in items.iter().enumerate() {
        item.successors(pc)[1..].iter().flatten().for_each(|&(target, _)| is_target[target] = true);
    }
    is_target
}

#[derive(Default)]
pub struct Assembler {
    pub items: Vec<Item>,
    /// For each mark: its place, and whether anything leads to it.
    marks: Vec<(Pc, bool)>,
    /// Instructions that nothing reaches are dropped.
    pub unreachable: bool,
    /// These two are recorded with each instruction.
    pub span: Span,
    pub catcher: Option<Catcher>,
}

impl Assembler {
    pub fn emit(&mut self, instruction: Instruction) {
        self.emit_call(instruction, 0);
    }

    pub fn emit_call(&mut self, instruction: Instruction, arguments: u16) {
        if self.unreachable {
            return;
        }
        for mark in instruction.target().into_iter().chain(self.catcher.map(|catcher| catcher.target.0)) {
            self.marks[mark as usize].1 = true;
        }
        self.unreachable = !instruction.falls_through();
        self.items.push(Item {
            instruction,
            span: self.span,
            catcher: self.catcher,
            arguments,
            result_name: None,
            lock_name: None,
        });
    }

    pub fn jump(&mut self, mark: Mark) {
        self.emit(Instruction::Jump { to: mark.0 });
    }

    pub fn mark(&mut self) -> Mark {
        self.marks.push((0, false));
        Mark(self.marks.len() as Pc - 1)
    }

    pub fn place(&mut self, mark: Mark) {
        let (place, used) = &mut self.marks[mark.0 as usize];
        *place = self.items.len() as Pc;
        self.unreachable &= !*used;
    }

    pub fn placed_mark(&mut self) -> Mark {
        let mark = self.mark();
        self.place(mark);
        mark
    }

    /// Turns marks into places.
    pub fn resolve(mut self) -> Vec<Item> {
        retarget(&mut self.items, |mark| self.marks[mark as usize].0);
        shorten_jumps(&mut self.items);
        self.items
    }
}

/// Also removes the jumps and moves that do nothing.
pub fn shorten_jumps(items: &mut Vec<Item>) {
    for pc in (0..items.len()).rev() {
        let Some(target) = items[pc].instruction.target().filter(|&target| target as usize > pc) else { continue };
        let next = items[target as usize].instruction;
        let instruction = &mut items[pc].instruction;
        match (*instruction, next) {
            (Instruction::Jump { .. }, _) if !next.falls_through() && can_stand_at(next, pc) => *instruction = next,
            (_, Instruction::Jump { to }) => instruction.target_mut().into_iter().for_each(|target| *target = to),
            _ => {}
        }
    }
    retain(items, |pc, item| match item.instruction {
        Instruction::Jump { to } => to != pc + 1,
        Instruction::Move { dst, src } => dst != src,
        _ => true,
    });
}

/// Whether an instruction that ends a block does the same when it is copied to `pc`.
fn can_stand_at(instruction: Instruction, pc: usize) -> bool {
    match instruction {
        Instruction::Loop { to } => to as usize <= pc,
        Instruction::Throw { .. } => false,
        _ => true,
    }
}

fn retarget(items: &mut [Item], place: impl Fn(Pc) -> Pc) {
    for item in items {
        let catcher = item.catcher.as_mut().map(|catcher| &mut catcher.target.0);
        item.instruction.target_mut().into_iter().chain(catcher).for_each(|target| *target = place(*target));
    }
}

/// Removes instructions from resolved code.
pub fn retain(items: &mut Vec<Item>, keep: impl Fn(Pc, &Item) -> bool) {
    let mut places = Vec::with_capacity(items.len());
    let mut kept = 0;
    items.retain(|item| {
        let stays = keep(places.len() as Pc, item);
        places.push(kept);
        kept += Pc::from(stays);
        stays
    });
    retarget(items, |pc| places[pc as usize]);
}

/// One handler for each run of instructions with the same catcher, so none overlap.
pub fn handlers(items: &[Item]) -> Vec<Handler> {
    let mut end = 0;
    let runs = items.chunk_by(|a, b| a.catcher == b.catcher).filter_map(|run| {
        let start = end;
        end += run.len() as Pc;
        run[0].catcher.map(|Catcher { target, exception }| Handler { start, end, target: target.0, exception })
    });
    runs.collect()
}
