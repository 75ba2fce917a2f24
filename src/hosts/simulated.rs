//! All threads on one OS thread, in virtual time. Each has its own clock, and the one that is furthest behind runs.

use super::jitter::Jitter;
use super::{Host, Step};
use crate::threads::{Patience, TICK};
use crate::trace::Nanos;
use crate::vm::{Carrier, Halt, Machine, Runnable, Stint};
use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::sync::Arc;

const LONGEST_SLICE: u32 = 10_000;
/// What a step may use, counting each slice as at least `LEAST_SLICE`.
const STEP_TICKS: u32 = 50_000;
const LEAST_SLICE: u32 = 500;

struct Ready {
    clock: Nanos,
    /// First in, first out among equal clocks.
    turn: u64,
    thread: Runnable,
}

impl Ord for Ready {
    fn cmp(&self, other: &Ready) -> Ordering {
        (other.clock, other.turn).cmp(&(self.clock, self.turn))
    }
}

impl PartialOrd for Ready {
    fn partial_cmp(&self, other: &Ready) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ready {
    fn eq(&self, other: &Ready) -> bool {
        self.turn == other.turn
    }
}

impl Eq for Ready {}

pub struct Simulated {
    scheduler: Scheduler,
    carrier: Carrier,
    machine: Arc<Machine>,
}

struct Scheduler {
    ready: BinaryHeap<Ready>,
    /// A thread whose slice a collection interrupted. It goes on first, so collections never change a schedule.
    interrupted: Option<Runnable>,
    turns: u64,
    jitter: Jitter,
}

impl Simulated {
    pub fn new(machine: Arc<Machine>, seed: u64) -> Simulated {
        let scheduler = Scheduler { ready: BinaryHeap::new(), interrupted: None, turns: 0, jitter: Jitter::new(seed) };
        Simulated { scheduler, carrier: Carrier::new(Patience::SpinOnly), machine }
    }
}

impl Host for Simulated {
    fn machine(&self) -> &Machine {
        &self.machine
    }

    fn carrier(&self) -> &Carrier {
        &self.carrier
    }

    fn step(&mut self) -> Step {
        let stint = self.machine.open_stint(&self.carrier).expect("no other OS thread has a stint");
        let mut ticks = 0;
        while ticks < STEP_TICKS && !stint.is_due() {
            match self.scheduler.run_slice(&stint) {
                Some(granted) => ticks += granted.max(LEAST_SLICE),
                None => self.machine.halt(Halt::Standstill),
            }
        }
        if self.machine.halted().is_some() { Step::Ended } else { Step::Ran }
    }
}

impl Scheduler {
    /// Gives the ticks that the slice could use; None where the run is at a standstill.
    fn run_slice(&mut self, stint: &Stint) -> Option<u32> {
        let (thread, ticks) = match self.interrupted.take() {
            Some(thread) => (stint.finish_slice(thread), 0),
            None => {
                let thread = self.pick(stint)?;
                let others =
                    self.ready.peek().map(|next| next.clock).into_iter().chain(stint.threads().next_deadline());
                let ticks = others.min().map_or(LONGEST_SLICE, |next| {
                    let behind = (next.saturating_sub(thread.clock()) / TICK).min(LONGEST_SLICE.into());
                    behind as u32 + self.jitter.lead()
                });
                (stint.run(thread, ticks), ticks)
            }
        };
        match thread {
            Some(thread) if stint.has_unfinished_slice(&thread) => self.interrupted = Some(thread),
            Some(thread) => self.enqueue(thread),
            None => {}
        }
        Some(ticks)
    }

    fn pick(&mut self, stint: &Stint) -> Option<Runnable> {
        if stint.threads().standstill().is_some() {
            return None;
        }
        loop {
            while let Some((mut thread, woken)) = stint.take_woken() {
                let latency = if woken.thread == 0 && woken.time == 0 { 0 } else { self.jitter.latency(woken.latency) };
                thread.advance_clock(woken.time.saturating_add(latency));
                self.enqueue(thread);
            }
            let mut threads = stint.threads();
            match threads.next_deadline() {
                Some(due) if self.ready.peek().is_none_or(|next| due <= next.clock) => threads.wake_sleepers(due),
                _ => return self.ready.pop().map(|next| next.thread),
            }
        }
    }

    fn enqueue(&mut self, thread: Runnable) {
        self.turns += 1;
        self.ready.push(Ready { clock: thread.clock(), turn: self.turns, thread });
    }
}
