//! Folds the moves that only set up a call's arguments into the call itself.

use super::assembler::{Item, retain, targets};
use super::{Instruction, Moves, Reg};

/// How many instructions before a call are looked at.
const REACH: usize = 16;

pub fn gather(items: &mut Vec<Item>) {
    let is_target = targets(items);
    let mut is_folded = vec![false; items.len()];
    for call in 0..items.len() {
        let Some((args, _)) = items[call].instruction.moves_mut() else { continue };
        let room = Moves::MOST.min(items[call].arguments.into());
        let Ok(first) = u8::try_from(usize::from(args) + room).map(|end| end - room as u8) else { continue };
        let mut moves = Moves { count: 0, from: std::array::from_fn(|index| first.wrapping_add(index as u8)) };
        let leads_to_call = |&pc: &usize| !is_target[pc + 1] && goes_straight_on(items[pc].instruction);
        for pc in (call.saturating_sub(REACH)..call).rev().take_while(leads_to_call) {
            if let Instruction::Move { dst, src } = items[pc].instruction
                && let index = usize::from(dst.wrapping_sub(args))
                && index < room
                && src < args
                && items[pc + 1..call].iter().all(|item| leaves_alone(item, dst, src))
            {
                moves.from[index] = src as u8;
                moves.count = moves.count.max(index as u8 + 1);
                is_folded[pc] = true;
            }
        }
        items[call].instruction.moves_mut().into_iter().for_each(|(_, own)| *own = moves);
    }
    retain(items, |pc, _| !is_folded[pc as usize]);
}

fn goes_straight_on(instruction: Instruction) -> bool {
    let suspends = matches!(instruction, Instruction::ReturnIfSuspended { .. });
    instruction.falls_through() && instruction.target().is_none() && !suspends
}

/// Whether a move from `src` to `dst`, which lies above it, does the same after the item as before.
fn leaves_alone(item: &Item, dst: Reg, src: Reg) -> bool {
    let mut instruction = item.instruction;
    let effect = instruction.effect(item.arguments);
    let converts = matches!(instruction, Instruction::CheckValue { src: checked, .. } if checked == src);
    let clobbers = instruction.moves_mut().is_some_and(|(args, _)| args <= dst);
    let writes = effect.writes.is_some_and(|written| written == dst || written == src);
    !(converts || clobbers || writes || effect.reads.iter().any(|read| read.contains(&dst)))
}
