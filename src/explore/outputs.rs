//! Every output that one run's history allows: its prints in any order that keeps each after its past. Where the
//! process ends, a daemon's prints may also be cut off.

use super::bits::Bits;
use super::found::mask;
use super::guide::Guide;
use super::history::{Event, History, Instant};
use super::trial::{Lab, Trial, breathe};
use crate::engine::Status;
use crate::threads::Standstill;
use crate::vm::Halt;
use crate::vm::footprint::Doubt;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;

const STEPS_PER_BREATH: u32 = 512;

/// The events of the last instant that end the process, once all of them have happened. None if nothing is cut off.
pub struct Exit(pub Option<Vec<usize>>);

impl Exit {
    fn of(trial: &Trial, last: &Instant) -> Exit {
        let has_exited = || matches!(trial.host.stint().threads().standstill(), Some(Standstill::OnlyDaemons));
        Exit(match trial.host.halted() {
            Some(Halt::Standstill) => {
                has_exited().then(|| (0..last.events.len()).filter(|&it| last.events[it].ended_non_daemon).collect())
            }
            _ => Some(vec![last.events.len() - 1]),
        })
    }

    /// The events of the last instant that happen in every case.
    pub fn certain(&self, last: &Instant) -> Bits {
        let mut certain = Bits::default();
        match &self.0 {
            Some(ends) => ends.iter().for_each(|&end| certain.add_all(&last.up_to(end))),
            None => (0..last.events.len()).for_each(|event| certain.add(event)),
        }
        certain
    }
}

struct Print<'a> {
    event: &'a Event,
    /// Its instant, and its place there.
    at: (usize, usize),
    /// The first print of its instant, and those that it must follow.
    first: usize,
    after: Vec<usize>,
    is_certain: bool,
    /// Hashes of who made it, and of its masked text.
    identity: u64,
    label: u64,
}

fn prints<'a>(history: &'a History, exit: &Exit) -> Vec<Print<'a>> {
    let (mut prints, certain) = (Vec::<Print>::new(), exit.certain(history.now()));
    for (number, instant) in history.instants.iter().enumerate() {
        let (first, is_last) = (prints.len(), number + 1 == history.instants.len());
        for (index, event) in instant.events.iter().enumerate().filter(|(_, event)| !event.printed.is_empty()) {
            let comes_too_late = |ends: &Vec<usize>| is_last && ends.iter().all(|&end| event.past.has(end));
            if exit.0.as_ref().is_some_and(comes_too_late) {
                continue;
            }
            let label = FxBuildHasher.hash_one(mask(&event.printed));
            prints.push(Print {
                event,
                at: (number, index),
                first,
                after: (first..prints.len()).filter(|&other| event.past.has(prints[other].at.1)).collect(),
                is_certain: !is_last || certain.has(index),
                identity: scramble((event.opening.key, event.until, label)),
                label,
            });
        }
    }
    prints
}

/// A hash that is safe to add to others.
fn scramble(value: impl std::hash::Hash) -> u64 {
    crate::threads::split_mix(&mut FxBuildHasher.hash_one(value))
}

fn sum(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(0, u64::wrapping_add)
}

#[derive(Default)]
pub struct Outputs {
    /// A hash of the prints and their order, for each history that has been gone through.
    seen: FxHashSet<u64>,
}

impl Outputs {
    /// Makes a run for each of the history's outputs that is new.
    pub async fn realise(&mut self, lab: &Lab, trial: &Trial<'_>, history: &History) {
        let (status, exit) = (trial.outcome().status, Exit::of(trial, history.now()));
        if status == Status::Limit {
            lab.doubt(Doubt::Size);
        }
        let prints = prints(history, &exit);
        let shape = |print: &Print| {
            let after = sum(print.after.iter().map(|&other| prints[other].identity));
            scramble((print.identity, print.at.0, after, print.is_certain))
        };
        let guide = Guide::new(lab, history, &exit);
        // Where permits run short, the same prints may be free to come in other orders.
        if !self.seen.insert(scramble((status, sum(prints.iter().map(shape))))) && !guide.is_short_of_permits() {
            return;
        }
        let mut orders = Orders::new(&prints);
        for steps in 1u32.. {
            if orders.is_whole() {
                let stdout: String = orders.placed.iter().map(|&print| prints[print].event.printed.as_str()).collect();
                let order: Vec<_> = orders.placed.iter().map(|&print| prints[print].at).collect();
                guide.realise(status, &stdout, &order).await;
            }
            if !orders.advance() {
                break;
            }
            if steps.is_multiple_of(STEPS_PER_BREATH) {
                breathe().await;
            }
        }
    }
}

/// Goes depth first through the orders of the prints, and their beginnings.
struct Orders<'a> {
    prints: &'a [Print<'a>],
    placed: Vec<usize>,
    is_placed: Vec<bool>,
    certain_left: usize,
    /// For each length of `placed`: a hash of which prints those are, and one of their text.
    hashes: Vec<(u64, u64)>,
    /// Equal prints would otherwise give the same text over and over.
    visited: FxHashSet<(u64, u64)>,
}

impl<'a> Orders<'a> {
    fn new(prints: &'a [Print<'a>]) -> Orders<'a> {
        Orders {
            prints,
            placed: Vec::new(),
            is_placed: vec![false; prints.len()],
            certain_left: prints.iter().filter(|print| print.is_certain).count(),
            hashes: vec![(0, 0)],
            visited: FxHashSet::default(),
        }
    }

    fn is_whole(&self) -> bool {
        self.certain_left == 0
    }

    /// False once there is no other.
    fn advance(&mut self) -> bool {
        let mut from = 0;
        while !self.place_one(from) {
            let Some(last) = self.placed.pop() else { return false };
            self.hashes.pop();
            self.is_placed[last] = false;
            self.certain_left += usize::from(self.prints[last].is_certain);
            from = last + 1;
        }
        true
    }

    fn place_one(&mut self, from: usize) -> bool {
        let Some(first) = self.prints.get(self.placed.len()).map(|next| next.first) else { return false };
        let (set, text) = self.hashes[self.placed.len()];
        for (index, print) in self.prints.iter().enumerate().skip(from.max(first)) {
            if print.first != first {
                break;
            }
            let is_free = !self.is_placed[index] && print.after.iter().all(|&other| self.is_placed[other]);
            let hashes = (set.wrapping_add(scramble(index)), scramble((text, print.label)));
            if is_free && self.visited.insert(hashes) {
                self.placed.push(index);
                self.hashes.push(hashes);
                self.is_placed[index] = true;
                self.certain_left -= usize::from(print.is_certain);
                return true;
            }
        }
        false
    }
}
