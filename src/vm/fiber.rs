//! A Kotlin thread as a value, and `Vm`, the handle through which its code reaches everything.

use super::calls::{ReplyCell, Request};
use super::classes::LoadedClass;
use super::dispatch::{CallCache, Entry, Row};
use super::heap::Marker;
use super::races::Openings;
use super::stack::{Arena, Stack};
use super::{Carrier, Clock, Halt, JavaThread, Limit, Machine, Outcome, Ref, Settings, Value};
use crate::bytecode::{ClassId, Program, Selector};
use crate::threads::{Cost, TICK};
use crate::trace::{Nanos, ThreadId};
use std::cell::{Cell, RefCell, UnsafeCell};
use std::sync::atomic::Ordering::Relaxed;

pub struct Fiber {
    pub(super) machine: &'static Machine,
    /// These three are the image's, and a few loads nearer.
    pub(super) classes: &'static [LoadedClass],
    pub(super) functions: &'static [Entry],
    rows: &'static [Row],
    /// Valid while a slice runs.
    carrier: Cell<*const Carrier>,
    pub(super) id: ThreadId,
    pub(super) thread: Cell<Option<Ref<JavaThread>>>,
    /// Ticks until the driver returns. The virtual time in ticks is `empty_at - fuel`.
    pub(super) fuel: Cell<i32>,
    empty_at: Cell<u64>,
    /// When the slice ends. It is later than `empty_at` where a collection interrupts it.
    slice_end: Cell<u64>,
    pub(super) stack: UnsafeCell<Stack>,
    pub(super) arena: UnsafeCell<Arena>,
    /// The size of those two, as the heap has been told it.
    pub(super) counted_bytes: Cell<usize>,
    /// What the top native wants the driver to do.
    pub(super) request: Cell<Request>,
    /// The result of the top native's last request.
    pub(super) reply: ReplyCell,
    pub(super) text_buffer: RefCell<Vec<u16>>,
    pub(super) openings: Openings,
    /// How many of the calls that the trace details it is inside.
    pub call_depth: Cell<u32>,
    /// In a steered run: the points that it has passed in this slice, and the one at which it stops.
    pub(super) points: Cell<u64>,
    pub(super) last_point: Cell<u64>,
    pub(super) is_at_point: Cell<bool>,
    pub(super) call_cache: CallCache,
}

#[derive(Clone, Copy)]
pub struct Vm(pub(super) &'static Fiber);

impl std::ops::Deref for Vm {
    type Target = Fiber;
    #[inline(always)]
    fn deref(&self) -> &Fiber {
        self.0
    }
}

impl Fiber {
    pub(super) fn new(machine: &Machine, id: ThreadId, time: Nanos) -> Box<Fiber> {
        // SAFETY: the machine owns its fibers and stays in its `Arc`.
        let machine: &'static Machine = unsafe { &*std::ptr::from_ref(machine) };
        Box::new(Fiber {
            machine,
            classes: &machine.image.classes,
            functions: &machine.image.dispatch.functions,
            rows: &machine.image.dispatch.rows,
            carrier: Cell::new(std::ptr::null()),
            id,
            thread: Cell::new(None),
            fuel: Cell::new(0),
            empty_at: Cell::new(time / TICK),
            slice_end: Cell::new(0),
            stack: UnsafeCell::default(),
            arena: UnsafeCell::default(),
            counted_bytes: Cell::new(0),
            request: Cell::new(Request::None),
            reply: ReplyCell::default(),
            text_buffer: RefCell::default(),
            openings: Openings::default(),
            call_depth: Cell::new(0),
            points: Cell::new(0),
            last_point: Cell::new(0),
            is_at_point: Cell::new(false),
            call_cache: CallCache::default(),
        })
    }

    pub(super) fn mark_roots(&mut self, marker: &mut Marker) {
        self.openings.close();
        marker.mark(self.thread.get().into());
        marker.mark(self.reply.get().unwrap_or_else(Value::from));
        self.stack.get_mut().mark_roots(marker);
    }
}

impl Vm {
    pub(super) fn of(fiber: &Fiber) -> Vm {
        // SAFETY: a `Vm` is held only by the fiber's own frames and by whoever runs it, and the fiber is boxed.
        Vm(unsafe { &*std::ptr::from_ref(fiber) })
    }

    pub(super) fn attach(self, carrier: &Carrier) {
        self.0.carrier.set(carrier);
    }

    #[inline(always)]
    pub(super) fn carrier(self) -> &'static Carrier {
        // SAFETY: a fiber's code runs only inside a stint, which attached its carrier.
        unsafe { &*self.0.carrier.get() }
    }

    #[inline(always)]
    pub(super) fn loaded(self, class: ClassId) -> &'static LoadedClass {
        debug_assert!((class.0 as usize) < self.classes.len());
        // SAFETY: every class id comes from the program, or from a header or a tag that was given one.
        unsafe { self.0.classes.get_unchecked(class.0 as usize) }
    }

    #[inline(always)]
    pub(super) fn row(self, selector: Selector) -> &'static Row {
        // SAFETY: every selector is the program's.
        unsafe { self.0.rows.get_unchecked(selector.0 as usize) }
    }

    pub fn program(self) -> &'static Program {
        &self.0.machine.image.program
    }

    #[inline]
    pub fn settings(self) -> &'static Settings {
        &self.0.machine.settings
    }

    /// `Thread.currentThread()`.
    #[inline]
    pub fn thread(self) -> Ref<JavaThread> {
        self.0.thread.get().expect("a fiber has its thread before it runs")
    }

    #[inline]
    pub fn thread_id(self) -> ThreadId {
        self.id
    }

    fn ticks(self) -> u64 {
        self.empty_at.get().wrapping_add_signed(-i64::from(self.fuel.get()))
    }

    #[inline]
    pub(super) fn virtual_time(self) -> Nanos {
        // Wasm has no cheap test for overflow.
        self.ticks().min(Nanos::MAX / TICK) * TICK
    }

    pub(super) fn advance_clock(self, to: Nanos) {
        self.empty_at.set(self.ticks().max(to.div_ceil(TICK)));
        self.fuel.set(0);
    }

    /// The time since the run began.
    #[inline]
    pub fn now(self) -> Nanos {
        match self.machine.real_time() {
            Some(time) => time,
            None if self.is_steered() => self.machine.instant.load(Relaxed),
            None => self.virtual_time(),
        }
    }

    /// The time since 1970 as a snippet reads it. In virtual time each reading takes a while, so that a loop that
    /// polls the clock ends soon.
    pub fn read_clock(self) -> Nanos {
        self.spend(Cost::ReadClock);
        self.machine.origin.saturating_add(self.now())
    }

    /// Lets virtual time pass; real time passes by itself.
    #[inline(always)]
    pub fn spend(self, cost: Cost) {
        match self.settings().clock {
            Clock::Virtual => self.burn((cost.nanos() / TICK) as usize),
            Clock::Steered if matches!(cost, Cost::ReadClock | Cost::Yield) => self.poll_time(cost),
            Clock::Steered | Clock::Real { .. } => {}
        }
    }

    #[cold]
    fn poll_time(self, cost: Cost) {
        self.lock().steering().polls_time = true;
        self.burn((cost.nanos() / TICK) as usize);
    }

    /// Accounts for work: one tick is about ten nanoseconds of it.
    #[inline]
    pub fn burn(self, ticks: usize) {
        self.fuel.set(self.fuel.get().saturating_sub(ticks.min(i32::MAX as usize) as i32));
    }

    /// Spends so many ticks if no other thread of a simulated run can get its turn within them.
    #[inline(always)]
    pub fn spend_unbroken(self, ticks: i32) -> bool {
        let is_unbroken = self.fuel.get() >= ticks && !self.is_steered();
        if is_unbroken {
            self.fuel.set(self.fuel.get() - ticks);
        }
        is_unbroken
    }

    /// `burn`, before or during work that cannot pause. It ends the run if there is too much of that.
    #[inline]
    pub fn toil(self, ticks: usize) -> Outcome<()> {
        self.burn(ticks);
        if self.fuel.get() < -Limit::OPERATION_TICKS { Err(self.halt(Halt::Limit(Limit::Operation))) } else { Ok(()) }
    }

    /// Between slices, counts what the stack has grown by towards the memory limit.
    #[inline(always)]
    pub(super) fn count_stack(self) {
        // SAFETY: both borrows are used at once, and no frame runs.
        let bytes = unsafe { self.stack().bytes() + (*self.arena.get()).bytes };
        if bytes > self.counted_bytes.get() {
            self.machine.heap.count_outside(bytes - self.counted_bytes.replace(bytes));
        }
    }

    /// For a call that only a traced program makes, which must keep the time of an untraced one.
    pub fn refund_tick(self) {
        self.fuel.set(self.fuel.get() + 1);
    }

    fn set_fuel(self, fuel: i32) {
        self.empty_at.set(self.ticks() + fuel as u64);
        self.fuel.set(fuel);
    }

    pub(super) fn grant(self, ticks: u32) {
        self.slice_end.set(self.ticks() + u64::from(ticks));
    }

    pub(super) fn has_ticks_left(self) -> bool {
        self.ticks() < self.slice_end.get()
    }

    pub(super) fn refuel(self) {
        let mut fuel = self.slice_end.get().saturating_sub(self.ticks());
        if let interval @ 1.. = self.machine.collection_interval.load(Relaxed) {
            self.machine.heap.request_collection();
            fuel = fuel.min(interval.into());
        }
        self.set_fuel(fuel as i32);
    }

    /// Returns to the host at the next check, without changing when the slice ends.
    pub(super) fn interrupt_slice(self) {
        self.set_fuel(0);
    }

    /// Ends the slice within so many ticks.
    #[inline]
    pub fn shorten_slice(self, ticks: i32) {
        self.slice_end.set(self.slice_end.get().min(self.ticks() + ticks as u64));
        if self.fuel.get() > ticks {
            self.set_fuel(ticks);
        }
    }
}
