//! Finds data races on the snippet's variables, in programs that were linked for tracing.
//!
//! Whatever makes one thread's access happen before another's begins with a *release* by the first thread: it takes
//! the runtime lock (to dispatch, complete, send, start, unlock or end), or writes an atomic, a guard or a volatile.
//! So an access stays *open* until its thread's next release, and a conflicting access by another thread meanwhile is
//! certainly a race. Accesses that are unordered but lie apart in this run go unreported.

use super::{Field, Value, Vm};
use crate::trace::{Slip, ThreadId, What};
use std::cell::{Cell, RefCell};

/// How many accesses of one variable may take the runtime lock before it is left alone.
const MOST_OPENINGS: u32 = 100_000;

/// A thread's side.
pub(super) struct Openings {
    /// Whether it has released since `epoch` began. Other threads read it.
    released: Field<bool>,
    /// Changes only under the runtime lock.
    epoch: Cell<u64>,
    /// By variable, for reading and for writing: the object and epoch of its latest opening.
    latest: RefCell<Vec<[Latest; 2]>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Latest {
    #[default]
    None,
    Opened(Value, u64),
    /// The variable needs no more watching.
    Retired,
}

impl Default for Openings {
    fn default() -> Openings {
        Openings { released: Field::new(false), epoch: Cell::new(0), latest: RefCell::default() }
    }
}

impl Openings {
    /// A collection calls this too, since it may give an object's address to another.
    #[inline(always)]
    pub fn close(&self) {
        self.released.set(true);
    }
}

#[derive(Clone, Copy)]
struct Access {
    thread: ThreadId,
    epoch: u64,
    object: Value,
    writes: bool,
    line: u32,
}

/// A variable's side: each thread's latest read and write that may still be open.
#[derive(Default)]
pub(super) struct Watched {
    accesses: Vec<Access>,
    openings: u32,
}

impl Vm {
    /// Comes before each write that can publish this thread's earlier work, other than under the runtime lock.
    #[inline(always)]
    pub fn release(self) {
        self.0.openings.close();
    }

    /// The sizes of all lists and hash tables are watched as one more variable, after the program's own.
    fn collections(self) -> usize {
        self.program().variables.len()
    }

    /// Comes before a collection that is not made for sharing grows.
    #[inline(always)]
    pub fn watch_growth(self, collection: Value) {
        if self.tracing() {
            self.watch(collection, self.collections(), true);
        }
    }

    /// Comes before an access of the variable in `object`.
    #[inline(never)]
    pub(super) fn watch(self, object: Value, variable: usize, writes: bool) {
        let own = &self.0.openings;
        let latest = own.latest.borrow().get(variable).map_or(Latest::None, |latest| latest[usize::from(writes)]);
        let is_open = !own.released.get() && latest == Latest::Opened(object, own.epoch.get());
        if latest != Latest::Retired && !is_open {
            let latest = self.open_access(object, variable, writes);
            let mut all = own.latest.borrow_mut();
            all.resize(self.collections() + 1, Default::default());
            all[variable][usize::from(writes)] = latest;
        }
    }

    #[cold]
    fn open_access(self, object: Value, variable: usize, writes: bool) -> Latest {
        let own = &self.0.openings;
        let had_released = own.released.get();
        let rt = self.lock();
        own.released.set(false);
        own.epoch.set(own.epoch.get() + u64::from(had_released));
        let access = Access { thread: self.id, epoch: own.epoch.get(), object, writes, line: self.line() };

        let mut guard = rt.shared();
        let shared = &mut *guard;
        shared.watched.resize_with(self.collections() + 1, Watched::default);
        let watched = &mut shared.watched[variable];
        if watched.openings >= MOST_OPENINGS || !self.tracing() {
            return Latest::Retired;
        }
        watched.openings += 1;
        watched.accesses.retain(|earlier| {
            let theirs = shared.fibers[earlier.thread as usize].as_ref().map(|fiber| &fiber.openings);
            (earlier.thread, earlier.writes) != (access.thread, writes)
                && theirs.is_some_and(|theirs| !theirs.released.get() && theirs.epoch.get() == earlier.epoch)
        });
        let conflicts = |it: &&Access| it.thread != access.thread && it.object == object && (it.writes || writes);
        let Some(&other) = watched.accesses.iter().rfind(conflicts) else {
            watched.accesses.push(access);
            return Latest::Opened(object, access.epoch);
        };
        watched.openings = MOST_OPENINGS;
        drop(guard);
        let Access { thread: other, line: other_line, writes: other_wrote, .. } = other;
        let race = match self.program().variables.get(variable) {
            Some(name) => Slip::Raced { variable: rt.text_id(name), writes, other, other_line, other_wrote },
            None => Slip::RacedToAdd { other, other_line },
        };
        rt.record(access.line, What::Slip(race));
        Latest::Retired
    }
}
