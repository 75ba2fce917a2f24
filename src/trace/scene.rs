//! What the views show at one step. Its size is bounded, however many coroutines there are.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::caption::Phrase;
use super::cast::{Compartment, Seat};
use super::census::Who;
use super::conduits::ConduitState;
use super::event::*;
use super::moment::Moment;
use super::output::OutputLengths;
use super::playback::millis;
use super::step::{Action, Step};
use super::world::{EventIndex, Whereabouts};
use crate::order::Arrange;

const MAX_TOKENS_IN_SPOT: usize = 12;
const MAX_CHIPS_ON_LINE: usize = 3;
const MAX_CHIP_LINES: usize = 200;

/// All times are in milliseconds since the run began.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Scene {
    pub step: usize,
    pub time: f64,
    pub action: Option<Action>,
    pub subject: Option<Who>,
    /// 0 if the step has none.
    pub line: u32,
    pub caption: Vec<Phrase>,
    pub route: Option<Route>,
    /// Every place that holds a coroutine.
    pub spots: Vec<Spot>,
    pub seats: Vec<SeatState>,
    pub conduits: Vec<ConduitState>,
    pub chips: Vec<Chips>,
    pub printed: OutputLengths,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Place {
    /// At the line that creates it.
    Code,
    Gate {
        row: u32,
    },
    Queue {
        row: u32,
    },
    UnconfinedQueue {
        thread: u32,
    },
    /// A pool worker's own.
    LocalQueue {
        thread: u32,
    },
    Card {
        thread: u32,
    },
    Fold {
        band: usize,
    },
    Shelf {
        compartment: Compartment,
    },
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    Running,
    /// On a thread that runs something else on top of it.
    Underneath,
    Blocked,
    /// On its way, and in no queue.
    Passing,
    Queued,
    Suspended,
    Done,
    Cancelled,
    Failed,
}

/// A coroutine, or the members of a crowd that are in one place and state.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Token {
    /// In a crowd, the one that came first.
    pub who: Who,
    pub count: u32,
    pub shape: Shape,
    pub cancelling: bool,
    pub line: u32,
    /// What it waits for.
    pub note: Option<String>,
    pub timer: Option<Timer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Timer {
    pub length: f64,
    pub left: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Spot {
    pub place: Place,
    /// The first few: a queue's front, a thread's top, the latest to be done.
    pub tokens: Vec<Token>,
    /// All the coroutines that are there.
    pub total: u32,
}

/// The coroutines that run or wait at a line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Chips {
    pub line: u32,
    pub tokens: Vec<Token>,
    pub total: u32,
}

/// The way that the step's coroutine travels.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Route {
    pub from: Place,
    pub to: Place,
    pub gate: Option<GatePassed>,
    /// The coroutine that woke it.
    pub waker: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct GatePassed {
    pub row: u32,
    /// What `isDispatchNeeded` answered, if it was asked.
    pub needed: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum ThreadStatus {
    Blocked,
    Running,
    /// Inside `runBlocking`, with nothing to run.
    Idle,
    Free,
    Ended,
    Unstarted,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SeatState {
    pub seat: Seat,
    /// In a fold, the busiest among its threads.
    pub status: ThreadStatus,
    /// How many of its threads have that status.
    pub count: u32,
    /// The call that it is blocked in, or what else it does.
    pub note: Option<String>,
    /// How long it stays blocked.
    pub left: Option<f64>,
}

/// The coroutines that become one token.
#[derive(Clone, Copy)]
struct Group {
    place: Place,
    shape: Shape,
    line: u32,
    first: CoroutineId,
    since: EventIndex,
    count: u32,
}

impl Moment<'_> {
    pub fn scene(&self) -> Scene {
        let step = self.step();
        let mut groups = self.groups();
        let spots = self.spots(&mut groups);
        Scene {
            step: self.number,
            time: millis(self.playback.time_of(self.number)),
            action: step.map(|step| step.action),
            subject: step.and_then(|step| step.subject).map(|id| self.who(id)),
            line: step.map_or(0, |step| step.line),
            caption: self.caption(),
            route: step.and_then(|step| self.route(step)),
            seats: self.seats(&spots),
            spots,
            chips: self.chips(groups),
            conduits: self.conduits(),
            printed: self.playback.output.lengths(self.number),
        }
    }

    /// The step's own coroutine stands apart from its crowd, so that it can be seen to travel.
    fn groups(&self) -> Vec<Group> {
        let subject = self.step().and_then(|step| step.subject);
        let mut groups: Vec<Group> = Vec::new();
        let mut crowds = FxHashMap::default();
        // Neighbours are mostly alike, and then need no look-up.
        let mut previous = None;
        for (journey, id) in self.world.coroutines.iter().zip(0..) {
            let (shape, since) = (self.shape(id, journey), journey.placed);
            let line = if journey.at == Whereabouts::Done { 0 } else { journey.line };
            let crowd = self.playback.census.crowd(id).filter(|_| subject != Some(id));
            let filed = self.filed(journey);
            let likeness = (crowd, journey.at, filed, shape, line);
            let index = match previous {
                Some((alike, index)) if crowd.is_some() && alike == likeness => index,
                _ => {
                    let Some(place) = self.place(journey.at, filed) else { continue };
                    let next = groups.len();
                    let index = crowd.map_or(next, |crowd| *crowds.entry((crowd, place, shape, line)).or_insert(next));
                    if index == next {
                        groups.push(Group { place, shape, line, first: id, since, count: 0 });
                    }
                    index
                }
            };
            previous = Some((likeness, index));
            let group = &mut groups[index];
            group.count += 1;
            if since < group.since {
                (group.first, group.since) = (id, since);
            }
        }
        groups
    }

    fn spots(&self, groups: &mut [Group]) -> Vec<Spot> {
        groups.arrange_by(|group| {
            let latest_first = matches!(group.place, Place::Card { .. } | Place::Done);
            (group.place, if latest_first { EventIndex::MAX - group.since } else { group.since })
        });
        (groups.chunk_by(|a, b| a.place == b.place))
            .map(|held| {
                let (tokens, total) = self.tokens(held, MAX_TOKENS_IN_SPOT);
                Spot { place: held[0].place, tokens, total }
            })
            .collect()
    }

    fn chips(&self, mut groups: Vec<Group>) -> Vec<Chips> {
        let subject = self.step().and_then(|step| step.subject);
        groups.retain(|group| group.line != 0);
        groups.arrange_by(|group| (group.line, Some(group.first) != subject, group.first));
        (groups.chunk_by(|a, b| a.line == b.line).take(MAX_CHIP_LINES))
            .map(|held| {
                let (mut tokens, total) = self.tokens(held, MAX_CHIPS_ON_LINE);
                tokens.arrange_by(|token| token.who.id);
                Chips { line: held[0].line, tokens, total }
            })
            .collect()
    }

    /// The first few groups as tokens, and the number of coroutines in all of them.
    fn tokens(&self, groups: &[Group], most: usize) -> (Vec<Token>, u32) {
        let tokens = groups.iter().take(most).map(|&group| self.token(group)).collect();
        (tokens, groups.iter().map(|group| group.count).sum())
    }

    fn token(&self, Group { first, count, shape, line, .. }: Group) -> Token {
        let journey = self.world.journey(first);
        let timer = match self.event(journey.placed).what {
            What::Suspended { wait: Wait::Timer { millis, until, .. }, .. } => {
                Some(Timer { length: millis as f64, left: self.left_until(until).min(millis as f64) })
            }
            _ => None,
        };
        let note = (shape == Shape::Suspended).then(|| self.wait_note(&journey));
        let cancelling = journey.cancelling.is_some() && journey.at != Whereabouts::Done;
        Token { who: self.who(first), count, shape, cancelling, line, note, timer }
    }

    fn left_until(&self, until: Nanos) -> f64 {
        millis(until.saturating_sub(self.playback.time_of(self.number)))
    }

    fn route(&self, step: Step) -> Option<Route> {
        let event = self.event(step.event);
        let (coroutine, at) = event.what.placement(event.thread)?;
        let journey = self.world.journey(coroutine);
        let origin = journey.origin.map(|origin| self.event(origin));
        let filed = self.filed(&journey);
        let left_queue = filed.filter(|_| step.action == Action::Runs);
        let from = origin
            .and_then(|origin| self.place(origin.what.placement(origin.thread)?.1, left_queue))
            .unwrap_or(Place::Code);
        let passed = self.what(journey.gate).or(Some(event.what));
        let gate = passed.and_then(What::dispatcher).map(|dispatcher| GatePassed {
            row: self.playback.census.row(dispatcher),
            needed: match passed {
                Some(What::Gate { needed, .. }) => Some(needed),
                _ => None,
            },
        });
        let waker = match (from, self.what(journey.woken)) {
            (Place::Shelf { .. }, Some(What::Woken { by, .. })) => by.filter(|&by| by != coroutine),
            _ => None,
        };
        Some(Route { from, to: self.place(at, filed)?, gate, waker })
    }

    fn seats(&self, spots: &[Spot]) -> Vec<SeatState> {
        let mut seats: Vec<SeatState> = Vec::new();
        for (&seat, thread) in self.playback.seats.iter().zip(0..) {
            let status = self.thread_status(thread);
            match seats.iter_mut().find(|known| known.seat == seat) {
                Some(known) if known.status == status => known.count += 1,
                Some(known) if known.status < status => {}
                Some(known) => *known = self.seat_state(seat, thread, status, spots),
                None => seats.push(self.seat_state(seat, thread, status, spots)),
            }
        }
        seats
    }

    pub fn thread_status(&self, thread: ThreadId) -> ThreadStatus {
        let Some(state) = self.world.threads.get(thread as usize).filter(|state| state.started) else {
            return ThreadStatus::Unstarted;
        };
        let acts = self.step().is_some_and(|step| {
            matches!(step.action, Action::Prints | Action::Unblocks | Action::Passes | Action::Slips | Action::Accesses)
                && self.event(step.event).thread == thread
        });
        match self.park(thread) {
            Some(What::Blocked { .. }) => ThreadStatus::Blocked,
            _ if acts => ThreadStatus::Running,
            _ if state.ended => ThreadStatus::Ended,
            Some(What::Idle { in_run_blocking: true }) => ThreadStatus::Idle,
            Some(_) => ThreadStatus::Free,
            None if self.world.waits_in_run_blocking(thread) => ThreadStatus::Idle,
            None if !state.stack.is_empty() => ThreadStatus::Running,
            None if state.takes_tasks => ThreadStatus::Free,
            None => ThreadStatus::Running,
        }
    }

    fn seat_state(&self, seat: Seat, thread: ThreadId, status: ThreadStatus, spots: &[Spot]) -> SeatState {
        let (note, left) = match (status, self.park(thread)) {
            (_, Some(What::Blocked { call, until })) => {
                (Some(self.excerpt(call)), until.map(|until| self.left_until(until)))
            }
            (ThreadStatus::Idle, Some(_)) => (Some("parked in runBlocking".to_owned()), None),
            (ThreadStatus::Idle, None) => (Some("inside runBlocking".to_owned()), None),
            (ThreadStatus::Running, _) if self.world.top(thread).is_none() => {
                (Some("code outside any coroutine".to_owned()), None)
            }
            (ThreadStatus::Free, _) => (self.timers_note(thread, spots), None),
            _ => (None, None),
        };
        SeatState { seat, status, count: 1, note, left }
    }

    fn timers_note(&self, thread: ThreadId, spots: &[Spot]) -> Option<String> {
        let census = &self.playback.census;
        let timers = spots.iter().find(|spot| spot.place == Place::Shelf { compartment: Compartment::Timer })?;
        let mut kept = timers.tokens.iter().filter(|token| {
            matches!(
                self.event(self.world.journey(token.who.id).placed).what,
                What::Suspended { wait: Wait::Timer { keeper: Some(keeper), .. }, .. }
                    if census.threads[thread as usize].owner == Some(keeper)
                        || census.dispatcher(keeper).thread == Some(thread)
            )
        });
        Some(match (kept.next()?, kept.next()) {
            (Token { who, count: 1, .. }, None) => format!("keeps the timer for #{}", who.id),
            _ => "keeps the timers".to_owned(),
        })
    }
}
