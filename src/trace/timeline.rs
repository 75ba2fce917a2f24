//! A window of steps as lanes of slices. Its axis counts steps, so that no slice is too short to see.

use serde::Serialize;

use super::census::Who;
use super::event::*;
use super::moment::Moment;
use super::playback::{Playback, millis};
use super::scene::{Shape, ThreadStatus};
use super::step::Action;
use super::world::{Whereabouts, World};

/// A wider window is cut to this many steps.
const MAX_STEPS: usize = 600;
const MAX_LANES: usize = 32;

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Timeline {
    /// The first step of the window.
    pub from: usize,
    /// Of each step in it, in milliseconds.
    pub times: Vec<f64>,
    pub lanes: Vec<Lane>,
    /// How many more lanes the window has.
    pub hidden: usize,
    pub arrows: Vec<Arrow>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Lane {
    pub name: String,
    /// None for a thread.
    pub colour: Option<u32>,
    pub slices: Vec<Slice>,
}

/// A state that begins with step `from` and is over at step `to`.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Slice {
    pub from: usize,
    pub to: usize,
    pub shape: Shape,
    pub colour: Option<u32>,
    pub label: String,
}

/// From the lane that dispatched a coroutine to the lane in which it goes on.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Arrow {
    pub from_lane: usize,
    pub from_step: usize,
    pub to_lane: usize,
    pub to_step: usize,
}

type Look = (Shape, Option<u32>, String);

fn label(who: &Who) -> String {
    format!("#{} {}", who.id, who.name)
}

impl Playback {
    /// A lane for each thread if `by_thread`, or else for each coroutine.
    pub fn timeline(&self, from: usize, to: usize, by_thread: bool) -> Timeline {
        let from = from.min(self.steps.len());
        let window = from..=to.clamp(from, from + MAX_STEPS).min(self.steps.len());
        let mut world = World::default();
        self.seek(&mut world, from);

        let steps = window.clone().filter_map(|number| self.step(number));
        let (mut ids, known): (Vec<u32>, _) = match by_thread {
            true => (steps.map(|step| self.trace.events[step.event as usize].thread).collect(), 0..world.threads.len()),
            false => (steps.filter_map(|step| step.subject).collect(), 1..world.coroutines.len()),
        };
        // In a small run, lanes stay put while the window moves.
        if known.len() <= MAX_LANES {
            let shown = |&id: &u32| !by_thread || self.census.threads[id as usize].debut.is_some();
            ids.extend(known.map(|id| id as u32).filter(shown));
        }
        ids.sort_unstable();
        ids.dedup();
        let hidden = ids.len().saturating_sub(MAX_LANES);
        ids.truncate(MAX_LANES);

        let lane = |&id: &u32| match by_thread {
            true => Lane { name: self.census.thread_name(id, &self.trace), colour: None, slices: Vec::new() },
            false => {
                let who = self.census.who(id, &self.trace);
                Lane { name: label(&who), colour: Some(who.colour), slices: Vec::new() }
            }
        };
        let mut lanes: Vec<Lane> = ids.iter().map(lane).collect();
        let mut arrows = Vec::new();
        for number in window.clone() {
            world.advance_to(self.end_of(number), &self.trace);
            let moment = Moment { playback: self, world: &world, number };
            for (lane, &id) in lanes.iter_mut().zip(&ids) {
                let look = if by_thread { moment.thread_look(id) } else { moment.coroutine_look(id) };
                let Some((shape, colour, label)) = look else { continue };
                match lane.slices.last_mut() {
                    Some(last) if (last.to, last.shape, &last.label) == (number, shape, &label) => last.to += 1,
                    _ => lane.slices.push(Slice { from: number, to: number + 1, shape, colour, label }),
                }
            }
            let ends = if by_thread { moment.thread_arrow() } else { moment.coroutine_arrow() };
            if let Some((source, from_step, target)) = ends
                && let (Ok(from_lane), Ok(to_lane)) = (ids.binary_search(&source), ids.binary_search(&target))
                && from_lane != to_lane
            {
                arrows.push(Arrow { from_lane, from_step, to_lane, to_step: number });
            }
        }
        Timeline { from, times: window.map(|number| millis(self.time_of(number))).collect(), lanes, hidden, arrows }
    }
}

impl Moment<'_> {
    fn coroutine_look(&self, coroutine: CoroutineId) -> Option<Look> {
        let journey = self.world.journey(coroutine);
        let shape = self.shape(coroutine, &journey);
        let label = match journey.at {
            Whereabouts::Unborn | Whereabouts::Code => return None,
            Whereabouts::Thread(thread) => match (self.park(thread), self.world.top(thread)) {
                (_, Some(top)) if top != coroutine => format!("under #{top}"),
                (Some(What::Blocked { call, .. }), _) => self.excerpt(call),
                _ if shape == Shape::Underneath => "in runBlocking".to_owned(),
                _ => self.thread_name(thread),
            },
            Whereabouts::Shelf(_) => self.wait_note(&journey),
            Whereabouts::Gate(dispatcher) => self.dispatcher_name(dispatcher),
            Whereabouts::Queue(_) | Whereabouts::UnconfinedQueue(_) => "queued".to_owned(),
            Whereabouts::Done => String::new(),
        };
        Some((shape, Some(self.playback.census.colour(coroutine)), label))
    }

    fn thread_look(&self, thread: ThreadId) -> Option<Look> {
        let who = self.world.top(thread).map(|top| self.who(top));
        let colour = who.as_ref().map(|who| who.colour);
        match (self.thread_status(thread), self.park(thread)) {
            (_, Some(What::Blocked { call, .. })) => Some((Shape::Blocked, colour, self.excerpt(call))),
            (ThreadStatus::Running, _) => Some((Shape::Running, colour, who.as_ref().map(label).unwrap_or_default())),
            _ => None,
        }
    }

    /// The coroutine that set this step's coroutine going, the step in which it did, and that coroutine.
    fn coroutine_arrow(&self) -> Option<(CoroutineId, usize, CoroutineId)> {
        let step =
            self.step().filter(|step| matches!(step.action, Action::Queued | Action::Runs | Action::Intercepted))?;
        let subject = step.subject?;
        let journey = self.world.journey(subject);
        let source = match (self.what(journey.origin)?, self.what(journey.woken)) {
            (What::Created { .. }, _) => self.beneath(self.event(step.event).thread, subject)?,
            (What::Suspended { .. }, Some(What::Woken { by, .. })) => by?,
            _ => return None,
        };
        Some((source, self.number, subject))
    }

    /// The thread that queued what this step runs, the step in which it did, and the thread that runs it.
    fn thread_arrow(&self) -> Option<(ThreadId, usize, ThreadId)> {
        let step = self.step().filter(|step| step.action == Action::Runs)?;
        let origin = self.world.journey(step.subject?).origin?;
        self.event(origin).what.dispatcher()?;
        let queued = self.playback.steps.partition_point(|step| step.event <= origin);
        Some((self.event(origin).thread, queued, self.event(step.event).thread))
    }
}
