//! A window of steps as lanes of slices. Its axis counts steps, so that no slice is too short to see.

use serde::Serialize;

use super::census::Who;
use super::event::*;
use super::moment::Moment;
use super::playback::{Playback, millis};
use super::scene::{Shape, ThreadStatus};
use super::step::Action;
use super::world::{Whereabouts, World};
use crate::order::Arrange;

/// A wider window is cut to this many steps.
const MAX_STEPS: usize = 600;
const MAX_LANES: usize = 32;

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Timeline {
    /// The first step of the window.
    pub from: usize,
    pub steps: Vec<Tick>,
    pub lanes: Vec<Lane>,
    /// How many more lanes the window has.
    pub hidden: usize,
    pub arrows: Vec<Arrow>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Tick {
    /// In milliseconds.
    pub time: f64,
    /// The lane in which the step happens.
    pub lane: Option<usize>,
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

        let lane_id = |id: u32| if by_thread { id } else { self.census.crowd(id).unwrap_or(id) };
        let actor = |number: usize| {
            let step = self.step(number)?;
            if by_thread { Some(self.trace.events[step.event as usize].thread) } else { step.subject }
        };
        let mut ids: Vec<u32> = match by_thread {
            true => (0..).zip(&self.census.threads).filter_map(|(id, facts)| facts.debut.map(|_| id)).collect(),
            false => self.principals().take(MAX_LANES + 1).collect(),
        };
        // While all lanes fit, they stay put as the window moves.
        if ids.len() > MAX_LANES {
            ids.clear();
        }
        ids.extend(window.clone().filter_map(actor).map(lane_id));
        ids.arrange_by(Clone::clone);
        ids.dedup();
        let hidden = ids.len().saturating_sub(MAX_LANES);
        ids.truncate(MAX_LANES);
        let lane_of = |id: u32| ids.binary_search(&lane_id(id)).ok();

        let mut lanes: Vec<Lane> = ids.iter().map(|&id| self.empty_lane(id, by_thread)).collect();
        // A crowd's lane shows whichever member acted last.
        let mut shown = ids.clone();
        let (mut steps, mut arrows) = (Vec::new(), Vec::new());
        for number in window {
            world.advance_to(self.end_of(number), &self.trace);
            let moment = Moment { playback: self, world: &world, number };
            let acting = actor(number).and_then(|id| Some((lane_of(id)?, id)));
            if let Some((lane, id)) = acting {
                shown[lane] = id;
            }
            steps.push(Tick { time: millis(self.time_of(number)), lane: acting.map(|(lane, _)| lane) });
            for (lane, &id) in lanes.iter_mut().zip(&shown) {
                let look = if by_thread { moment.thread_look(id) } else { moment.coroutine_look(id) };
                let Some((shape, colour, label)) = look else { continue };
                match lane.slices.last_mut() {
                    Some(last) if (last.to, last.shape, &last.label) == (number, shape, &label) => last.to += 1,
                    _ => lane.slices.push(Slice { from: number, to: number + 1, shape, colour, label }),
                }
            }
            let ends = if by_thread { moment.thread_arrow() } else { moment.coroutine_arrow() };
            if let Some((source, from_step, target)) = ends
                && let (Some(from_lane), Some(to_lane)) = (lane_of(source), lane_of(target))
                && from_lane != to_lane
            {
                arrows.push(Arrow { from_lane, from_step, to_lane, to_step: number });
            }
        }
        Timeline { from, steps, lanes, hidden, arrows }
    }

    fn empty_lane(&self, id: u32, by_thread: bool) -> Lane {
        if by_thread {
            return Lane { name: self.census.thread_name(id, &self.trace), colour: None, slices: Vec::new() };
        }
        let who = self.census.who(id, &self.trace);
        let name = if self.census.crowd(id).is_some() { format!("all of {}", who.name) } else { label(&who) };
        Lane { name, colour: Some(who.colour), slices: Vec::new() }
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
