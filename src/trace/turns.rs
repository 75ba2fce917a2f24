//! What choosing between schedules needs of a trace: who could go next, and where two runs part.

use serde::Serialize;

use super::census::Who;
use super::event::*;
use super::moment::Moment;
use super::playback::Playback;
use super::world::{Whereabouts, World};

const MOST_LISTED: usize = 100;
/// Steps that read alike are passed over for this long, in search of the one at which two runs part.
const MOST_ALIKE: usize = 200;

/// Who is there at a step.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Field {
    pub threads: Vec<Contender>,
    /// The first of those that are not done.
    pub coroutines: Vec<Who>,
    /// The numbers of those among them that have a job which is still active.
    pub cancellable: Vec<u32>,
    /// IO and other limited views give the pool tasks that take whatever is first in their queue. This is that
    /// coroutine, if only one of them has any.
    pub limited_front: Option<Who>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Contender {
    pub thread: u32,
    pub name: String,
    /// The coroutine that it runs, or else the first that waits for just this thread.
    pub who: Option<Who>,
    /// Whether it is a new keeper of timers, which has nothing to do but park.
    pub idle: bool,
}

impl Playback {
    /// How many steps have begun within so many events.
    pub fn steps_within(&self, events: usize) -> usize {
        self.steps.partition_point(|step| (step.event as usize) < events)
    }

    pub fn field(&self, number: usize) -> Field {
        let mut world = World::default();
        self.seek(&mut world, number.min(self.steps.len()));
        let moment = Moment { playback: self, world: &world, number };
        let alive: Vec<CoroutineId> = world.unfinished().take(MOST_LISTED).collect();
        // The coroutine of a `suspend fun main` has no job.
        let has_job = |id| {
            let birth = self.census.birth(id, &self.trace).map(|birth| birth.what);
            matches!(birth, Some(What::Created { builder, .. }) if self.trace.text(builder) != "main")
        };
        let is_active = |&id: &CoroutineId| has_job(id) && world.journey(id).cancelling.is_none();
        let contender = |thread| Contender {
            thread,
            name: moment.thread_name(thread),
            idle: moment.is_new_timekeeper(thread),
            who: moment.next_on(thread, &alive).map(|id| moment.who(id)),
        };
        let threads = (0..self.census.threads.len() as ThreadId)
            .filter(|&id| world.threads.get(id as usize).is_none_or(|state| !state.ended));
        Field {
            threads: threads.take(MOST_LISTED).map(contender).collect(),
            coroutines: alive.iter().map(|&id| moment.who(id)).collect(),
            cancellable: alive.iter().copied().filter(is_active).collect(),
            limited_front: moment.limited_front(&alive).map(|id| moment.who(id)),
        }
    }

    /// The first step that is told otherwise in another run of the same snippet.
    pub fn parting_from(&mut self, other: &mut Playback) -> usize {
        let is_same = |(own, theirs): &(&Event, &Event)| own == theirs;
        let shared = self.trace.events.iter().zip(&other.trace.events).take_while(is_same).count();
        // Each trace numbers its texts as they come, so equal events can stand for different words.
        let texts = self.trace.texts.iter().zip(&other.trace.texts).take_while(|(own, theirs)| own == theirs).count();
        let has_own_text = |event: &Event| match event.what {
            What::Output { text, .. } | What::Accessed { value: text, .. } => text as usize >= texts,
            _ => false,
        };
        let first = 1 + self.steps_within(self.trace.events[..shared].iter().position(has_own_text).unwrap_or(shared));
        (first..first + MOST_ALIKE).find(|&step| self.scene(step).caption != other.scene(step).caption).unwrap_or(first)
    }
}

impl Moment<'_> {
    fn limited_front(&self, alive: &[CoroutineId]) -> Option<CoroutineId> {
        let is_limited =
            |it| matches!(self.playback.census.dispatcher(it).kind, Some(DispatcherKind::Io | DispatcherKind::Limited));
        let at = |id| self.world.journey(id).at;
        let mut queued = alive.iter().copied().filter(|&id| matches!(at(id), Whereabouts::Queue(it) if is_limited(it)));
        let front = queued.clone().min_by_key(|&id| self.world.journey(id).placed)?;
        queued.all(|id| at(id) == at(front)).then_some(front)
    }

    fn is_new_timekeeper(&self, thread: ThreadId) -> bool {
        let census = &self.playback.census;
        let owner = census.threads[thread as usize].owner.and_then(|owner| census.dispatcher(owner).kind);
        owner == Some(DispatcherKind::DefaultExecutor)
            && self.world.threads.get(thread as usize).is_none_or(|state| state.park.is_none())
    }

    fn next_on(&self, thread: ThreadId, alive: &[CoroutineId]) -> Option<CoroutineId> {
        let census = &self.playback.census;
        let serves = |dispatcher| {
            let facts = census.dispatcher(dispatcher);
            let is_owner = census.threads[thread as usize].owner == Some(dispatcher);
            facts.thread == Some(thread) || is_owner && facts.kind == Some(DispatcherKind::Executor)
        };
        let is_waiting = |&id: &CoroutineId| match self.world.journey(id).at {
            Whereabouts::Queue(dispatcher) => serves(dispatcher),
            at => at == Whereabouts::UnconfinedQueue(thread),
        };
        let running = self.world.top(thread).filter(|_| !self.world.waits_in_run_blocking(thread));
        running.or_else(|| alive.iter().copied().filter(is_waiting).min_by_key(|&id| self.world.journey(id).placed))
    }
}
