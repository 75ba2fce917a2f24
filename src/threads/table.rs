//! The state of every Kotlin thread. The VM parks and wakes threads here; a host takes the woken ones and runs them.

use super::Cost;
use crate::trace::{Nanos, ThreadId};
use std::collections::{BTreeSet, VecDeque};

/// Why a thread parks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parking {
    /// Stuck in the call of this name.
    Blocked(&'static str),
    /// In `runBlocking`, with nothing to run.
    InRunBlocking,
    /// The thread `main`, while `suspend fun main` is suspended.
    InSuspendMain,
    /// A worker or a looper with no work, or waiting for a timer that it keeps.
    Idle,
    /// An idle worker whose deadline only retires it, and so does not keep the run going.
    Retiring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreadState {
    /// Running, or waiting for the host to run it.
    Runnable,
    Parked {
        why: Parking,
        until: Option<Nanos>,
    },
    Ended,
}

struct Thread {
    state: ThreadState,
    daemon: bool,
    /// An `unpark` that came early, which the next `park` uses up.
    permit: bool,
    /// Its place among sleepers with the same deadline.
    turn: u64,
}

/// A thread that became runnable at `time`, and would start to run after `latency`.
#[derive(Clone, Copy)]
pub struct Woken {
    pub thread: ThreadId,
    pub time: Nanos,
    pub latency: Cost,
}

/// Why no thread will matter again.
pub enum Standstill {
    /// Every thread that is no daemon has ended.
    OnlyDaemons,
    /// Nothing can wake any thread. These, which are no daemons, are idle.
    Idle(Vec<ThreadId>),
    /// Nothing can wake any thread. These wait for something, and some of them are no daemons.
    Stuck(Vec<(ThreadId, Parking)>),
}

#[derive(Default)]
pub struct Threads {
    all: Vec<Thread>,
    woken: VecDeque<Woken>,
    sleepers: BTreeSet<(Nanos, u64, ThreadId)>,
    turns: u64,
    /// Runnable threads, and sleepers that are not `Retiring`.
    busy: usize,
    alive: usize,
    non_daemons: usize,
}

impl ThreadState {
    fn is_busy(self) -> bool {
        match self {
            ThreadState::Runnable => true,
            ThreadState::Parked { why, until } => until.is_some() && why != Parking::Retiring,
            ThreadState::Ended => false,
        }
    }
}

impl Threads {
    pub fn start(&mut self, daemon: bool, time: Nanos) -> ThreadId {
        let thread = self.all.len() as ThreadId;
        self.all.push(Thread { state: ThreadState::Ended, daemon, permit: false, turn: 0 });
        self.alive += 1;
        self.non_daemons += usize::from(!daemon);
        self.wake(Woken { thread, time, latency: Cost::ThreadStartLatency });
        thread
    }

    pub fn end(&mut self, thread: ThreadId) {
        self.change(thread, ThreadState::Ended);
        self.alive -= 1;
        self.non_daemons -= usize::from(!self.all[thread as usize].daemon);
    }

    /// False where an earlier `unpark` lets the thread go on at once.
    pub fn park(&mut self, thread: ThreadId, why: Parking, until: Option<Nanos>) -> bool {
        let parks = !std::mem::take(&mut self.all[thread as usize].permit);
        if parks {
            self.change(thread, ThreadState::Parked { why, until });
        }
        parks
    }

    /// True where the thread was parked.
    pub fn unpark(&mut self, thread: ThreadId, time: Nanos) -> bool {
        let entry = &mut self.all[thread as usize];
        let parked = matches!(entry.state, ThreadState::Parked { .. });
        entry.permit = !parked;
        if parked {
            self.wake(Woken { thread, time, latency: Cost::WakeLatency });
        }
        parked
    }

    /// Wakes the sleepers that are due by `time`; equal deadlines in the order in which they parked.
    pub fn wake_sleepers(&mut self, time: Nanos) {
        while let Some(&(due, _, thread)) = self.sleepers.first().filter(|sleeper| sleeper.0 <= time) {
            self.wake(Woken { thread, time: due, latency: Cost::TimerLatency });
        }
    }

    fn wake(&mut self, woken: Woken) {
        self.change(woken.thread, ThreadState::Runnable);
        self.woken.push_back(woken);
    }

    fn change(&mut self, thread: ThreadId, state: ThreadState) {
        let entry = &mut self.all[thread as usize];
        let old = std::mem::replace(&mut entry.state, state);
        self.busy = self.busy + usize::from(state.is_busy()) - usize::from(old.is_busy());
        if let ThreadState::Parked { until: Some(until), .. } = old {
            self.sleepers.remove(&(until, entry.turn, thread));
        }
        if let ThreadState::Parked { until: Some(until), .. } = state {
            self.turns += 1;
            entry.turn = self.turns;
            self.sleepers.insert((until, entry.turn, thread));
        }
    }

    pub fn take_woken(&mut self) -> Option<Woken> {
        self.woken.pop_front()
    }

    pub fn next_deadline(&self) -> Option<Nanos> {
        self.sleepers.first().map(|sleeper| sleeper.0)
    }

    pub fn state(&self, thread: ThreadId) -> ThreadState {
        self.all[thread as usize].state
    }

    pub fn is_daemon(&self, thread: ThreadId) -> bool {
        self.all[thread as usize].daemon
    }

    pub fn alive(&self) -> usize {
        self.alive
    }

    pub fn non_daemons(&self) -> usize {
        self.non_daemons
    }

    /// Whether any thread runs, or sleeps with work ahead.
    pub fn any_busy(&self) -> bool {
        self.busy > 0
    }

    pub fn standstill(&self) -> Option<Standstill> {
        if self.non_daemons == 0 {
            return Some(Standstill::OnlyDaemons);
        }
        if self.any_busy() {
            return None;
        }
        let (mut idle, mut stuck, mut holds_the_process) = (Vec::new(), Vec::new(), false);
        for (id, thread) in (0..).zip(&self.all) {
            match thread.state {
                ThreadState::Parked { why: Parking::Idle | Parking::Retiring, .. } if !thread.daemon => idle.push(id),
                ThreadState::Parked {
                    why: why @ (Parking::Blocked(_) | Parking::InRunBlocking | Parking::InSuspendMain),
                    ..
                } => {
                    stuck.push((id, why));
                    holds_the_process |= !thread.daemon;
                }
                _ => {}
            }
        }
        Some(if holds_the_process { Standstill::Stuck(stuck) } else { Standstill::Idle(idle) })
    }
}
