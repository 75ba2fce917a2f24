//! Who and what takes part in the whole trace, gathered as its events arrive.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::cast::{Compartment, RowId};
use super::event::*;
use super::world::{EventIndex, Journey, Whereabouts, World, entry};

/// A line that starts more coroutines than this makes a crowd.
const CROWD: u32 = 12;
/// Dispatchers past this many rows share the last one.
const MAX_ROWS: usize = 10;
/// Longer names are cut, so that a scene stays small.
const MAX_NAME: usize = 80;

/// How a coroutine is named and coloured in every view.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Who {
    pub id: u32,
    pub name: String,
    /// Whether the snippet chose the name.
    pub named: bool,
    /// From 1. The members of a crowd share one.
    pub colour: u32,
}

/// A line that starts coroutines.
pub(super) struct Site {
    first: CoroutineId,
    count: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Birth {
    event: Option<EventIndex>,
    site: usize,
}

#[derive(Clone, Default)]
pub(super) struct DispatcherFacts {
    pub kind: Option<DispatcherKind>,
    pub name: TextId,
    pub thread: Option<ThreadId>,
    /// None until a coroutine goes through it.
    pub row: Option<RowId>,
}

#[derive(Clone, Default)]
pub(super) struct ThreadFacts {
    pub name: Option<TextId>,
    pub owner: Option<DispatcherId>,
    /// The first step in which it does something that the stage shows.
    pub debut: Option<u32>,
    pub runs_coroutines: bool,
    pub has_unconfined_queue: bool,
    pub has_local_queue: bool,
    /// Whether a schedule made it, to cancel a coroutine. Only those and `main` start themselves.
    pub is_outside: bool,
}

pub(super) struct RowFacts {
    pub dispatchers: Vec<DispatcherId>,
    /// Whether it stands for all the dispatchers that found no row.
    pub overflow: bool,
    pub queues: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Passage {
    pub row: RowId,
    pub thread: ThreadId,
    /// Whether it skips the dispatcher's queue.
    pub direct: bool,
}

pub(super) struct Occupancy {
    pub compartment: Compartment,
    now: u32,
    pub peak: u32,
}

#[derive(Default)]
pub(super) struct Census {
    births: Vec<Birth>,
    pub sites: Vec<Site>,
    site_by_call: FxHashMap<(u32, String), usize>,
    pub dispatchers: Vec<DispatcherFacts>,
    pub threads: Vec<ThreadFacts>,
    pub rows: Vec<RowFacts>,
    /// With the step in which each is first taken.
    pub passages: FxHashMap<Passage, u32>,
    pub shelf: Vec<Occupancy>,
}

pub fn shorten(text: &str, most: usize) -> String {
    match Some(text).filter(|text| text.len() > most).and_then(|text| text.char_indices().nth(most)) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

impl Census {
    /// Takes note of the latest event of `world`. `left` is where it took its coroutine from, and `step` is the
    /// number of the step that it belongs to.
    pub fn note(&mut self, world: &World, left: Whereabouts, step: u32, trace: &Trace) {
        let index = world.applied - 1;
        let event = trace.events[index];
        entry(&mut self.threads, event.thread);
        match event.what {
            What::ThreadStarted { thread, name, owner, .. } => {
                let facts = entry(&mut self.threads, thread);
                (facts.name, facts.owner) = (Some(name), owner);
                facts.is_outside = thread != 0 && thread == event.thread;
            }
            What::DispatcherUsed { dispatcher, kind, name, thread } => {
                let facts = entry(&mut self.dispatchers, dispatcher);
                (facts.kind, facts.name, facts.thread) = (Some(kind), name, thread);
            }
            What::Created { coroutine, builder, .. } => {
                let site =
                    *self.site_by_call.entry((event.line, trace.text(builder).to_owned())).or_insert_with(|| {
                        self.sites.push(Site { first: coroutine, count: 0 });
                        self.sites.len() - 1
                    });
                self.sites[site].count += 1;
                *entry(&mut self.births, coroutine) = Birth { event: Some(index as EventIndex), site };
            }
            What::Blocked { .. } | What::Output { .. } | What::Accessed { .. } | What::Locked { .. } => {
                self.feature(event.thread, step)
            }
            What::Filed { .. } => self.threads[event.thread as usize].has_local_queue = true,
            What::Woken { by: None, .. } => self.feature(event.thread, step),
            _ => {}
        }
        if let Some(dispatcher) = event.what.dispatcher() {
            self.assign_row(dispatcher, trace);
        }
        if let Some((coroutine, _)) = event.what.placement(event.thread) {
            self.note_move(left, world.journey(coroutine), step);
        }
    }

    fn feature(&mut self, thread: ThreadId, step: u32) {
        self.threads[thread as usize].debut.get_or_insert(step);
    }

    fn note_move(&mut self, left: Whereabouts, journey: Journey, step: u32) {
        if let Whereabouts::Shelf(compartment) = left {
            self.occupancy(compartment).now -= 1;
        }
        match journey.at {
            Whereabouts::Shelf(compartment) => {
                let occupancy = self.occupancy(compartment);
                occupancy.now += 1;
                occupancy.peak = occupancy.peak.max(occupancy.now);
            }
            Whereabouts::Queue(dispatcher) => {
                let row = self.row(dispatcher);
                self.rows[row as usize].queues = true;
            }
            Whereabouts::Thread(thread) | Whereabouts::UnconfinedQueue(thread) => {
                self.feature(thread, step);
                let facts = &mut self.threads[thread as usize];
                facts.runs_coroutines = true;
                facts.has_unconfined_queue |= journey.at == Whereabouts::UnconfinedQueue(thread);
                if let Whereabouts::Gate(dispatcher) | Whereabouts::Queue(dispatcher) = left {
                    let direct = left == Whereabouts::Gate(dispatcher);
                    self.passages.entry(Passage { row: self.row(dispatcher), thread, direct }).or_insert(step);
                }
            }
            _ => {}
        }
    }

    fn occupancy(&mut self, compartment: Compartment) -> &mut Occupancy {
        let index = self.shelf.iter().position(|known| known.compartment == compartment).unwrap_or_else(|| {
            self.shelf.push(Occupancy { compartment, now: 0, peak: 0 });
            self.shelf.len() - 1
        });
        &mut self.shelf[index]
    }

    /// Main shares a row with Main.immediate, as do the event loops that one thread makes one after another.
    fn assign_row(&mut self, dispatcher: DispatcherId, trace: &Trace) {
        if entry(&mut self.dispatchers, dispatcher).row.is_some() {
            return;
        }
        let facts = &self.dispatchers[dispatcher as usize];
        let alike = |other: &DispatcherFacts| {
            use DispatcherKind::*;
            match (facts.kind, other.kind) {
                (Some(Main | MainImmediate), Some(Main | MainImmediate)) | (Some(EventLoop), Some(EventLoop)) => {
                    facts.thread == other.thread
                }
                (Some(Unconfined), Some(Unconfined)) => trace.text(facts.name) == trace.text(other.name),
                _ => false,
            }
        };
        let shared = self.rows.iter().position(|row| alike(&self.dispatchers[row.dispatchers[0] as usize]));
        let row = shared.unwrap_or(self.rows.len().min(MAX_ROWS - 1));
        match self.rows.get_mut(row) {
            Some(facts) => {
                facts.overflow |= shared.is_none();
                facts.dispatchers.push(dispatcher);
            }
            None => self.rows.push(RowFacts { dispatchers: vec![dispatcher], overflow: false, queues: false }),
        }
        self.dispatchers[dispatcher as usize].row = Some(row as RowId);
    }

    /// The row of a dispatcher that a coroutine has gone through.
    pub fn row(&self, dispatcher: DispatcherId) -> RowId {
        self.dispatcher(dispatcher).row.unwrap_or_default()
    }

    pub fn dispatcher(&self, dispatcher: DispatcherId) -> DispatcherFacts {
        self.dispatchers.get(dispatcher as usize).cloned().unwrap_or_default()
    }

    pub fn dispatcher_name(&self, dispatcher: DispatcherId, trace: &Trace) -> String {
        let facts = self.dispatcher(dispatcher);
        let name = trace.text(facts.name);
        let short = shorten(name.strip_prefix("Dispatchers.").unwrap_or(name), MAX_NAME);
        let earlier_rows = &self.rows[..self.row(dispatcher).min(self.rows.len() as RowId) as usize];
        let namesakes = earlier_rows.iter().filter(|row| trace.text(self.dispatcher(row.dispatchers[0]).name) == name);
        match (facts.kind, namesakes.count()) {
            (None, _) => "its dispatcher".to_owned(),
            (_, 0) => short,
            (_, earlier) => format!("{short} {}", earlier + 1),
        }
    }

    /// Without the prefix that the library gives its own threads.
    pub fn thread_name(&self, thread: ThreadId, trace: &Trace) -> String {
        let name = self.full_thread_name(thread, trace);
        name.trim_start_matches("DefaultDispatcher-").trim_start_matches("kotlinx.coroutines.").to_owned()
    }

    pub fn full_thread_name(&self, thread: ThreadId, trace: &Trace) -> String {
        match self.threads.get(thread as usize).and_then(|facts| facts.name) {
            Some(name) => shorten(trace.text(name), MAX_NAME),
            None if thread == 0 => "main".to_owned(),
            None => format!("thread {thread}"),
        }
    }

    /// The first member of the crowd that a coroutine belongs to.
    pub fn crowd(&self, coroutine: CoroutineId) -> Option<CoroutineId> {
        let birth = self.births.get(coroutine as usize).filter(|birth| birth.event.is_some())?;
        let site = &self.sites[birth.site];
        (site.count > CROWD).then_some(site.first)
    }

    /// A coroutine's `Created` event.
    pub fn birth(&self, coroutine: CoroutineId, trace: &Trace) -> Option<Event> {
        Some(trace.events[self.births.get(coroutine as usize)?.event? as usize])
    }

    /// Whether it is created within the first `events`.
    pub fn is_born(&self, coroutine: CoroutineId, events: usize) -> bool {
        self.births.get(coroutine as usize).and_then(|birth| birth.event).is_some_and(|at| (at as usize) < events)
    }

    pub fn colour(&self, coroutine: CoroutineId) -> u32 {
        self.crowd(coroutine).unwrap_or(coroutine).saturating_sub(1) % 6 + 1
    }

    pub fn who(&self, id: CoroutineId, trace: &Trace) -> Who {
        let (name, named) = match self.birth(id, trace) {
            Some(Event { what: What::Created { name: Some(name), .. }, .. }) => {
                (shorten(trace.text(name), MAX_NAME), true)
            }
            Some(Event { what: What::Created { builder, .. }, line, .. }) => match trace.text(builder) {
                root @ ("runBlocking" | "runTest" | "main" | "script") => (root.to_owned(), false),
                builder if line == 0 => (shorten(builder, MAX_NAME), false),
                _ => (format!("line {line}"), false),
            },
            _ => (String::new(), false),
        };
        Who { id, name, named, colour: self.colour(id) }
    }
}
