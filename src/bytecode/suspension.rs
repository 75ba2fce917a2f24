//! Whether a suspend function needs a state machine, and which registers each of its labels saves.

use super::assembler::{Item, retain};
use super::liveness::Liveness;
use super::{Instruction, Label, Pc, Reg, SavedRegister, SavedVariable};
use crate::syntax::Name;

/// The variables that are in scope somewhere in the snippet's function, in the order of their slots on the JVM. A later
/// name of a register hides an earlier one.
pub type Names = Vec<Variable>;

#[derive(Clone)]
pub struct Variable {
    /// None where only kotlinc has it.
    pub register: Option<Reg>,
    /// Empty unless the snippet names it.
    pub name: Name,
    /// The JVM's letter for its type; None for the `this` of a member, which has a field of its own.
    pub kind: Option<char>,
    /// kotlinc saves these only while they are live, and all others while they are in scope.
    pub is_temporary: bool,
}

/// kotlinc numbers the fields of each kind anew at each label.
fn saved_variable(names: &[Variable], register: Reg, live: &[Reg]) -> Option<SavedVariable> {
    let index = names.iter().rposition(|it| it.register == Some(register) && !it.name.is_empty())?;
    let Variable { name, kind, .. } = &names[index];
    let is_saved = |it: &&Variable| !it.is_temporary || it.register.is_some_and(|own| live.contains(&own));
    let number = names[..index].iter().filter(|it| it.kind == *kind).filter(is_saved).count();
    let field = kind.map_or_else(|| "this$0".to_owned(), |kind| format!("{kind}${number}"));
    Some(SavedVariable { name: name.to_string(), field })
}

/// Those that kotlinc has in fields at the start.
pub fn named_parameters(names: &Names, continuation: Reg) -> Vec<SavedVariable> {
    let parameters: Vec<Reg> = (0..continuation).collect();
    parameters.iter().filter_map(|&register| saved_variable(names, register, &parameters)).collect()
}

/// The place of each suspending call's `ReturnIfSuspended`, and the register with its result.
fn suspension_points(items: &[Item]) -> impl Iterator<Item = (usize, Reg)> {
    items.iter().enumerate().filter_map(|(pc, item)| match item.instruction {
        Instruction::ReturnIfSuspended { src } => Some((pc, src)),
        _ => None,
    })
}

/// kotlinc's rule: outside any `try`, each suspending call is followed only by the return of its result.
/// In a function that returns `Unit`, the return of that constant (`unit`) will do too.
pub fn has_only_tail_calls(items: &[Item], unit: Option<u32>) -> bool {
    suspension_points(items).all(|(point, result)| {
        let (mut pc, mut holders) = (point + 1, vec![result]);
        while items[point].catcher.is_none() {
            match items[pc].instruction {
                Instruction::Return { src } => return holders.contains(&src),
                Instruction::Jump { to } => pc = to as usize - 1,
                Instruction::Move { dst, src } if holders.contains(&src) => holders.push(dst),
                Instruction::LoadConstant { dst, index } if Some(index) == unit => holders.push(dst),
                Instruction::CheckCast { src, .. } | Instruction::CheckValue { src, .. } if holders.contains(&src) => {}
                Instruction::Point { .. } => {}
                _ => break,
            }
            pc += 1;
        }
        false
    })
}

pub fn remove_state_machine(items: &mut Vec<Item>) {
    retain(items, |_, item| !matches!(item.instruction, Instruction::EnterStateMachine | Instruction::Suspend { .. }));
}

/// `names` has an entry for the start, and then one for each suspending call.
pub fn labels(items: &[Item], continuation: Reg, registers: Reg, names: &[Names], is_lambda: bool) -> Vec<Label> {
    let saved = |registers: &mut dyn Iterator<Item = Reg>, names: &Names| {
        let live: Vec<Reg> = registers.collect();
        live.iter()
            .map(|&register| SavedRegister { register, variable: saved_variable(names, register, &live) })
            .collect()
    };
    let liveness = Liveness::of(items, registers);
    let resume = Pc::from(items[0].instruction == Instruction::EnterStateMachine);
    let mut used = (0..continuation).filter(|&reg| is_lambda && liveness.has(resume as usize, reg));
    let start = Label { resume, result: None, saved: saved(&mut used, &Names::new()) };
    let resumes = suspension_points(items).zip(&names[1..]).map(|((pc, result), names)| {
        let mut live = (0..registers).filter(|&reg| reg != result && reg != continuation && liveness.has(pc, reg));
        Label { resume: pc as Pc + 1, result: Some(result), saved: saved(&mut live, names) }
    });
    [start].into_iter().chain(resumes).collect()
}
