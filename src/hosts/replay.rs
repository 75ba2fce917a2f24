//! A steered run that follows a schedule, and tells what else could have been chosen on the way.

use super::steered::{Move, Progress, Steered};
use super::{Action, Host, Schedule, Step, Turn};
use crate::trace::{CoroutineId, ThreadId};
use crate::vm::{Carrier, Machine, Stint};
use serde::Serialize;
use std::sync::Arc;

const JUNCTIONS_PER_STEP: usize = 200;
/// Forks are listed for this many steps, with this many ways each.
const LISTED_STEPS: u64 = 10_000;
const LISTED_WAYS: usize = 12;

/// A moment at which the run could be taken another way.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Fork {
    /// How many events of the trace came before.
    pub events: usize,
    /// The usual one first.
    pub ways: Vec<Way>,
    /// With a coroutine's number after it, the schedule that cancels that coroutine here.
    pub cancel: String,
}

/// A thread that can go next, or a pool's task that can start.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Way {
    #[cfg_attr(target_family = "wasm", tsify(optional))]
    pub thread: Option<u32>,
    /// Of a task.
    #[cfg_attr(target_family = "wasm", tsify(optional))]
    pub coroutine: Option<u32>,
    /// The one that goes this way, and from there on as usual.
    pub schedule: String,
    pub taken: bool,
}

/// Starts a thread that cancels the coroutine.
pub type Canceller = fn(&Stint, CoroutineId) -> ThreadId;

pub struct Replay {
    steered: Steered,
    /// The last comes next.
    turns: Vec<Turn>,
    picks: Vec<u8>,
    has_strayed: bool,
    cancel: Canceller,
    /// None where nobody asks for them.
    forks: Option<Vec<Fork>>,
}

impl Replay {
    pub fn new(machine: Arc<Machine>, schedule: &Schedule, cancel: Canceller, lists_forks: bool) -> Replay {
        Replay {
            steered: Steered::new(machine, false),
            turns: schedule.turns.iter().rev().copied().collect(),
            picks: schedule.picks.clone(),
            has_strayed: false,
            cancel,
            forks: lists_forks.then(Vec::new),
        }
    }

    /// The schedule that it has really followed.
    pub fn schedule(&self) -> Schedule {
        self.steered.schedule()
    }

    /// At the end: whether each turn could be taken.
    pub fn has_fitted(&self) -> bool {
        !self.has_strayed && self.turns.is_empty()
    }

    pub fn take_forks(&mut self) -> Vec<Fork> {
        self.forks.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// None for a cancellation.
    fn move_for(&self, action: Action) -> Option<Move> {
        let actors = &self.steered.actors;
        let worker = if let Action::Task { worker, .. } = action { worker } else { 0 };
        let actor = actors.enabled().find(|&actor| actors.action(actor, worker) == action)?;
        (worker == 0 || (worker as usize) < actors.idle_workers()).then_some(Move { actor, points: 0, worker })
    }

    fn take_turn(&mut self) {
        let step = self.steered.step;
        let mut action = None;
        while let Some(turn) = self.turns.pop_if(|turn| turn.step <= step) {
            let fits = matches!(turn.action, Action::Cancel(_)) || self.move_for(turn.action).is_some();
            self.has_strayed |= turn.step < step || !fits || action.is_some();
            action = Some(turn.action).filter(|_| fits).or(action);
        }
        let is_listing = self.forks.is_some() && step < LISTED_STEPS;
        let usual = self.steered.actors.usual().map(|actor| Move { actor, points: 0, worker: 0 });
        let next = action.and_then(|action| self.move_for(action)).or(usual).expect("someone can go at a junction");
        let is_cancelling = matches!(action, Some(Action::Cancel(_)));
        if is_listing {
            let fork = self.fork(Some(next).filter(|_| !is_cancelling));
            self.forks.iter_mut().for_each(|forks| forks.push(fork.clone()));
        }
        if let Some(action @ Action::Cancel(coroutine)) = action {
            let cancel = self.cancel;
            return self.steered.intrude(action, |stint| cancel(stint, coroutine));
        }
        let points = if is_listing { 1 } else { self.turns.last().map_or(u64::MAX, |turn| turn.step - step) };
        let picked = self.steered.stint().steering().picks.len();
        self.steered.steer(Move { points, ..next }, self.picks.get(picked..).unwrap_or_default());
    }

    fn fork(&self, taken: Option<Move>) -> Fork {
        let (actors, so_far) = (&self.steered.actors, self.steered.schedule());
        let with = |action| {
            let turns = so_far.turns.iter().copied().chain([Turn { step: self.steered.step, action }]).collect();
            Schedule { turns, ..so_far.clone() }
        };
        let way = |(place, actor)| Way {
            thread: actors[actor].thread,
            coroutine: actors[actor].errand.map(|(_, errand)| errand.coroutine).filter(|&coroutine| coroutine != 0),
            schedule: if place == 0 { so_far.to_string() } else { with(actors.action(actor, 0)).to_string() },
            taken: taken.is_some_and(|taken| taken.actor == actor),
        };
        // Items may come in any order, so the one that is left open can go last.
        let gap = self.steered.step - so_far.turns.last().map_or(0, |turn| turn.step);
        Fork {
            events: self.steered.stint().events_recorded(),
            ways: actors.enabled().take(LISTED_WAYS).enumerate().map(way).collect(),
            cancel: format!("{so_far}-{gap}c"),
        }
    }
}

impl Host for Replay {
    fn machine(&self) -> &Machine {
        &self.steered.machine
    }

    fn carrier(&self) -> &Carrier {
        &self.steered.carrier
    }

    fn step(&mut self) -> Step {
        for _ in 0..JUNCTIONS_PER_STEP {
            match self.steered.advance() {
                Progress::Junction => self.take_turn(),
                Progress::Ran => break,
                Progress::Ended => return Step::Ended,
            }
        }
        Step::Ran
    }

    fn as_replay(&mut self) -> Option<&mut Replay> {
        Some(self)
    }
}
