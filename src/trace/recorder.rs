//! Collects events, and keeps track of which coroutine runs where.

use super::world::entry;
use super::{CoroutineId, Event, MAX_EVENTS, Nanos, PackedTrace, TextId, ThreadId, What};
use super::{Detail, Fact, JobId, Topic};
use rustc_hash::FxHashMap;

/// For each topic of detail, in `Fact::cost`.
const DETAIL_BUDGET: usize = 20_000;

/// Room for all of a run's output, and as much again.
const MOST_TEXT_BYTES: usize = 40 << 20;
/// In characters. Any text but output is cut there.
pub const LONGEST_NAME: usize = 2_000;

pub type Actor = (CoroutineId, usize);

#[derive(Default)]
pub struct Recorder {
    /// What was recorded since the last `take`.
    part: PackedTrace,
    events: usize,
    latest: Nanos,
    text_bytes: usize,
    text_ids: FxHashMap<String, TextId>,
    /// For each thread, the coroutines that run on it, innermost last.
    running: Vec<Vec<CoroutineId>>,
    /// The coroutine whose completion a thread is reporting, and how many were running there when that began.
    completing: FxHashMap<ThreadId, Actor>,
    /// By coroutine.
    thread_of: Vec<Option<ThreadId>>,
    /// By `Topic`.
    spent: [usize; 2],
    /// By address. A new job takes over the entry of a dead one.
    job_ids: FxHashMap<usize, JobId>,
    jobs: JobId,
    /// By coroutine: the last line of its body, or 0.
    last_lines: Vec<u32>,
    /// The builder and line that the library has given for the next coroutine that a thread creates.
    pub next_origins: FxHashMap<ThreadId, (TextId, u32)>,
    /// The class, the message and the text of the latest exception, which a whole tree of jobs may share.
    pub described: Option<(&'static str, Option<Vec<u16>>, TextId)>,
    /// That of the latest lock, which is often the next one's too.
    pub lock_name: Option<(&'static str, TextId)>,
    /// How many locks have been waited for.
    locks: u32,
    /// How many `Locked` have been recorded.
    pub takings: u32,
    /// How many changes of each conduit have been recorded.
    pub conduits: Vec<u32>,
    /// Each operator's call site, and how many of its values have been recorded.
    pub operators: Vec<(usize, u32)>,
}

impl Recorder {
    /// Records on behalf of `main`, at the time of the latest event.
    pub fn record_last(&mut self, what: What) {
        self.record(Event { time: 0, thread: 0, line: 0, what });
    }

    /// False once the trace is full.
    #[inline(always)]
    pub fn record(&mut self, mut event: Event) -> bool {
        if self.events == MAX_EVENTS || self.text_bytes > MOST_TEXT_BYTES {
            self.part.truncated = true;
            return false;
        }
        self.events += 1;
        // Each simulated thread has its own clock, and they drift apart by up to a slice.
        self.latest = self.latest.max(event.time);
        event.time = self.latest;
        self.follow(&event);
        self.part.push(&event);
        true
    }

    /// `PackedTrace::push_queued`.
    #[inline(always)]
    pub fn record_queued(&mut self) -> bool {
        let is_recorded = self.events < MAX_EVENTS && !self.part.truncated && self.part.push_queued();
        self.events += usize::from(is_recorded);
        is_recorded
    }

    /// How many have been recorded in all.
    pub fn events(&self) -> usize {
        self.events
    }

    fn wants(&self, topic: Topic) -> bool {
        self.spent[topic as usize] < DETAIL_BUDGET
    }

    /// False once it takes no more of this topic.
    pub fn add_detail(&mut self, thread: ThreadId, trails: bool, fact: Fact) -> bool {
        let (topic, after) = (fact.topic(), self.events as u32);
        if self.wants(topic) {
            self.spent[topic as usize] += fact.cost();
            let fact = if self.wants(topic) { fact } else { Fact::Exhausted(topic) };
            self.part.details.push(Detail { after, thread, trails, fact });
        }
        self.wants(topic)
    }

    /// From 1. `known` is the number that the lock has, or 0.
    pub fn number_lock(&mut self, known: u32) -> u32 {
        self.locks += u32::from(known == 0);
        if known == 0 { self.locks } else { known }
    }

    pub fn last_line(&mut self, coroutine: CoroutineId) -> &mut u32 {
        entry(&mut self.last_lines, coroutine)
    }

    pub fn number_job(&mut self, address: usize) {
        self.job_ids.insert(address, self.jobs);
        self.jobs += 1;
    }

    pub fn job_id(&self, address: usize) -> Option<JobId> {
        self.job_ids.get(&address).copied()
    }

    #[inline(always)]
    fn follow(&mut self, event: &Event) {
        let (What::Gate { coroutine, .. }
        | What::Intercepted { coroutine, .. }
        | What::Queued { coroutine, .. }
        | What::Running { coroutine }
        | What::Suspended { coroutine, .. }
        | What::Completed { coroutine, .. }) = event.what
        else {
            return;
        };
        if let Some(thread) = self.thread_of.get_mut(coroutine as usize).and_then(Option::take) {
            let running = &mut self.running[thread as usize];
            if running.pop_if(|innermost| *innermost == coroutine).is_none() {
                running.retain(|&other| other != coroutine);
            }
        }
        if let What::Running { .. } = event.what {
            entry(&mut self.running, event.thread).push(coroutine);
            *entry(&mut self.thread_of, coroutine) = Some(event.thread);
        }
    }

    /// The innermost coroutine that runs on the thread.
    pub fn running_on(&self, thread: ThreadId) -> Option<CoroutineId> {
        self.running.get(thread as usize)?.last().copied()
    }

    fn depth(&self, thread: ThreadId) -> usize {
        self.running.get(thread as usize).map_or(0, Vec::len)
    }

    /// Credits what the thread does to a coroutine that has just completed, until `end_completion` gets the result.
    pub fn begin_completion(&mut self, thread: ThreadId, coroutine: CoroutineId) -> Option<Actor> {
        self.completing.insert(thread, (coroutine, self.depth(thread)))
    }

    pub fn end_completion(&mut self, thread: ThreadId, outer: Option<Actor>) {
        match outer {
            Some(outer) => self.completing.insert(thread, outer),
            None => self.completing.remove(&thread),
        };
    }

    /// The coroutine whose code or completion is at work on the thread.
    pub fn actor_on(&self, thread: ThreadId) -> Option<CoroutineId> {
        let completing = (!self.completing.is_empty()).then(|| self.completing.get(&thread)).flatten();
        let completing = completing.filter(|(_, depth)| self.depth(thread) <= *depth);
        completing.map(|(coroutine, _)| *coroutine).or_else(|| self.running_on(thread))
    }

    #[inline(always)]
    pub fn thread_of(&self, coroutine: CoroutineId) -> Option<ThreadId> {
        *self.thread_of.get(coroutine as usize)?
    }

    pub fn text(&mut self, text: &str) -> TextId {
        if let Some(&id) = self.text_ids.get(text) {
            return id;
        }
        let id = self.text_ids.len() as TextId;
        self.text_bytes += text.len();
        self.text_ids.insert(text.to_owned(), id);
        self.part.texts.push(text.to_owned());
        id
    }

    /// The events and the new texts since the last call.
    pub fn take(&mut self) -> PackedTrace {
        let rest = self.part.successor();
        std::mem::replace(&mut self.part, rest)
    }
}
