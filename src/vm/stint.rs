//! The seam between the VM and its hosts: a host opens a stint on an OS thread, takes threads that have woken, and
//! runs them in slices.

use super::driver::Pause;
use super::fiber::{Fiber, Vm};
use super::heap::{Allocator, Horizon};
use super::machine::Shared;
use super::{Halt, Machine, Outcome, Output, Rt, Steering};
use crate::threads::{Patience, Standstill, TICK, Threads, Woken};
use crate::trace::{LONGEST_NAME, Nanos, PackedTrace, Slip, ThreadId, What, shorten};
use std::cell::{Cell, RefMut};
use std::ptr::NonNull;
use std::sync::atomic::Ordering::SeqCst;

const COLLECTING: u32 = u32::MAX;

/// What an OS thread needs in order to run the Kotlin threads of one machine.
pub struct Carrier {
    pub(super) allocator: Allocator,
    patience: Patience,
    /// The runtime lock is kept between uses, so a thread that is busy with coroutines pays for it once.
    pub(super) holds_lock: Cell<bool>,
    pub(super) used_lock: Cell<bool>,
}

impl Carrier {
    pub fn new(patience: Patience) -> Carrier {
        Carrier { allocator: Allocator::default(), patience, holds_lock: false.into(), used_lock: false.into() }
    }

    pub(super) fn acquire(&self, machine: &Machine) {
        if !self.holds_lock.replace(true) {
            machine.lock.acquire(self.patience);
        }
    }
}

/// The right to run a Kotlin thread. There is one for each runnable thread.
pub struct Runnable(NonNull<Fiber>);

// SAFETY: it is the only way to the fiber while the thread is runnable.
unsafe impl Send for Runnable {}

impl Runnable {
    fn vm(&self) -> Vm {
        // SAFETY: a fiber is freed only when it ends, which consumes its `Runnable`.
        Vm(unsafe { self.0.as_ref() })
    }

    pub fn thread(&self) -> ThreadId {
        self.vm().id
    }

    /// The thread's virtual time.
    pub fn clock(&self) -> Nanos {
        self.vm().virtual_time()
    }

    pub fn advance_clock(&mut self, to: Nanos) {
        self.vm().advance_clock(to);
    }

    pub fn is_pool_worker(&self) -> bool {
        !self.vm().thread().worker.get().is_null()
    }
}

/// What a slice of a steered run came to.
pub struct Stretch {
    /// None once it has parked or ended.
    pub thread: Option<Runnable>,
    pub points: u64,
    pub ticks: u64,
    pub is_at_point: bool,
}

/// A stretch of time in which an OS thread may touch the machine. Garbage is collected only between stints.
pub struct Stint<'a> {
    machine: &'a Machine,
    carrier: &'a Carrier,
}

impl Machine {
    /// None while a collection waits for other stints to close, or is running. The last to ask does the collecting.
    pub fn open_stint<'a>(&'a self, carrier: &'a Carrier) -> Option<Stint<'a>> {
        if self.heap.wants_collection() {
            self.stints.compare_exchange(0, COLLECTING, SeqCst, SeqCst).ok()?;
            if self.heap.wants_collection() {
                // SAFETY: no stint is open, and none can open.
                unsafe { self.collect() };
            }
            self.stints.store(0, SeqCst);
        }
        self.stints.fetch_update(SeqCst, SeqCst, |open| (open != COLLECTING).then(|| open + 1)).ok()?;
        carrier.allocator.catch_up(&self.heap);
        Some(Stint { machine: self, carrier })
    }
}

impl Stint<'_> {
    fn shared(&self) -> RefMut<'_, Shared> {
        self.carrier.acquire(self.machine);
        self.machine.shared.borrow_mut()
    }

    /// Whether the stint should close, for a collection or because the run is over.
    pub fn is_due(&self) -> bool {
        self.machine.heap.wants_collection() || self.machine.halted().is_some()
    }

    /// Starts a thread that no snippet code has asked for. The first is `main`.
    pub fn start_thread<F: Future<Output = Outcome> + 'static>(
        &self,
        name: &str,
        daemon: bool,
        body: impl FnOnce(Rt) -> F,
    ) -> ThreadId {
        let id = self.shared().fibers.len() as ThreadId;
        let fiber = Fiber::new(self.machine, id, 0);
        let vm = Vm::of(&fiber);
        vm.attach(self.carrier);
        self.shared().fibers.push(Some(fiber));
        vm.lock().become_thread(name, daemon);
        vm.begin(body(vm.lock()));
        id
    }

    /// Takes the runtime lock, as does everything below but `run`.
    pub fn threads(&self) -> RefMut<'_, Threads> {
        RefMut::map(self.shared(), |shared| &mut shared.threads)
    }

    pub fn take_woken(&self) -> Option<(Runnable, Woken)> {
        let mut shared = self.shared();
        let woken = shared.threads.take_woken()?;
        let fiber = shared.fibers[woken.thread as usize].as_deref()?;
        Some((Runnable(fiber.into()), woken))
    }

    /// Runs the thread for about `ticks`, and gives it back unless it has parked or ended. The slice is cut short
    /// when the thread wakes another, or takes the runtime lock.
    pub fn run(&self, thread: Runnable, ticks: u32) -> Option<Runnable> {
        thread.vm().grant(ticks);
        self.finish_slice(thread)
    }

    /// `run` for a steered thread, which also stops after so many points, and at any that follows news for a footprint.
    pub fn run_steered(&self, thread: Runnable, ticks: u32, points: u64) -> Stretch {
        let vm = thread.vm();
        vm.points.set(0);
        vm.last_point.set(points);
        vm.grant(ticks);
        let start = vm.virtual_time();
        let pause = self.drive(vm);
        let (points, ticks, is_at_point) = (vm.points.get(), (vm.virtual_time() - start) / TICK, vm.is_at_point.take());
        Stretch { thread: self.after(pause, thread), points, ticks, is_at_point }
    }

    pub fn steering(&self) -> RefMut<'_, Steering> {
        RefMut::map(self.shared(), |shared| &mut shared.steering)
    }

    /// Moves a steered run's clock.
    pub fn set_time(&self, time: Nanos) {
        self.machine.instant.store(time, SeqCst);
        self.threads().wake_sleepers(time);
    }

    pub fn horizon(&self) -> Horizon {
        Horizon::of(&self.machine.heap, &self.carrier.allocator)
    }

    pub fn events_recorded(&self) -> usize {
        self.shared().recorder.events()
    }

    /// Whether the last slice was interrupted for a collection, with ticks to spare.
    pub fn has_unfinished_slice(&self, thread: &Runnable) -> bool {
        thread.vm().has_ticks_left()
    }

    pub fn finish_slice(&self, thread: Runnable) -> Option<Runnable> {
        self.after(self.drive(thread.vm()), thread)
    }

    #[inline(always)]
    fn drive(&self, vm: Vm) -> Pause {
        vm.attach(self.carrier);
        self.carrier.used_lock.set(false);
        let pause = vm.drive();
        vm.count_stack();
        pause
    }

    #[inline(always)]
    fn after(&self, pause: Pause, thread: Runnable) -> Option<Runnable> {
        match pause {
            Pause::Preempted => return Some(thread),
            Pause::Parked => {}
            Pause::Ended => {
                thread.vm().lock().end_thread();
                self.shared().fibers[thread.thread() as usize] = None;
            }
        }
        None
    }

    pub fn holds_lock(&self) -> bool {
        self.carrier.holds_lock.get()
    }

    /// Whether the last slice needed the runtime lock.
    pub fn used_lock(&self) -> bool {
        self.carrier.used_lock.get()
    }

    pub fn lock_is_wanted(&self) -> bool {
        self.machine.lock.is_wanted()
    }

    pub fn release_lock(&self) {
        if self.carrier.holds_lock.replace(false) {
            self.machine.lock.hand_over();
        }
    }

    pub fn take_output(&self) -> Output {
        std::mem::take(&mut self.shared().output)
    }

    /// Once the machine has halted.
    pub fn trace_end(&self) {
        if !self.machine.tracing.load(SeqCst) {
            return;
        }
        let (stands_still, standstill) = (self.machine.halted() == Some(Halt::Standstill), self.threads().standstill());
        let only_daemons = matches!(standstill, Some(Standstill::OnlyDaemons) | None);
        if stands_still && !only_daemons {
            let is_deadlock = matches!(standstill, Some(Standstill::Stuck(_)));
            self.shared().recorder.record_last(What::Slip(Slip::Stalled { is_deadlock }));
        }
        let cut_off = stands_still && only_daemons && !self.main_crashed();
        self.shared().recorder.record_last(What::Slip(Slip::RunEnded { cut_off }));
    }

    pub fn events(&self) -> usize {
        self.shared().recorder.events()
    }

    pub fn take_trace(&self) -> PackedTrace {
        self.shared().recorder.take()
    }

    pub fn thread_name(&self, thread: ThreadId) -> String {
        self.shared().fibers[thread as usize]
            .as_ref()
            .map(|fiber| shorten(&Vm::of(fiber).thread().name(), LONGEST_NAME))
            .unwrap_or_default()
    }

    pub fn coroutines_alive(&self) -> usize {
        self.shared().coroutines_alive
    }

    pub fn main_crashed(&self) -> bool {
        self.shared().main_crashed
    }
}

impl Drop for Stint<'_> {
    fn drop(&mut self) {
        self.release_lock();
        self.machine.stints.fetch_sub(1, SeqCst);
    }
}
