//! The steps of one run, and which of them must come before which.
//!
//! Time passes only when all are blocked, so each instant comes wholly after the one before, and is taken on its own.

use super::bits::Bits;
use crate::hosts::{ActorId, Moved};
use crate::vm::footprint::Use;
use rustc_hash::FxHashMap;

/// What a step used, by place.
#[derive(Clone, Default)]
pub struct Uses {
    places: FxHashMap<u64, Use>,
    /// A bit for each place, by its hash, which tells most pairs apart at once.
    summary: u64,
}

impl Uses {
    fn new(places: FxHashMap<u64, Use>) -> Uses {
        let bit = |place: &u64| 1 << (place.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58);
        Uses { summary: places.keys().map(bit).fold(0, |summary, bit| summary | bit), places }
    }

    /// Whether `test` holds for their two uses of any one place.
    pub fn meets(&self, other: &Uses, test: fn(Use, Use) -> bool) -> bool {
        let in_both = |(place, &own): (&u64, &Use)| other.places.get(place).is_some_and(|&theirs| test(own, theirs));
        self.summary & other.summary != 0 && self.places.iter().any(in_both)
    }
}

/// What is known of a step before it is made.
pub struct Opening {
    pub actor: ActorId,
    pub key: u64,
    pub instant: u32,
    pub takes_permit: bool,
}

pub struct Event {
    pub opening: Opening,
    /// The actor's count of points at its end, and what it picked.
    pub until: u64,
    pub picks: Vec<u8>,
    pub uses: Uses,
    pub printed: String,
    /// The events of its instant that must come before it.
    pub past: Bits,
    pub has_ended: bool,
    pub ended_non_daemon: bool,
    /// Whether it changed nothing. A thread that wakes and finds no work makes one, or none, as the timing falls.
    pub is_idle: bool,
}

#[derive(Default)]
pub struct Instant {
    /// How many events came before it.
    pub first: usize,
    pub events: Vec<Event>,
    /// By actor, its latest event; and by object, the latest event that gave it.
    latest: FxHashMap<ActorId, usize>,
    givers: FxHashMap<usize, usize>,
}

impl Instant {
    /// As the host counts them.
    pub fn number(&self) -> u32 {
        self.events[0].opening.instant
    }

    /// The event, and all that must come before it.
    pub fn up_to(&self, event: usize) -> Bits {
        let mut events = self.events[event].past.clone();
        events.add(event);
        events
    }

    /// Whether all that matters so far must come before the actor's next step.
    pub fn is_all_behind(&self, actor: ActorId) -> bool {
        let past = self.latest.get(&actor).map(|&latest| self.up_to(latest)).unwrap_or_default();
        let matters = |event: &Event| !event.is_idle || event.uses.summary != 0;
        self.events.iter().enumerate().all(|(index, event)| past.has(index) || !matters(event))
    }

    pub fn giver(&self, object: usize) -> Option<usize> {
        self.givers.get(&object).copied()
    }
}

#[derive(Default)]
pub struct History {
    pub instants: Vec<Instant>,
}

impl History {
    pub fn now(&self) -> &Instant {
        self.instants.last().expect("a run makes at least one step")
    }

    /// Gives the events of this instant that it races with: it conflicts with them, and nothing else orders them.
    pub fn add(&mut self, opening: Opening, moved: Moved, picks: Vec<u8>) -> Vec<usize> {
        let before = self.instants.last();
        if before.is_none_or(|before| before.number() != opening.instant) {
            let first = before.map_or(0, |before| before.first + before.events.len());
            self.instants.push(Instant { first, ..Instant::default() });
        }
        let now = self.instants.last_mut().expect("there is one by now");
        let (Moved { footprint, until, has_ended, ended_non_daemon }, index) = (moved, now.events.len());

        let mut past = Bits::default();
        let own = now.latest.insert(opening.actor, index);
        let givers = footprint.taken.iter().filter_map(|&object| now.giver(object));
        own.into_iter().chain(givers).for_each(|cause| past.add_all(&now.up_to(cause)));
        now.givers.extend(footprint.given.iter().map(|&object| (object, index)));

        let changes = footprint.changes();
        let (uses, mut races) = (Uses::new(footprint.uses), Vec::new());
        for earlier in (0..index).rev() {
            if !past.has(earlier) && now.events[earlier].uses.meets(&uses, Use::conflicts_with) {
                races.push(earlier);
                past.add_all(&now.up_to(earlier));
            }
        }
        let (is_idle, printed) = (!changes && footprint.printed.is_empty(), footprint.printed);
        now.events.push(Event { opening, until, picks, uses, printed, past, has_ended, ended_non_daemon, is_idle });
        races
    }
}
