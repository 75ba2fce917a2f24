//! A trace that can be asked for any of its steps, while more of it is still arriving.

use serde::Serialize;

use super::cast::{self, Cast, Seat};
use super::census::{Census, Who};
use super::conduits::Conduits;
use super::event::*;
use super::findings::{Finding, Findings};
use super::marbles::Flows;
use super::moment::Moment;
use super::output::{OutputIndex, Printed};
use super::scene::Scene;
use super::step::{Action, Step};
use super::world::{Whereabouts, World};

/// Checkpoints lie at least this many events apart, and further when the world is large, so that all of them
/// together take memory in proportion to the events.
const CHECKPOINT_GAP: usize = 4096;
/// Threads race to record, so an id may run this far ahead of the number of events.
const ID_SLACK: usize = 1024;
const MAX_FOLLOWABLE: usize = 40;

/// Step 0 is the moment before anything happens.
#[derive(Default)]
pub struct Playback {
    pub(super) trace: Trace,
    pub(super) census: Census,
    pub(super) steps: Vec<Step>,
    pub(super) cast: Cast,
    pub(super) seats: Vec<Seat>,
    pub(super) output: OutputIndex,
    pub(super) conduits: Conduits,
    pub(super) flows: Flows,
    pub(super) findings: Findings,
    /// Whether the workers' own queues are told from their dispatcher's.
    pub(super) local_queues: bool,
    /// After all events.
    pub(super) head: World,
    checkpoints: Vec<World>,
    /// Where the last seek ended.
    cursor: World,
}

/// What is true of the whole trace so far.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Outline {
    /// The number of the last step.
    pub steps: usize,
    /// The time of the last event, in milliseconds.
    pub duration: f64,
    pub cast: Cast,
    /// The first coroutines, with one member for each crowd.
    pub coroutines: Vec<Who>,
    /// How many there are.
    pub findings: usize,
    pub truncated: bool,
}

pub(super) fn millis(time: Nanos) -> f64 {
    time as f64 / 1e6
}

impl Playback {
    pub fn append(&mut self, part: Trace) {
        self.trace.texts.extend(part.texts);
        self.trace.details.extend(part.details);
        self.trace.truncated |= part.truncated;
        for event in part.events {
            if self.is_plausible(event) {
                self.record(event);
            }
        }
        self.arrange();
    }

    /// It changes places and captions, but no step.
    pub fn show_local_queues(&mut self, shown: bool) {
        self.local_queues = shown;
        self.arrange();
    }

    fn arrange(&mut self) {
        (self.cast, self.seats) = cast::arrange(&self.census, self.local_queues, &self.trace);
        self.cast.conduits = self.conduits.cast();
    }

    /// Ids index tables, so one that no run could have reached yet must not get in.
    fn is_plausible(&self, event: Event) -> bool {
        let id = match event.what {
            What::ThreadStarted { thread: id, .. }
            | What::DispatcherUsed { dispatcher: id, .. }
            | What::Filed { coroutine: id, .. }
            | What::Woken { coroutine: id, .. }
            | What::Cancelling { coroutine: id, .. } => id,
            what => what.placement(event.thread).map_or(0, |(coroutine, _)| coroutine),
        };
        let greatest = id.max(event.thread).max(event.what.dispatcher().unwrap_or(0));
        greatest as usize <= self.trace.events.len() + ID_SLACK
    }

    fn record(&mut self, event: Event) {
        let left = event.what.placement(event.thread).map_or(Whereabouts::Unborn, |(id, _)| self.head.journey(id).at);
        self.trace.events.push(event);
        self.head.apply(&self.trace);
        let number = self.steps.len() as u32 + 1;
        self.census.note(&self.head, left, number, &self.trace);
        if let Some(step) = Step::latest(&self.head, self) {
            self.steps.push(step);
        } else if let Some(last) = self.steps.last_mut() {
            last.absorb(&self.head, &self.trace);
        }
        self.conduits.note(&self.head, &self.trace);
        self.flows.note(&self.head, number, &self.trace);
        self.findings.note(&self.head, self.steps.len() as u32, &self.census, &self.trace);
        if let What::Output { stream, text, .. } = event.what {
            self.output.push(stream, self.trace.text(text), number);
        }
        let since_checkpoint = self.head.applied - self.checkpoints.last().map_or(0, |world| world.applied);
        if since_checkpoint >= CHECKPOINT_GAP.max(2 * self.head.size()) {
            self.checkpoints.push(self.head.clone());
        }
    }

    pub fn outline(&self) -> Outline {
        Outline {
            steps: self.steps.len(),
            duration: millis(self.trace.events.last().map_or(0, |event| event.time)),
            cast: self.cast.clone(),
            coroutines: self.principals().take(MAX_FOLLOWABLE).map(|id| self.census.who(id, &self.trace)).collect(),
            findings: self.findings.len(),
            truncated: self.trace.truncated,
        }
    }

    /// All coroutines, with each crowd's first member standing for it.
    pub(super) fn principals(&self) -> impl Iterator<Item = CoroutineId> {
        (1..self.head.coroutines.len() as CoroutineId)
            .filter(|&id| self.census.crowd(id).is_none_or(|first| first == id))
    }

    pub(super) fn step(&self, number: usize) -> Option<Step> {
        self.steps.get(number.checked_sub(1)?).copied()
    }

    /// How many events have happened once a step is over.
    pub(super) fn end_of(&self, number: usize) -> usize {
        match self.step(number) {
            Some(step) => step.end as usize,
            None => self.trace.events.len().min(1),
        }
    }

    pub(super) fn time_of(&self, number: usize) -> Nanos {
        self.step(number).map_or(0, |step| self.trace.events[step.event as usize].time)
    }

    /// Brings `world` to the end of a step, from where it is or from a checkpoint, whichever is nearer.
    pub(super) fn seek(&self, world: &mut World, number: usize) {
        let end = self.end_of(number);
        let checkpoint = self.checkpoints[..self.checkpoints.partition_point(|world| world.applied <= end)].last();
        if world.applied > end || checkpoint.is_some_and(|checkpoint| checkpoint.applied > world.applied + 1) {
            world.restore(checkpoint.unwrap_or(&World::default()));
        }
        world.advance_to(end, &self.trace);
    }

    /// Everything that the views show at a step. A step past the end gives the last.
    pub fn scene(&mut self, number: usize) -> Scene {
        let number = number.min(self.steps.len());
        let mut world = std::mem::take(&mut self.cursor);
        self.seek(&mut world, number);
        let scene = Moment { playback: self, world: &world, number }.scene();
        self.cursor = world;
        scene
    }

    pub fn findings(&self) -> Vec<Finding> {
        Moment { playback: self, world: &self.head, number: self.steps.len() }.findings()
    }

    /// The nearest step after or before `from` that is about a coroutine.
    pub fn step_about(&self, coroutine: CoroutineId, from: usize, forward: bool) -> Option<usize> {
        let about = |&number: &usize| self.step(number).is_some_and(|step| step.subject == Some(coroutine));
        match forward {
            true => (from.saturating_add(1)..=self.steps.len()).find(about),
            false => (1..from.min(self.steps.len() + 1)).rfind(about),
        }
    }

    /// The first step in which an action happens at a line.
    pub fn step_at(&self, line: u32, action: Action) -> Option<usize> {
        self.steps.iter().position(|step| step.line == line && step.action == action).map(|index| index + 1)
    }

    /// The colours of at most `most` evenly spaced steps; 0 for a step that is about no coroutine.
    pub fn colours(&self, most: usize) -> Vec<u8> {
        let count = most.min(self.steps.len());
        let step = |sample: usize| self.steps[(sample as u64 * self.steps.len() as u64 / count as u64) as usize];
        (0..count).map(|sample| step(sample).subject.map_or(0, |id| self.census.colour(id) as u8)).collect()
    }

    /// Who printed the text between two UTF-16 offsets of a stream.
    pub fn printed(&self, stream: Stream, from: u32, to: u32) -> Vec<Printed> {
        self.output.between(stream, from, to, self)
    }
}
