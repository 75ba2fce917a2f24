//! Channels, shared flows and state flows at any step.

use serde::Serialize;

use super::caption::{Words, code, say, text};
use super::census::{Who, shorten};
use super::event::*;
use super::moment::Moment;
use super::traffic::*;
use super::world::{EventIndex, World};

const MAX_ON_STAGE: usize = 6;
const MAX_VALUES_SHOWN: usize = 16;

/// What the stage makes room for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Conduit {
    pub id: u32,
    pub kind: ConduitKind,
    pub name: String,
    /// Where it is made; 0 if that is not known.
    pub line: u32,
    /// None where it has no limit.
    pub capacity: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct ConduitState {
    pub id: u32,
    pub status: ConduitStatus,
    /// The front of the buffer, oldest first.
    pub values: Vec<Parcel>,
    pub held: u32,
    pub subscribers: u32,
    /// Whether the step is about it.
    pub active: bool,
    /// The step's value, where that is not in the buffer.
    pub passing: Option<Parcel>,
    /// Whether nobody will get that value.
    pub lost: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum ConduitStatus {
    Unmade,
    Open,
    Closed,
    Cancelled,
    /// It has changed more often than a trace records.
    Unrecorded,
}

/// A value, with the coroutine that sent it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Parcel {
    pub text: String,
    pub who: Option<Who>,
}

#[derive(Clone, Copy)]
struct Entry {
    event: EventIndex,
    by: Option<CoroutineId>,
    change: Change,
    value: Option<TextId>,
    held: u32,
    subscribers: u32,
}

impl Entry {
    fn enters(&self) -> bool {
        matches!(self.change, Change::Buffered | Change::Admitted)
    }
}

struct History {
    conduit: Conduit,
    hidden: bool,
    opened: EventIndex,
    entries: Vec<Entry>,
}

#[derive(Default)]
pub(super) struct Conduits(Vec<History>);

impl Conduits {
    /// Takes note of the latest event of `world`.
    pub fn note(&mut self, world: &World, trace: &Trace) {
        let index = world.applied as EventIndex - 1;
        let event = trace.events[index as usize];
        match event.what {
            What::Traffic(Traffic::Opened { conduit: id, kind, name, capacity, hidden }) => {
                let capacity = Some(capacity).filter(|&capacity| capacity < i32::MAX as u32);
                let conduit = Conduit { id, kind, name: shorten(trace.text(name), 40), line: event.line, capacity };
                self.0.push(History { conduit, hidden, opened: index, entries: Vec::new() });
            }
            What::Traffic(Traffic::Changed { conduit, change, value, held, subscribers }) => {
                // The coroutine at work is the receiver that made room, not the value's sender.
                let by = world.top(event.thread).filter(|_| change != Change::Admitted);
                if let Some(history) = self.0.get_mut(conduit as usize) {
                    history.entries.push(Entry { event: index, by, change, value, held, subscribers });
                }
            }
            _ => {}
        }
    }

    /// An operator's own channel moves along with the steps of its flow.
    pub fn narrates(&self, conduit: ConduitId, change: Change) -> bool {
        !matches!(change, Change::Admitted | Change::Settled)
            && self.0.get(conduit as usize).is_some_and(|history| !history.hidden)
    }

    /// None for one that the snippet cannot reach.
    pub fn name(&self, conduit: ConduitId) -> Option<&str> {
        self.0.get(conduit as usize).filter(|history| !history.hidden).map(|history| history.conduit.name.as_str())
    }

    /// The snippet's own come first.
    fn on_stage(&self) -> impl Iterator<Item = &History> {
        let used = |hidden| self.0.iter().filter(move |it| it.hidden == hidden && !it.entries.is_empty());
        used(false).chain(used(true)).take(MAX_ON_STAGE)
    }

    pub fn cast(&self) -> Vec<Conduit> {
        self.on_stage().map(|history| history.conduit.clone()).collect()
    }
}

impl Moment<'_> {
    fn past<'h>(&self, history: &'h History) -> &'h [Entry] {
        &history.entries[..history.entries.partition_point(|entry| (entry.event as usize) < self.world.applied)]
    }

    fn parcel(&self, entry: &Entry) -> Option<Parcel> {
        Some(Parcel { text: self.excerpt(entry.value?), who: entry.by.map(|by| self.who(by)) })
    }

    pub fn conduits(&self) -> Vec<ConduitState> {
        self.playback.conduits.on_stage().map(|history| self.conduit(history)).collect()
    }

    fn conduit(&self, history: &History) -> ConduitState {
        let past = self.past(history);
        let has = |change| past.iter().any(|entry| entry.change == change);
        let status = match () {
            () if history.opened as usize >= self.world.applied => ConduitStatus::Unmade,
            () if past.len() >= MAX_PASSAGES as usize => ConduitStatus::Unrecorded,
            () if has(Change::Cancelled) => ConduitStatus::Cancelled,
            () if has(Change::Closed) => ConduitStatus::Closed,
            () => ConduitStatus::Open,
        };
        let last = past.last().filter(|_| status != ConduitStatus::Unrecorded);
        let (held, subscribers) = last.map_or((0, 0), |entry| (entry.held, entry.subscribers));
        let entered = || past.iter().filter(|entry| entry.enters());
        let buffer = entered().skip(entered().count().saturating_sub(held as usize));
        let current = past.iter().rfind(|entry| self.step().is_some_and(|step| step.event == entry.event));
        ConduitState {
            id: history.conduit.id,
            status,
            values: buffer.take(MAX_VALUES_SHOWN).filter_map(|entry| self.parcel(entry)).collect(),
            held,
            subscribers,
            active: current.is_some(),
            lost: current.is_some_and(|entry| entry.change == Change::Dropped || entry.enters() && entry.held == 0),
            passing: current.filter(|entry| !entry.enters() || entry.held == 0).and_then(|entry| self.parcel(entry)),
        }
    }

    pub fn conduit_caption(&self, conduit: ConduitId, index: EventIndex) -> Words {
        use {Change::*, ConduitKind::*};
        let history = &self.playback.conduits.0[conduit as usize];
        let at = history.entries.partition_point(|entry| entry.event < index);
        let (entry, Conduit { kind, name, capacity, .. }) = (history.entries[at], &history.conduit);
        let was_full = history.entries[..at].last().is_some_and(|earlier| Some(earlier.held) == *capacity);
        let actor = self.doer(entry.by, self.event(index).thread);
        let Some(value) = entry.value else {
            let verb = text(if entry.change == Cancelled { "cancels" } else { "closes" });
            let rest = if entry.held > 0 { ": what it holds can still be received" } else { "" };
            return say("{} {} {}{}.", [actor, verb, code(name), text(rest)]);
        };
        let template = match (kind, entry.change) {
            (Channel, Buffered) if was_full => "{} sends {} to {}, whose full buffer drops its oldest value.",
            (Channel, Buffered) => "{} sends {} into the buffer of {}, and goes on.",
            (Channel, Handed) => "{} sends {} through {}, straight to a receiver that waits.",
            (Channel, Dropped) => "{} sends {} to {}, whose full buffer drops it.",
            (Channel, Fetched) => "{} receives {} through {}, straight from a sender that waits.",
            (Channel, _) => "{} receives {} from the buffer of {}.",
            (SharedFlow, Buffered) if entry.held == 0 => "{} emits {} to {}, which has no subscriber, so it is lost.",
            (SharedFlow, Buffered) => "{} emits {} into the buffer of {}, and goes on.",
            (SharedFlow, Dropped) => "{} emits {} to {}, whose full buffer drops it.",
            (SharedFlow, _) => "{} offers {} to the subscribers of {}, which has no buffer.",
            (StateFlow, Dropped) => "{} writes {} to {}, which holds an equal value, so nothing happens.",
            (StateFlow, _) => "{} makes {} the value of {}.",
        };
        say(template, [actor, code(self.excerpt(value)), code(name)])
    }
}
