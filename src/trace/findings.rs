//! What a run did that its author probably did not mean.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::caption::{Phrase, Words, code, duration, say, text};
use super::cast::Compartment;
use super::census::{Census, DispatcherFacts, Who};
use super::deadlock::Knot;
use super::event::*;
use super::moment::Moment;
use super::playback::millis;
use super::races::{self, Updates};
use super::slips::Slip;
use super::world::{EventIndex, Whereabouts, World};

/// A shorter hold-up is no more than a busy machine causes.
const NOTICEABLE: Nanos = 10_000_000;
/// Work on Main that takes this long is no slow frame, but a freeze.
const FROZEN: Nanos = 150_000_000;
/// Cancelled code that acts this often at one line is in a loop.
const TURNS_OF_A_LOOP: u32 = 3;
const MAX_FINDINGS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Mistake {
    BlockedMain,
    BlockedEventLoop,
    SwallowedCancellation,
    LostFailure,
    DetachedChild,
    IgnoredCancellation,
    CutOff,
    Race,
    LostUpdate,
    Deadlock,
}

/// One mistake at one line, told by the first time that it happened.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Finding {
    pub mistake: Mistake,
    pub line: u32,
    pub step: u32,
    /// In milliseconds.
    pub time: f64,
    pub count: u32,
    pub story: Vec<Phrase>,
    /// Of a race, the accesses in order of time. Of a deadlock, each waits for the next.
    pub parts: Vec<Part>,
    /// Whether the last part waits for the first.
    pub circular: bool,
}

/// What one coroutine or thread did.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Part {
    pub who: Option<Who>,
    pub thread: Option<String>,
    pub line: u32,
    pub step: u32,
    /// A sentence without its subject.
    pub deed: Vec<Phrase>,
}

/// An event, with the line to blame and the step that shows it.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub event: EventIndex,
    pub line: u32,
    pub step: u32,
    pub coroutine: Option<CoroutineId>,
}

#[derive(Clone, Copy)]
struct Sighting {
    mistake: Mistake,
    at: Mark,
    /// How long it lasted, if it ended.
    length: Option<Nanos>,
    /// The coroutine that was held up, or raced with.
    victim: Option<CoroutineId>,
    count: u32,
}

/// A thread's latest wait that may hold others up.
#[derive(Clone, Copy)]
struct Blockage {
    at: Mark,
    on_main: bool,
    ended: Option<Nanos>,
}

/// A cancellation that its coroutine has yet to learn of.
struct Unchecked {
    at: Mark,
    /// Where it last printed or blocked, and how often it has done so at each line.
    line: u32,
    turns: FxHashMap<u32, u32>,
}

#[derive(Default)]
pub(super) struct Findings {
    sightings: Vec<Sighting>,
    blockages: FxHashMap<ThreadId, Blockage>,
    unchecked: FxHashMap<CoroutineId, Unchecked>,
    unheard: FxHashMap<CoroutineId, Mark>,
    /// The cancellation that each coroutine has caught, and may yet throw on.
    caught: FxHashMap<CoroutineId, Mark>,
    /// The `Caught` events whose cancellation was thrown on.
    rethrown: FxHashSet<EventIndex>,
    /// The line at which each coroutine last kept a cancellation that it had caught by name.
    kept_by_name: FxHashMap<CoroutineId, u32>,
    /// Where Main began the work that it has been at without a break.
    busy: Option<Mark>,
    /// Whether `main` has become the main looper, so that all it runs is on Main, in a coroutine or not.
    has_looper: bool,
    pub updates: Updates,
    pub knot: Knot,
}

/// The trace up to the event that is being weighed.
#[derive(Clone, Copy)]
struct Evidence<'a> {
    world: &'a World,
    census: &'a Census,
    trace: &'a Trace,
}

impl Evidence<'_> {
    fn event(self, index: EventIndex) -> Event {
        self.trace.events[index as usize]
    }

    /// Since when a coroutine that `placed` made wait has been due to run on a thread's event loop.
    fn due_on(self, thread: ThreadId, placed: EventIndex) -> Option<Nanos> {
        let (dispatcher, due) = match self.event(placed) {
            Event { what: What::Queued { dispatcher, queue: Queue::Dispatcher, .. }, time, .. } => (dispatcher, time),
            Event { what: What::Suspended { wait: Wait::Timer { keeper, until, .. }, .. }, .. } => (keeper?, until),
            _ => return None,
        };
        let facts = self.census.dispatcher(dispatcher);
        (facts.kind == Some(DispatcherKind::EventLoop) && facts.thread == Some(thread)).then_some(due)
    }

    fn is_on_main(self, thread: ThreadId) -> bool {
        thread == 0
            && self.world.threads[0].stack.iter().any(|&coroutine| {
                let dispatcher = self.world.journey(coroutine).dispatcher;
                let kind = dispatcher.and_then(|dispatcher| self.census.dispatcher(dispatcher).kind);
                matches!(kind, Some(DispatcherKind::Main | DispatcherKind::MainImmediate))
            })
    }
}

impl Findings {
    fn sight(&mut self, mistake: Mistake, at: Mark, length: Option<Nanos>, victim: Option<CoroutineId>) {
        let is_alike = |earlier: &&mut Sighting| earlier.mistake == mistake && earlier.at.line == at.line;
        if let Some(earlier) = self.sightings.iter_mut().find(is_alike) {
            earlier.count += 1;
        } else if self.sightings.len() < MAX_FINDINGS {
            let place = self.sightings.partition_point(|earlier| earlier.at.event <= at.event);
            self.sightings.insert(place, Sighting { mistake, at, length, victim, count: 1 });
        }
    }

    pub fn len(&self) -> usize {
        self.sightings.len()
    }

    /// Weighs the latest event of `world`. `step` is the last step so far, which may be that event's.
    pub fn note(&mut self, world: &World, step: u32, census: &Census, trace: &Trace) {
        let evidence = Evidence { world, census, trace };
        let index = world.applied as EventIndex - 1;
        let event = evidence.event(index);
        let here = Mark { event: index, line: event.line, step, coroutine: world.top(event.thread) };
        self.time_main(here, evidence);
        match event.what {
            What::Slip(slip) => self.weigh(slip, here, evidence),
            What::Idle { in_run_blocking: false } => {
                let is_main = |facts: &DispatcherFacts| facts.kind == Some(DispatcherKind::Main);
                self.has_looper |= event.thread == 0 && census.dispatchers.iter().any(is_main);
            }
            What::Blocked { .. } | What::Idle { .. } => {
                let is_call = matches!(event.what, What::Blocked { .. });
                let on_main = evidence.is_on_main(event.thread) || event.thread == 0 && self.has_looper;
                if on_main || is_call && here.coroutine.is_some() {
                    self.blockages.insert(event.thread, Blockage { at: here, on_main, ended: None });
                }
                self.count_turn(here);
            }
            What::Output { .. } => self.count_turn(here),
            What::Accessed { variable, .. } if self.updates.loses(here, trace) => {
                // It is the race, told better.
                self.sightings.retain(|it| races::raced_on(evidence.event(it.at.event)) != Some(variable));
                self.sight(Mistake::LostUpdate, here, None, None);
            }
            What::Unparked => self.unblock(event, evidence),
            What::Running { coroutine } => {
                if let Some(placed) = world.journey(coroutine).origin {
                    self.look_for_delay(event.thread, coroutine, placed, evidence);
                }
            }
            What::Suspended { coroutine, .. } | What::Gate { coroutine, .. } => _ = self.unchecked.remove(&coroutine),
            What::Completed { coroutine, .. } => {
                self.unchecked.remove(&coroutine);
                self.sight_swallowed(coroutine, evidence);
                self.unheard.entry(coroutine).and_modify(|at| (at.event, at.step) = (index, step));
            }
            _ => {}
        }
    }

    fn unblock(&mut self, event: Event, evidence: Evidence) {
        let Some(blockage) = self.blockages.get_mut(&event.thread).filter(|it| it.ended.is_none()) else { return };
        blockage.ended = Some(event.time);
        let (at, length) = (blockage.at, event.time.saturating_sub(evidence.event(blockage.at.event).time));
        if blockage.on_main && length >= NOTICEABLE {
            self.sight(Mistake::BlockedMain, at, Some(length), None);
        }
    }

    /// Blocking an event loop does harm only where another of its coroutines was due meanwhile.
    fn look_for_delay(&mut self, thread: ThreadId, victim: CoroutineId, placed: EventIndex, evidence: Evidence) {
        let Some(&Blockage { at, on_main: false, ended }) = self.blockages.get(&thread) else { return };
        let Some(due) = evidence.due_on(thread, placed) else { return };
        let began = evidence.event(at.event).time;
        if ended.is_none_or(|ended| ended.saturating_sub(due.max(began)) >= NOTICEABLE) {
            self.blockages.remove(&thread);
            self.sight(Mistake::BlockedEventLoop, at, ended.map(|ended| ended.saturating_sub(began)), Some(victim));
        }
    }

    fn count_turn(&mut self, here: Mark) {
        let Some(unchecked) = here.coroutine.and_then(|coroutine| self.unchecked.get_mut(&coroutine)) else { return };
        unchecked.line = here.line;
        let turns = unchecked.turns.entry(here.line).or_default();
        *turns += 1;
        if *turns == TURNS_OF_A_LOOP {
            self.sight_unchecked(here.coroutine.unwrap_or_default(), None);
        }
    }

    fn sight_unchecked(&mut self, coroutine: CoroutineId, length: Option<Nanos>) {
        if let Some(Unchecked { at, line, .. }) = self.unchecked.remove(&coroutine) {
            self.sight(Mistake::IgnoredCancellation, Mark { line, ..at }, length, None);
        }
    }

    /// For a coroutine that has had its chance to throw on what it caught.
    fn sight_swallowed(&mut self, coroutine: CoroutineId, evidence: Evidence) {
        let Some(at) = self.caught.remove(&coroutine) else { return };
        let by_name = matches!(evidence.event(at.event).what, What::Slip(Slip::Caught { by_name: true, .. }));
        // Catching it by name is meant, unless a loop then runs into it again.
        if !by_name || self.kept_by_name.insert(coroutine, at.line) == Some(at.line) {
            self.sight(Mistake::SwallowedCancellation, at, None, None);
        }
    }

    /// Times each stretch in which Main runs code, from its taking a task or waking to its being free or parked.
    fn time_main(&mut self, here: Mark, evidence: Evidence) {
        let event = evidence.event(here.event);
        let begins = event.thread == 0
            && match event.what {
                What::Running { .. } => evidence.world.threads[0].stack.len() == 1,
                what => what == What::Unparked,
            };
        let ends = match event.what {
            What::Slip(Slip::RunEnded { .. }) => true,
            What::Blocked { .. } | What::Idle { .. } => event.thread == 0,
            _ => begins || evidence.world.top(0).is_none() && self.busy.is_some_and(|at| at.coroutine.is_some()),
        };
        if let Some(at) = self.busy.take_if(|_| ends) {
            let length = event.time.saturating_sub(evidence.event(at.event).time);
            if length >= FROZEN {
                self.sight(Mistake::BlockedMain, at, Some(length), None);
            }
        }
        if begins && (self.has_looper || evidence.is_on_main(0)) {
            self.busy = Some(here);
        }
        // What it does early on leads up to the long work.
        if let Some(at) = self.busy.as_mut().filter(|_| event.thread == 0 && event.line != 0)
            && (at.line == 0 || event.time.saturating_sub(evidence.event(at.event).time) < NOTICEABLE)
        {
            (at.line, at.step) = (event.line, here.step);
        }
    }

    fn weigh(&mut self, slip: Slip, here: Mark, evidence: Evidence) {
        let about =
            |coroutine| Mark { line: evidence.world.journey(coroutine).line, coroutine: Some(coroutine), ..here };
        match slip {
            Slip::Raced { variable, .. } if self.updates.has_lost(variable, evidence.trace) => {}
            Slip::Raced { other, .. } | Slip::RacedToAdd { other, .. } => {
                self.sight(Mistake::Race, here, None, evidence.world.top(other));
            }
            Slip::Awaits { .. } | Slip::Holds { .. } => {}
            Slip::Stalled { is_deadlock } => {
                self.knot = Knot::find(is_deadlock, evidence.world, evidence.census, evidence.trace);
                if let Some(line) = self.knot.line() {
                    self.sight(Mistake::Deadlock, Mark { line, ..here }, None, None);
                }
            }
            Slip::Detached { .. } => self.sight(Mistake::DetachedChild, here, None, None),
            Slip::Caught { coroutine, .. } => {
                self.sight_swallowed(coroutine, evidence);
                self.caught.insert(coroutine, here);
            }
            Slip::Rethrown { coroutine } => self.rethrown.extend(self.caught.remove(&coroutine).map(|at| at.event)),
            Slip::Unheard { coroutine } => {
                let line = evidence.census.birth(coroutine, evidence.trace).map_or(0, |birth| birth.line);
                self.unheard.insert(coroutine, Mark { line, ..about(coroutine) });
            }
            Slip::Heard { coroutine } => _ = self.unheard.remove(&coroutine),
            Slip::CancelledAtWork { coroutine } => {
                let at = about(coroutine);
                self.unchecked.entry(coroutine).or_insert(Unchecked { at, line: at.line, turns: FxHashMap::default() });
            }
            Slip::Checked { coroutine } => _ = self.unchecked.remove(&coroutine),
            Slip::RanToEnd { coroutine } => {
                let since = self.unchecked.get(&coroutine).map(|unchecked| evidence.event(unchecked.at.event).time);
                let length = since.map(|since| evidence.event(here.event).time.saturating_sub(since));
                if length >= Some(NOTICEABLE) {
                    self.sight_unchecked(coroutine, length);
                }
                self.unchecked.remove(&coroutine);
            }
            Slip::RunEnded { cut_off } => self.conclude(cut_off, here, evidence),
        }
    }

    /// Raises what could still have turned out well until the end.
    fn conclude(&mut self, cut_off: bool, end: Mark, evidence: Evidence) {
        if let Some(&Blockage { at, on_main: true, ended: None }) = self.blockages.get(&0) {
            self.sight(Mistake::BlockedMain, at, None, None);
        }
        let stuck: Vec<ThreadId> = self.blockages.iter().filter(|(_, it)| it.ended.is_none()).map(|it| *it.0).collect();
        for (journey, id) in evidence.world.coroutines.iter().zip(0..) {
            self.sight_swallowed(id, evidence);
            if let Some(at) = self.unheard.remove(&id) {
                self.sight(Mistake::LostFailure, at, None, None);
            }
            if !cut_off {
                self.sight_unchecked(id, None);
                stuck.iter().for_each(|&thread| self.look_for_delay(thread, id, journey.placed, evidence));
            }
            let has_work = matches!(
                journey.at,
                Whereabouts::Queue(_) | Whereabouts::Thread(_) | Whereabouts::Shelf(Compartment::Timer)
            );
            if cut_off && has_work && journey.cancelling.is_none() {
                self.sight(Mistake::CutOff, Mark { line: journey.line, coroutine: Some(id), ..end }, None, None);
            }
        }
    }
}

impl Moment<'_> {
    /// In order of time.
    pub fn findings(&self) -> Vec<Finding> {
        let finding = |sighting: &Sighting| {
            let Sighting { mistake, at: at @ Mark { line, step, event, .. }, count, victim, .. } = *sighting;
            let parts = match mistake {
                Mistake::Race => self.race_parts(at, victim),
                Mistake::LostUpdate => self.lost_update_parts(event),
                Mistake::Deadlock => self.deadlock_parts(),
                _ => Vec::new(),
            };
            let circular = mistake == Mistake::Deadlock && self.playback.findings.knot.is_circular;
            let (time, story) = (millis(self.event(event).time), self.story(sighting));
            Finding { mistake, line, step, time, count, story, parts, circular }
        };
        self.playback.findings.sightings.iter().map(finding).collect()
    }

    fn story(&self, &Sighting { mistake, at, length, victim, .. }: &Sighting) -> Words {
        let event = self.event(at.event);
        let culprit = at.coroutine.map_or_else(|| text("Code"), |coroutine| self.name(coroutine));
        let lasted = length.map(|length| say(" for {}", [duration(length)]));
        match (mistake, event.what) {
            (Mistake::BlockedMain, What::Running { .. } | What::Unparked) => say(
                "{} kept {} busy{} and never suspended, while an app could not draw or answer.",
                [culprit, self.thread(0), lasted.unwrap_or_default()],
            ),
            (Mistake::BlockedMain | Mistake::BlockedEventLoop, what) => {
                let call =
                    if let What::Blocked { call, .. } = what { self.excerpt(call) } else { "runBlocking".into() };
                let effect = match victim {
                    Some(victim) => say("{} was ready to run there", [self.name(victim)]),
                    None => text("an app could not draw or answer"),
                };
                let lasted = lasted.unwrap_or_else(|| text(" until the run ended"));
                say("{} held {} in {}{}, while {}.", [culprit, self.thread(event.thread), code(call), lasted, effect])
            }
            (Mistake::LostFailure, What::Completed { ending: Ending::Failed { exception }, .. }) => say(
                "{} failed with {}, and nothing awaited it, so nobody was told.",
                [culprit, self.exception(exception)],
            ),
            (Mistake::IgnoredCancellation, _) => {
                say("{} was cancelled, but ran on{} and never checked.", [culprit, lasted.unwrap_or_default()])
            }
            (Mistake::CutOff, _) => {
                say("{} still had work to do when `main` returned, and only daemon threads were left.", [culprit])
            }
            (Mistake::LostUpdate, _) => self.access_caption(at.event, at.coroutine),
            (Mistake::Deadlock, _) => self.deadlock_story(),
            (_, What::Slip(slip)) => self.slip_caption(slip, at.event, at.coroutine),
            _ => say("{} failed, and nothing awaited it.", [culprit]),
        }
    }

    /// For the slips that are steps.
    pub fn slip_caption(&self, slip: Slip, index: EventIndex, by: Option<CoroutineId>) -> Words {
        let thread = self.thread(self.event(index).thread);
        let actor = self.doer(by, self.event(index).thread);
        let racer = if by.is_some() { say("{} on {}", [actor.clone(), thread]) } else { thread };
        match slip {
            Slip::Raced { variable, writes, other, other_line, other_wrote, .. } => {
                let (verb, other_verb) = (["reads", "writes"][usize::from(writes)], ["read", "written"]);
                let (variable, other_verb) = (code(self.excerpt(variable)), text(other_verb[usize::from(other_wrote)]));
                say(
                    "{} {} {}, which {} has just {} at line {}, and nothing orders the two.",
                    [racer, text(verb), variable, self.thread(other), other_verb, text(other_line)],
                )
            }
            Slip::RacedToAdd { other, other_line } => say(
                "{} adds to a collection that {} has just added to at line {}, and nothing orders the two.",
                [racer, self.thread(other), text(other_line)],
            ),
            Slip::Detached { builder, job } => say(
                "{} passes a {} to {}, so the scope will neither wait for the new coroutine nor cancel it.",
                [actor, code(self.excerpt(job)), code(self.excerpt(builder))],
            ),
            _ if self.playback.findings.rethrown.contains(&index) => {
                say("{} catches its own cancellation, and will throw it on.", [actor])
            }
            _ => say("{} catches its own cancellation, and does not throw it on.", [actor]),
        }
    }
}
