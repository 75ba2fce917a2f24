//! Which registers may be read before they are next written.

use super::Reg;
use super::assembler::Item;

/// A bit for each register before each instruction.
pub struct Liveness {
    bits: Vec<u64>,
    words: usize,
}

impl Liveness {
    pub fn of(items: &[Item], registers: Reg) -> Liveness {
        let words = usize::from(registers).div_ceil(64);
        let mut liveness = Liveness { bits: vec![0; items.len() * words], words };
        let leads_back = |pc: usize, item: &Item| item.successors(pc).iter().flatten().any(|&(to, _)| to <= pc);
        let has_loops = items.iter().enumerate().any(|(pc, item)| leads_back(pc, item));
        loop {
            let mut changed = false;
            items.iter().enumerate().rev().for_each(|(pc, item)| changed |= liveness.update(pc, item));
            if !changed || !has_loops {
                return liveness;
            }
        }
    }

    /// Works out an instruction's bits from those of its successors, and says whether they have changed.
    pub fn update(&mut self, pc: usize, item: &Item) -> bool {
        let (successors, reads) = (item.successors(pc), item.instruction.effect(item.arguments).reads);
        let mut changed = false;
        for word in 0..self.words {
            let bit = |reg: Reg| u64::from(usize::from(reg / 64) == word) << (reg % 64);
            let mut live = 0;
            for &(next, written) in successors.iter().flatten() {
                live |= self.bits[next * self.words + word] & !written.map_or(0, bit);
            }
            for read in &reads {
                read.clone().for_each(|reg| live |= bit(reg));
            }
            changed |= live != std::mem::replace(&mut self.bits[pc * self.words + word], live);
        }
        changed
    }

    pub fn has(&self, pc: usize, reg: Reg) -> bool {
        self.bits[pc * self.words + usize::from(reg / 64)] >> (reg % 64) & 1 != 0
    }
}
