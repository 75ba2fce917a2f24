//! Finds data races on the snippet's variables, in programs that were linked for tracing.
//!
//! Whatever makes one thread's access happen before another's begins with a *release* by the first thread: it takes
//! the runtime lock (to dispatch, complete, send, start, unlock or end), or writes an atomic, a guard or a volatile.
//! So an access stays *open* until its thread's next release, and a conflicting access by another thread meanwhile is
//! certainly a race. Accesses that are unordered but lie apart in this run go unreported.
//!
//! A steered run also records the accesses themselves, in which `trace::races` finds lost updates.

use super::{Field, Rt, Value, Vm};
use crate::trace::{Slip, TextId, ThreadId, What};
use std::cell::{Cell, RefCell};

/// How many accesses of one variable may take the runtime lock before it is left alone.
const MOST_OPENINGS: u32 = 100_000;
/// Until a variable has had this many, an access at another place is a new opening, so that its line is exact.
const EXACT_OPENINGS: u32 = 1_000;
/// How many accesses of one variable are recorded, and how many takings of locks.
const MOST_RECORDED: u32 = 200;

/// An access that is about to be made.
#[derive(Clone, Copy)]
pub(super) struct Use {
    /// Null for a global.
    pub object: Value,
    /// Tells the instruction from others.
    pub site: usize,
    pub held: Value,
    pub written: Option<Value>,
}

/// A thread's side.
pub(super) struct Openings {
    /// Whether it has released since `epoch` began. Other threads read it.
    released: Field<bool>,
    /// Changes only under the runtime lock.
    epoch: Cell<u64>,
    /// By variable, for reading and for writing: the object, epoch and site of its latest opening.
    latest: RefCell<Vec<[Latest; 2]>>,
    /// A bit for each of the first variables that is `Latest::Retired`, where no access is recorded either.
    ignored: Cell<u64>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Latest {
    #[default]
    None,
    Opened(Value, u64, Option<usize>),
    /// The variable needs no more watching.
    Retired,
}

impl Default for Openings {
    fn default() -> Openings {
        Openings { released: Field::new(false), epoch: Cell::new(0), latest: RefCell::default(), ignored: Cell::new(0) }
    }
}

impl Openings {
    #[inline(always)]
    pub fn ignores(&self, variable: u16) -> bool {
        self.ignored.get().unbounded_shr(variable.into()) & 1 != 0
    }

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
    recorded: u32,
    /// The objects of the recorded accesses. They are kept alive, so that none is taken for another.
    pub cells: Vec<Value>,
    sites: Vec<usize>,
}

/// From 0, in order of first appearance.
fn number<T: PartialEq>(known: &mut Vec<T>, item: T) -> u32 {
    known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    }) as u32
}

impl Rt {
    /// The name that the snippet has for the lock that it is taking.
    pub fn traced_lock_name(self) -> Option<TextId> {
        let name = self.lock_name().filter(|name| !name.is_empty())?;
        let latest = self.recorder().lock_name.filter(|&(latest, _)| std::ptr::eq(latest, name));
        let id = latest.map_or_else(|| self.text_id(name), |(_, id)| id);
        self.recorder().lock_name = Some((name, id));
        Some(id)
    }

    /// A steered run shows each lock that the snippet takes, so that a thread can be stopped between two.
    #[cold]
    pub fn record_taking(self) {
        if self.lock_name().is_some() && self.recorder().takings < MOST_RECORDED {
            self.recorder().takings += 1;
            self.trace(|| What::Locked { name: self.traced_lock_name() });
        }
    }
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
            let growth = Use { object: collection, site: 0, held: Value::NULL, written: Some(Value::NULL) };
            self.watch(self.collections(), growth);
        }
    }

    #[inline(always)]
    pub(super) fn watch_variable(self, variable: usize, is_volatile: bool, coming: Use) {
        if self.is_steered() && self.tracing() {
            self.record_access(variable, coming);
        }
        if !is_volatile {
            self.watch(variable, coming);
        } else if coming.written.is_some() {
            self.release();
        }
    }

    /// Takes the runtime lock for the trace's sake, which is no release.
    fn lock_to_watch(self) -> Rt {
        let had_released = self.0.openings.released.get();
        let rt = self.lock();
        self.0.openings.released.set(had_released);
        rt.shared().watched.resize_with(self.collections() + 1, Watched::default);
        rt
    }

    #[cold]
    fn record_access(self, variable: usize, Use { object, site, held, written }: Use) {
        let rt = self.lock_to_watch();
        let mut shared = rt.shared();
        let Watched { recorded, cells, sites, .. } = &mut shared.watched[variable];
        if *recorded == MOST_RECORDED {
            return;
        }
        *recorded += 1;
        let (cell, site) = (number(cells, object), number(sites, site));
        drop(shared);
        rt.trace(|| What::Accessed {
            variable: rt.text_id(&self.program().variables[variable]),
            cell: variable as u32 * MOST_RECORDED + cell,
            site,
            writes: written.is_some(),
            value: rt.text_id(&rt.sketch(written.unwrap_or(held))),
        });
    }

    #[inline(never)]
    fn watch(self, variable: usize, coming: Use) {
        let (own, writes) = (&self.0.openings, coming.written.is_some());
        let latest = own.latest.borrow().get(variable).map_or(Latest::None, |latest| latest[usize::from(writes)]);
        let is_open = !own.released.get()
            && matches!(latest, Latest::Opened(object, epoch, site)
                if (object, epoch) == (coming.object, own.epoch.get()) && site.is_none_or(|site| site == coming.site));
        if latest != Latest::Retired && !is_open {
            let latest = self.open_access(variable, coming);
            if latest == Latest::Retired && !self.is_steered() {
                own.ignored.set(own.ignored.get() | 1u64.unbounded_shl(variable as u32));
            }
            let mut all = own.latest.borrow_mut();
            all.resize(self.collections() + 1, Default::default());
            all[variable][usize::from(writes)] = latest;
        }
    }

    #[cold]
    fn open_access(self, variable: usize, Use { object, site, held, written }: Use) -> Latest {
        let (own, writes, rt) = (&self.0.openings, written.is_some(), self.lock_to_watch());
        own.epoch.set(own.epoch.get() + u64::from(own.released.replace(false)));
        let access = Access { thread: self.id, epoch: own.epoch.get(), object, writes, line: self.line() };

        let mut guard = rt.shared();
        let shared = &mut *guard;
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
        // A write is named before a read, because it is the source of what the variable holds.
        let rival = |wrote| {
            watched.accesses.iter().rfind(|it| it.thread != self.id && it.object == object && it.writes == wrote)
        };
        let Some(&other) = rival(true).or_else(|| rival(false).filter(|_| writes)) else {
            watched.accesses.push(access);
            return Latest::Opened(object, access.epoch, (watched.openings < EXACT_OPENINGS).then_some(site));
        };
        watched.openings = MOST_OPENINGS;
        drop(guard);
        let Access { thread: other, line: other_line, writes: other_wrote, .. } = other;
        let race = match self.program().variables.get(variable) {
            Some(name) => {
                let [value, other_value] = [written.unwrap_or(held), held].map(|value| rt.text_id(&rt.sketch(value)));
                Slip::Raced { variable: rt.text_id(name), writes, value, other, other_line, other_wrote, other_value }
            }
            None => Slip::RacedToAdd { other, other_line },
        };
        rt.record(access.line, What::Slip(race));
        Latest::Retired
    }
}
