//! Random schedules. Most have only a few preemptions, since most races need no more.

use super::found::{Outcome, mask};
use super::trial::{Lab, Trial, breathe, stdout_of};
use crate::engine::{Options, Run, Step};
use crate::hosts::{Move, Schedule};
use crate::threads::split_mix;
use std::rc::Rc;

/// A switch picks among this many of the actors that are next in line.
const NEAREST: usize = 16;
const PLANNED_PICKS: usize = 8;
/// How many runs may go into shortening one schedule.
const MOST_SHORTENINGS: u32 = 24;

pub async fn usual(lab: &Lab) {
    let mut trial = Trial::start(lab, 0, false).await;
    while !trial.has_ended() {
        trial.go_as_usual().await;
    }
    let outcome = trial.outcome();
    lab.found.borrow_mut().add(outcome);
}

pub async fn spot_check(lab: &Lab, runs: usize) {
    let mut sampler = Sampler::new(u64::MAX);
    for _ in 0..runs {
        // With one thread, all would be the same.
        if !sampler.sample(lab).await {
            break;
        }
    }
}

pub async fn for_ever(lab: Rc<Lab>, number: u64) {
    let mut sampler = Sampler::new(number);
    loop {
        sampler.sample(&lab).await;
    }
}

struct Sampler {
    random: u64,
    /// Of the latest run: all its steps, and the junctions at which a thread had blocked.
    steps: u64,
    blocks: u64,
    /// In breaths. It doubles whenever a run is given up, so that an endless schedule hides no others.
    patience: u64,
}

impl Sampler {
    fn new(mut number: u64) -> Sampler {
        Sampler { random: split_mix(&mut number), steps: 64, blocks: 8, patience: 256 }
    }

    fn below(&mut self, limit: u64) -> u64 {
        split_mix(&mut self.random) % limit.max(1)
    }

    /// Gives whether the run had any choice.
    async fn sample(&mut self, lab: &Lab) -> bool {
        let seed = if lab.found.borrow().draws_random_numbers { self.below(1_000_000) } else { 0 };
        let mut trial = Trial::start(lab, seed, false).await;
        // About how many preemptions it will have, and how many unusual choices where a thread has blocked.
        let (preemptions, whims) = ([1, 1, 2, 2, 3, 4, 8, 32][self.below(8) as usize], 2 << self.below(5));
        let mean_gap = (self.steps / preemptions).max(1);
        let (mut next_preemption, mut blocks, mut had_choice) = (self.below(mean_gap), 0, false);
        while !trial.has_ended() {
            if trial.breaths > self.patience {
                self.patience *= 2;
                return true;
            }
            let (step, actors) = (trial.host.step, &trial.host.actors);
            let (rivals, is_free) = (actors.enabled().take(NEAREST).count() as u64 - 1, actors.current().is_none());
            let place = match is_free {
                true if self.below(self.blocks) < whims => self.below(rivals + 1),
                false if step >= next_preemption && rivals > 0 => 1 + self.below(rivals),
                _ => 0,
            };
            if step >= next_preemption {
                next_preemption = step + 1 + self.below(2 * mean_gap - 1);
            }
            let actor = actors.enabled().nth(place as usize).expect("it was counted");
            let is_whimsical = actors[actor].thread.is_none() && self.below(self.blocks) < whims;
            let worker = if is_whimsical { self.below(actors.idle_workers() as u64) as u32 } else { 0 };
            had_choice |= rivals > 0 || actors.idle_workers() > 0;
            blocks += u64::from(is_free);
            let picks = [(); PLANNED_PICKS].map(|()| self.below(256) as u8);
            trial.go(Move { actor, points: next_preemption - step, worker }, &picks).await;
        }
        (self.steps, self.blocks) = (trial.host.step, blocks);
        let mut outcome = trial.outcome();
        if !lab.found.borrow().has(&outcome) {
            // It counts from now on, even if the time runs out before it is short.
            lab.found.borrow_mut().add(outcome.clone());
            outcome = shorten(lab, outcome, 2 * trial.breaths + 16).await;
        }
        lab.found.borrow_mut().add(outcome);
        had_choice
    }
}

/// Leaves out ever smaller parts of the schedule, for as long as the outcome stays the same.
async fn shorten(lab: &Lab, mut best: Outcome, patience: u64) -> Outcome {
    let (masked, mut runs_left) = (mask(&best.stdout), MOST_SHORTENINGS);
    let mut size = best.schedule.turns.len();
    while size > 0 {
        let mut end = best.schedule.turns.len();
        while end > 0 && runs_left > 0 {
            let (mut schedule, start) = (best.schedule.clone(), end.saturating_sub(size));
            schedule.turns.drain(start..end);
            runs_left -= 1;
            let is_better = |it: &Outcome| it.status == best.status && mask(&it.stdout) == masked;
            best = replay(lab, schedule, patience).await.filter(is_better).unwrap_or(best);
            end = start.min(best.schedule.turns.len());
        }
        size /= 2;
    }
    best
}

async fn replay(lab: &Lab, schedule: Schedule, patience: u64) -> Option<Outcome> {
    lab.found.borrow_mut().schedules += 1;
    let mut run = Run::simulated(lab.program.clone(), &Options { schedule: Some(schedule), ..lab.options.clone() });
    for _ in 0..patience {
        breathe().await;
        if run.step() == Step::Ended {
            let ending = run.ending()?;
            let (stdout, schedule) = (stdout_of(run.take_output()), run.schedule_followed()?);
            return Some(Outcome { status: ending.status, stdout, schedule, reason: ending.reason });
        }
    }
    None
}
