//! All threads on one OS thread, switched where the caller says. `vm::steering` has the rules.
//!
//! Call `advance` until it reaches a junction, look at the `actors`, `steer`, and so on to the end.

use super::actors::{ActorId, Actors};
use super::{Action, Schedule, Turn};
use crate::threads::{Patience, TICK, ThreadState};
use crate::trace::{Nanos, ThreadId};
use crate::vm::footprint::{Doubt, Footprint};
use crate::vm::{Carrier, Halt, Horizon, Machine, Pick, Stint, Stretch};
use std::sync::Arc;

/// After this much work at one instant another actor has its turn, and time passes if anything waits for it.
const LONG_WORK: u64 = 100_000;
const LONGEST_SLICE: u64 = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// The last move goes on.
    Ran,
    Junction,
    Ended,
}

#[derive(Clone, Copy)]
pub struct Move {
    pub actor: ActorId,
    /// It stops at the last of these, if it has not blocked by then.
    pub points: u64,
    /// For a task that starts: how many idle workers to pass over.
    pub worker: u32,
}

/// What came of the latest move.
#[derive(Default)]
pub struct Moved {
    /// In a search.
    pub footprint: Footprint,
    /// The actor's count of points at which to stop it, in order to make the same move again.
    pub until: u64,
    pub has_ended: bool,
    /// Whether that was the end of a thread which keeps the process alive.
    pub ended_non_daemon: bool,
}

pub struct Steered {
    pub(super) position: Position,
    pub(super) carrier: Carrier,
    pub(super) machine: Arc<Machine>,
}

#[derive(Default)]
pub struct Position {
    pub actors: Actors,
    pub step: u64,
    /// How often time has passed.
    pub instant: u32,
    time: Nanos,
    worked: u64,
    /// What is left of the move that is under way.
    points_left: Option<u64>,
    turns: Vec<Turn>,
    /// A search has each move stop at the first point after something that others can see. It also lets daemons go
    /// on after the process would have ended, until they block, to learn what they might have done before.
    is_search: bool,
    /// Whether this move of a search goes on past such points, until another actor could go.
    runs_on: bool,
    moved: Moved,
    /// That of the last move, if that changed nothing older.
    unpublished: Option<Horizon>,
}

impl std::ops::Deref for Steered {
    type Target = Position;
    fn deref(&self) -> &Position {
        &self.position
    }
}

impl Steered {
    pub fn new(machine: Arc<Machine>, is_search: bool) -> Steered {
        let position = Position { is_search, ..Position::default() };
        Steered { position, carrier: Carrier::new(Patience::SpinOnly), machine }
    }

    pub fn stint(&self) -> Stint<'_> {
        open(&self.machine, &self.carrier)
    }

    pub fn halted(&self) -> Option<Halt> {
        self.machine.halted()
    }

    /// At a junction, for an actor that is enabled. `picks` are for whatever the move has to pick.
    pub fn steer(&mut self, next: Move, picks: &[u8]) {
        self.position.begin(&open(&self.machine, &self.carrier), next, picks);
    }

    /// For the next move of a search.
    pub fn let_run_on(&mut self, runs_on: bool) {
        self.position.runs_on = runs_on;
    }

    /// Notes a turn that starts a thread of the host's own, which then goes first.
    pub(super) fn intrude(&mut self, action: Action, start: impl FnOnce(&Stint) -> ThreadId) {
        let (position, stint) = (&mut self.position, open(&self.machine, &self.carrier));
        let thread = start(&stint);
        position.gather(&stint);
        let actor = position.actors.on_thread(thread).expect("it has just been gathered");
        let turns = position.turns.len();
        position.begin(&stint, Move { actor, points: 1, worker: 0 }, &[]);
        position.turns.truncate(turns);
        position.turns.push(Turn { step: position.step, action });
    }

    pub fn advance(&mut self) -> Progress {
        let (position, stint) = (&mut self.position, open(&self.machine, &self.carrier));
        let mut ticks = 0;
        while let Some(points) = position.points_left {
            if stint.is_due() || ticks >= LONGEST_SLICE {
                return if self.machine.halted().is_some() { Progress::Ended } else { Progress::Ran };
            }
            ticks += position.run_slice(&stint, points).max(1);
        }
        if !position.reach_junction(&stint) {
            self.machine.halt(Halt::Standstill);
        }
        if self.machine.halted().is_some() { Progress::Ended } else { Progress::Junction }
    }

    pub fn take_moved(&mut self) -> Moved {
        let moved = std::mem::take(&mut self.position.moved);
        self.position.unpublished = (!moved.footprint.changes()).then(|| moved.footprint.horizon.clone());
        moved
    }

    /// From the `first` on.
    pub fn picks(&self, first: usize) -> Vec<Pick> {
        self.stint().steering().picks[first..].to_vec()
    }

    pub fn doubt(&self) -> Option<Doubt> {
        self.stint().steering().doubt
    }

    /// The one that leads here.
    pub fn schedule(&self) -> Schedule {
        let picks = self.picks(0).iter().map(|pick| pick.chosen).collect();
        Schedule { turns: self.turns.clone(), picks, seed: self.machine.seed() }
    }
}

fn open<'a>(machine: &'a Machine, carrier: &'a Carrier) -> Stint<'a> {
    machine.open_stint(carrier).expect("no other OS thread has a stint")
}

impl Position {
    fn begin(&mut self, stint: &Stint, Move { actor, points, worker }: Move, picks: &[u8]) {
        if self.actors.usual() != Some(actor) || worker != 0 {
            self.turns.push(Turn { step: self.step, action: self.actors.action(actor, worker) });
        }
        let goes_on = self.actors.current() == Some(actor);
        if let Some(worker) = self.actors.switch_to(actor, worker) {
            stint.steering().assigned = self.actors[actor].errand.map(|(_, errand)| errand.task);
            stint.threads().unpark(worker, self.time);
            self.actors.get_mut(actor).runnable = stint.take_woken().map(|(runnable, _)| runnable);
        }
        let mut steering = stint.steering();
        steering.actor_key = self.actors[actor].key;
        steering.planned_picks.extend(picks);
        self.points_left = Some(points.max(1));
        if self.is_search {
            // What the actor has made stays its own until it changes something that others can reach.
            let horizon = self.unpublished.take().filter(|_| goes_on).unwrap_or_else(|| stint.horizon());
            self.moved.footprint = Footprint::starting_at(horizon);
        }
    }

    /// Gives the ticks that it took.
    fn run_slice(&mut self, stint: &Stint, points_left: u64) -> u64 {
        let id = self.actors.current().expect("a move is under way");
        let runnable = self.actors.get_mut(id).runnable.take().expect("an enabled actor can run");
        let (thread, ticks) = (runnable.thread(), (LONG_WORK - self.worked).min(LONGEST_SLICE) as u32);
        let run = || stint.run_steered(runnable, ticks, points_left);
        let Stretch { thread: runnable, points, ticks, is_at_point } =
            if self.is_search { self.moved.footprint.record(run) } else { run() };
        let (is_parked, stands_by) = (runnable.is_none(), std::mem::take(&mut stint.steering().stands_by));
        let actor = self.actors.get_mut(id);
        actor.points += points;
        actor.runnable = runnable;
        self.moved.until = actor.points + u64::from(!is_at_point);
        self.gather(stint);

        self.worked += ticks;
        let has_worked_long = self.worked >= LONG_WORK;
        self.step += points + u64::from(is_parked || has_worked_long && !is_at_point);
        if is_parked {
            let has_exited = stint.threads().state(thread) == ThreadState::Ended;
            self.moved.has_ended = stands_by || has_exited;
            self.moved.ended_non_daemon = has_exited && !stint.threads().is_daemon(thread);
            self.actors.leave_current(self.moved.has_ended);
            if stands_by {
                self.actors.add_idle_worker(thread);
            }
        }
        if has_worked_long {
            self.rest(stint);
        }
        let has_news = is_at_point && self.moved.footprint.take_news() && (!self.runs_on || self.actors.has_rivals());
        self.points_left = Some(points_left - points).filter(|&left| left > 0);
        self.points_left.take_if(|_| is_parked || has_worked_long || has_news);
        ticks
    }

    /// Takes note of new tasks and of threads that have woken.
    fn gather(&mut self, stint: &Stint) {
        if let Some(current) = self.actors.current() {
            stint.steering().offered.drain(..).for_each(|errand| self.actors.add_task(errand, current));
        }
        while let Some((runnable, woken)) = stint.take_woken() {
            match self.actors.on_thread(woken.thread) {
                Some(actor) => self.actors.make_ready(actor, runnable),
                None if runnable.is_pool_worker() => {
                    // With no task, all that it does is ask for one.
                    let mut worker = Some(runnable);
                    while let Some(runnable) = worker {
                        worker = stint.run(runnable, LONGEST_SLICE as u32);
                    }
                    stint.steering().stands_by = false;
                    self.actors.add_idle_worker(woken.thread);
                }
                None => {
                    let actor = self.actors.add_thread(woken.thread, stint.thread_name(woken.thread));
                    self.actors.make_ready(actor, runnable);
                }
            }
        }
    }

    fn rest(&mut self, stint: &Stint) {
        self.worked = 0;
        self.actors.tire_current();
        let deadline = stint.threads().next_deadline();
        if !stint.steering().polls_time && deadline.is_none() {
            return;
        }
        if deadline.is_some() || self.actors.has_rivals() {
            stint.steering().doubt.get_or_insert(Doubt::LongWork);
        }
        self.pass_time(stint, self.time.saturating_add(LONG_WORK * TICK).min(deadline.unwrap_or(Nanos::MAX)));
    }

    fn pass_time(&mut self, stint: &Stint, to: Nanos) {
        (self.time, self.instant, self.worked) = (self.time.max(to), self.instant.wrapping_add(1), 0);
        stint.steering().polls_time = false;
        stint.set_time(self.time);
        self.gather(stint);
    }

    /// False where the run is over.
    fn reach_junction(&mut self, stint: &Stint) -> bool {
        stint.steering().planned_picks.clear();
        self.gather(stint);
        if stint.threads().non_daemons() == 0 && !self.is_search {
            return false;
        }
        while self.actors.usual().is_none() {
            let threads = stint.threads();
            let Some(deadline) = threads.standstill().is_none().then(|| threads.next_deadline()).flatten() else {
                return false;
            };
            drop(threads);
            self.pass_time(stint, deadline);
        }
        true
    }
}
