//! What one step of a thread shares with other threads. A search of schedules reorders two steps only where their
//! footprints conflict, so whatever is left out here goes unexplored.
//!
//! Code that was linked for a search reports its own variables and elements. A native reports each piece of state
//! that another thread can change or observe. Outside a search, a report is one branch.

use super::heap::Horizon;
use super::{Object, Ref, Value};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::cell::Cell;
use std::hash::BuildHasher;
use std::ptr::NonNull;

/// A set of an object's parts, one bit each. Fields and elements count up from the lowest bit, and wrap around.
pub type Parts = u64;
pub const WHOLE: Parts = Parts::MAX;

/// One of the parts that a record names for itself.
pub const fn part(number: u32) -> Parts {
    1 << (63 - number)
}

#[derive(Clone, Copy)]
pub enum Access {
    Read,
    Write,
    /// A change whose order among its like makes no difference, such as counting down to more than zero.
    Commute,
    /// Makes the next `Commute` of this part do something else, as counting down to one does.
    Rouse,
}

/// How a step used the parts of one thing, by `Access`.
#[derive(Clone, Copy, Default)]
pub struct Use([Parts; 4]);

impl Use {
    pub fn conflicts_with(self, other: Use) -> bool {
        let against = |Use([read, written, commuted, _]): Use, Use([other_read, other_written, ..]): Use| {
            (read | written | commuted) & other_written | commuted & other_read
        };
        against(self, other) | against(other, self) != 0
    }

    /// Whether a step that is still to come may do something else after this one.
    pub fn affects(self, later: Use) -> bool {
        self.conflicts_with(later) || self.0[Access::Rouse as usize] & later.0[Access::Commute as usize] != 0
    }
}

/// Why a search cannot vouch for having seen everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    RandomNumbers,
    /// A thread was busy for long, while another ran or slept.
    LongWork,
    /// More threads, timers or steps at once than are searched.
    Size,
    /// A run gave what the search had not foreseen.
    Unforeseen,
}

#[derive(Default)]
pub struct Footprint {
    /// By place: the same thing has the same one in every run that has made the same steps so far.
    pub uses: FxHashMap<u64, Use>,
    /// Addresses. A step that takes an object cannot come before the latest one that gave it.
    pub given: FxHashSet<usize>,
    pub taken: FxHashSet<usize>,
    pub printed: String,
    /// What natives have looked into, each with a hash of how it was.
    inspected: FxHashMap<usize, (Ref<Object>, u64)>,
    /// Objects that the step has made itself are nobody else's yet.
    pub horizon: Horizon,
    is_muted: bool,
    /// Whether there is anything new since `take_news`.
    has_news: bool,
}

thread_local! {
    static CURRENT: Cell<Option<NonNull<Footprint>>> = const { Cell::new(None) };
}

impl Footprint {
    pub fn starting_at(horizon: Horizon) -> Footprint {
        Footprint { horizon, ..Footprint::default() }
    }

    /// Takes down what `work` reports. No collection may run meanwhile.
    pub fn record<T>(&mut self, work: impl FnOnce() -> T) -> T {
        /// Takes the pointer back even if `work` panics.
        struct Loan;
        impl Drop for Loan {
            fn drop(&mut self) {
                CURRENT.set(None);
            }
        }
        CURRENT.set(Some(self.into()));
        let loan = Loan;
        let result = work();
        drop(loan);
        for (object, before) in std::mem::take(&mut self.inspected).into_values() {
            let access = if content_hash(object) == before { Access::Read } else { Access::Write };
            self.add(self.horizon.place(object), WHOLE, access);
        }
        result
    }

    /// Apart from the output.
    pub fn changes(&self) -> bool {
        let changes = |used: &Use| used.0[Access::Write as usize] | used.0[Access::Commute as usize] != 0;
        self.uses.values().any(changes) || !self.given.is_empty()
    }

    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    fn add(&mut self, place: u64, parts: Parts, access: Access) {
        self.uses.entry(place).or_default().0[access as usize] |= parts;
        self.has_news = true;
    }
}

fn content_hash(object: &Object) -> u64 {
    object.words().iter().fold(0, |hash, word| FxBuildHasher.hash_one((hash, word.get())))
}

#[inline(always)]
fn current() -> Option<NonNull<Footprint>> {
    // The build with threads only makes live runs.
    if cfg!(target_feature = "atomics") { None } else { CURRENT.get() }
}

#[inline(always)]
fn report(to: impl FnOnce(&mut Footprint)) {
    #[cold]
    #[inline(never)]
    fn deliver(footprint: &mut Footprint, to: impl FnOnce(&mut Footprint)) {
        if !footprint.is_muted {
            to(footprint);
        }
    }
    if let Some(mut footprint) = current() {
        // SAFETY: `record` has lent it for this long, and no report makes another.
        deliver(unsafe { footprint.as_mut() }, to);
    }
}

#[inline(always)]
pub fn is_recording() -> bool {
    current().is_some()
}

pub(super) fn has_news() -> bool {
    // SAFETY: as in `report`.
    current().is_some_and(|footprint| unsafe { footprint.as_ref() }.has_news)
}

/// Gives the setting before. It lasts until the step ends, at most.
pub(super) fn mute(is_muted: bool) -> bool {
    // SAFETY: as in `report`.
    current().is_some_and(|mut footprint| std::mem::replace(&mut unsafe { footprint.as_mut() }.is_muted, is_muted))
}

/// For state that lies in no object.
#[derive(Clone, Copy, Hash)]
pub enum Elsewhere {
    Global(u32),
    Initializer(u32),
    /// The monitor of a value that is no object.
    Monitor(Value),
    /// The set of all threads, and of shutdown hooks.
    Threads,
}

#[inline(always)]
pub fn touch_elsewhere(state: Elsewhere, access: Access) {
    report(move |footprint| footprint.add(FxBuildHasher.hash_one(state) | 1 << 63, WHOLE, access));
}

#[inline(always)]
pub(super) fn print(text: &str) {
    report(|footprint| {
        footprint.printed.push_str(text);
        footprint.has_news = true;
    });
}

impl Object {
    #[inline(always)]
    pub fn touch(&self, parts: Parts, access: Access) {
        self.touch_entry(0, parts, access);
    }

    /// For an object that keeps separate state under each of many keys.
    #[inline(always)]
    pub fn touch_entry(&self, key: u64, parts: Parts, access: Access) {
        if is_recording() {
            self.report_touch(key, parts, access);
        }
    }

    #[cold]
    #[inline(never)]
    fn report_touch(&self, key: u64, parts: Parts, access: Access) {
        report(|footprint| {
            if !footprint.horizon.is_beyond(self) {
                footprint.add(footprint.horizon.place(self) ^ FxBuildHasher.hash_one(key) << 32, parts, access);
            }
        });
    }

    #[inline(always)]
    pub fn touch_to_read(&self) {
        self.touch(WHOLE, Access::Read);
    }

    #[inline(always)]
    pub fn touch_to_write(&self) {
        self.touch(WHOLE, Access::Write);
    }

    /// Comes before an access that may or may not change its words.
    #[inline(always)]
    pub fn inspect(&'static self) {
        if is_recording() {
            self.report_inspection();
        }
    }

    #[cold]
    #[inline(never)]
    fn report_inspection(&'static self) {
        report(|footprint| {
            if !footprint.horizon.is_beyond(self) {
                footprint.inspected.entry(self.address()).or_insert_with(|| (self, content_hash(self)));
                footprint.has_news = true;
            }
        });
    }

    /// Hands it to a thread that cannot go on without it.
    #[inline(always)]
    pub fn give(&self) {
        report(|footprint| {
            footprint.given.insert(self.address());
            footprint.has_news = true;
        });
    }

    #[inline(always)]
    pub fn take_given(&self) {
        report(|footprint| _ = footprint.taken.insert(self.address()));
    }
}
