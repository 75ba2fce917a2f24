//! Real threads in real time. `main` runs on whichever OS thread calls `step`, and all other Kotlin threads take
//! turns on a few of rayon's, so 64 sleeping threads need no 64 workers.

use super::{Host, Step, ThreadDoorbell};
use crate::threads::{Patience, SpinLock};
use crate::trace::Nanos;
use crate::vm::{Carrier, Halt, Machine, Runnable, Stint};
use std::collections::VecDeque;
use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;

/// How long a thread runs before timers are looked at and other threads have their turn.
const TURN: Nanos = 500_000;
const SLICE: u32 = 10_000;
/// A slice that begins with the runtime lock held. One that does not use the lock gives it up.
const LOCKED_SLICE: u32 = 200;
/// How many of those may pass while another OS thread waits for the lock.
const SLICES_BEFORE_HANDOVER: u32 = 16;

#[derive(Default)]
struct Queues {
    main: Option<Runnable>,
    others: VecDeque<Runnable>,
    /// The one that has waited least comes last; it may still be awake.
    idle_workers: Vec<Waker>,
    workers: usize,
}

struct Pool {
    queues: SpinLock<Queues>,
    most_workers: usize,
    wake_main: Waker,
    machine: Arc<Machine>,
}

pub struct Live {
    carrier: Carrier,
    pool: Arc<Pool>,
}

impl Live {
    /// `wake_main` is woken when `step` has something to do again.
    pub fn new(machine: Arc<Machine>, cores: u32, wake_main: Waker) -> Live {
        let most_workers = rayon::current_num_threads().min(cores.max(1) as usize);
        let pool = Arc::new(Pool { queues: SpinLock::default(), most_workers, wake_main, machine });
        Live { carrier: Carrier::new(Patience::SpinOnly), pool }
    }
}

impl Host for Live {
    fn machine(&self) -> &Machine {
        &self.pool.machine
    }

    fn carrier(&self) -> &Carrier {
        &self.carrier
    }

    fn step(&mut self) -> Step {
        const COLLECTION_POLL: Duration = Duration::from_millis(1);
        let pool = &self.pool;
        if pool.machine.halted().is_some() {
            return Step::Ended;
        }
        let Some(stint) = pool.machine.open_stint(&self.carrier) else { return Step::Parked(Some(COLLECTION_POLL)) };
        let next_timer = pool.fire_timers(&stint, Role::Main);
        let main = pool.queues.lock().main.take();
        let Some(main) = main else {
            return if pool.machine.halted().is_some() { Step::Ended } else { Step::Parked(next_timer) };
        };
        if let Some(main) = pool.run_turn(&stint, main, Role::Main) {
            pool.queues.lock().main = Some(main);
        }
        Step::Ran
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.pool.machine.halt(Halt::Stopped);
        self.pool.wake_everyone();
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Main,
    BusyWorker,
    /// It will look for a thread itself, so that one needs no other worker.
    FreeWorker,
}

impl Pool {
    fn now(&self) -> Nanos {
        self.machine.real_time().unwrap_or_default()
    }

    fn work(self: Arc<Pool>) {
        let (carrier, doorbell) = (Carrier::new(Patience::MaySleep), ThreadDoorbell::default());
        let waker = doorbell.waker();
        while self.machine.halted().is_none() {
            let mut opened = None;
            Patience::MaySleep.wait_until(|| {
                opened = self.machine.open_stint(&carrier);
                opened.is_some()
            });
            let Some(stint) = opened else { continue };
            let next_timer = self.fire_timers(&stint, Role::FreeWorker);
            let mut queues = self.queues.lock();
            if let Some(thread) = queues.others.pop_front() {
                drop(queues);
                if let Some(thread) = self.run_turn(&stint, thread, Role::BusyWorker) {
                    self.queues.lock().others.push_back(thread);
                }
                continue;
            }
            queues.idle_workers.push(waker.clone());
            drop((queues, stint));
            if self.machine.halted().is_none() {
                doorbell.wait(next_timer);
            }
            self.queues.lock().idle_workers.retain(|other| other.data() != waker.data());
        }
        self.wake_everyone();
    }

    /// Gives the time until the next one. Whoever parks a thread comes by here, so each timer has a keeper.
    fn fire_timers(self: &Arc<Pool>, stint: &Stint, role: Role) -> Option<Duration> {
        let mut threads = stint.threads();
        let next_timer = threads.next_deadline().and_then(|_| {
            let now = self.now();
            threads.wake_sleepers(now);
            threads.next_deadline().map(|due| Duration::from_nanos(due - now))
        });
        drop(threads);
        self.publish(stint, role);
        next_timer
    }

    /// Gives the thread back unless it has parked or ended.
    fn run_turn(self: &Arc<Pool>, stint: &Stint, mut thread: Runnable, role: Role) -> Option<Runnable> {
        let (mut turn_end, mut ticks, mut locked_slices) = (None, 0, 0);
        loop {
            let slice = if stint.holds_lock() { LOCKED_SLICE } else { SLICE };
            let next = stint.run(thread, slice);
            if stint.holds_lock() {
                let role = if next.is_none() && role == Role::BusyWorker { Role::FreeWorker } else { role };
                self.publish(stint, role);
                locked_slices += 1;
                let overstayed = locked_slices >= SLICES_BEFORE_HANDOVER && stint.lock_is_wanted();
                if overstayed || !stint.used_lock() {
                    stint.release_lock();
                    locked_slices = 0;
                }
            }
            thread = next?;
            ticks += slice;
            if stint.is_due() {
                return Some(thread);
            }
            if ticks >= SLICE {
                ticks = 0;
                let now = self.now();
                if now >= *turn_end.get_or_insert(now + TURN) {
                    return Some(thread);
                }
            }
        }
    }

    /// Hands the threads that have woken to those who will run them. It gives up the runtime lock before it wakes
    /// another OS thread, which may well take this one's core, and would then spin for a holder that cannot run.
    fn publish(self: &Arc<Pool>, stint: &Stint, role: Role) {
        let mut rings_main = stint.threads().standstill().is_some();
        if rings_main {
            self.machine.halt(Halt::Standstill);
        }
        let mut wanted_workers = 0usize;
        while let Some((thread, woken)) = stint.take_woken() {
            let mut queues = self.queues.lock();
            if woken.thread == 0 {
                queues.main = Some(thread);
                rings_main |= role != Role::Main;
            } else {
                wanted_workers += usize::from(role != Role::FreeWorker || !queues.others.is_empty());
                queues.others.push_back(thread);
            }
        }
        if rings_main || wanted_workers > 0 {
            stint.release_lock();
            (0..wanted_workers.min(self.most_workers)).for_each(|_| self.call_worker());
        }
        if rings_main {
            self.wake_main.wake_by_ref();
        }
    }

    fn call_worker(self: &Arc<Pool>) {
        let mut queues = self.queues.lock();
        if let Some(worker) = queues.idle_workers.pop() {
            drop(queues);
            worker.wake();
        } else if queues.workers < self.most_workers {
            queues.workers += 1;
            drop(queues);
            let pool = self.clone();
            rayon::spawn_fifo(move || pool.work());
        }
    }

    fn wake_everyone(&self) {
        let workers = std::mem::take(&mut self.queues.lock().idle_workers);
        workers.into_iter().for_each(Waker::wake);
        self.wake_main.wake_by_ref();
    }
}
