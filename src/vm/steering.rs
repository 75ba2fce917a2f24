//! The VM's side of a steered run, in which the host picks every thread switch.
//!
//! Threads switch only at *points*, and where they block. Time stands still until all are blocked. A pool does not
//! pick tasks itself: it offers each as an errand, and the host hands the one that it picks to an idle worker.

use super::calls::Request;
use super::footprint::{self, Doubt};
use super::{Clock, Rt, Value, Vm};
use crate::threads::Parking;
use crate::trace::{CoroutineId, Nanos};
use std::collections::VecDeque;

/// A pool's task, which the pool keeps alive until a worker takes it.
#[derive(Clone, Copy)]
pub struct Errand {
    pub task: Value,
    /// 0 for none.
    pub coroutine: CoroutineId,
    /// How many errands that have such a limit may run at once.
    pub limit: Option<u32>,
}

/// One of `options` was `chosen`.
#[derive(Clone, Copy)]
pub struct Pick {
    pub chosen: u8,
    pub options: u8,
}

impl Pick {
    /// What one digit of a schedule can say.
    pub const MOST_OPTIONS: usize = 36;
}

#[derive(Default)]
pub struct Steering {
    /// The errands that the host has not seen yet.
    pub offered: Vec<Errand>,
    /// For the worker that the host runs next.
    pub assigned: Option<Value>,
    /// Whether the thread that has just parked is a worker which waits for an errand.
    pub stands_by: bool,
    /// What the next picks choose; 0 after those.
    pub planned_picks: VecDeque<u8>,
    pub picks: Vec<Pick>,
    /// The same for the running thread or errand in every schedule.
    pub actor_key: u64,
    /// Whether a thread has read the clock or yielded, as one does that waits for time to pass.
    pub polls_time: bool,
    pub doubt: Option<Doubt>,
    /// The time of the latest event in the trace.
    latest_event: Nanos,
}

impl Vm {
    #[inline(always)]
    pub fn is_steered(self) -> bool {
        !cfg!(target_feature = "atomics") && matches!(self.settings().clock, Clock::Steered)
    }

    /// False where the thread must return to the host first.
    #[inline(never)]
    pub(super) fn passes_point(self) -> bool {
        self.points.set(self.points.get() + 1);
        let stops = self.points.get() >= self.last_point.get() || self.fuel.get() <= 0 || footprint::has_news();
        if stops {
            self.is_at_point.set(true);
            self.interrupt_slice();
        }
        !stops
    }

    pub fn doubt(self, doubt: Doubt) {
        if self.is_steered() {
            self.lock().steering().doubt.get_or_insert(doubt);
        }
    }
}

impl Rt {
    pub(super) fn steering(self) -> std::cell::RefMut<'static, Steering> {
        std::cell::RefMut::map(self.shared(), |shared| &mut shared.steering)
    }

    /// The point before a thread starts on a task that came through a queue. Only for a steered run.
    pub async fn point_before(self, task: Value) {
        self.passes_point();
        // Even where it goes on at once, so that a stop here costs no more ticks than none.
        let _ = self.ask(Request::Pause).await;
        task.object().inspect(|task| task.take_given());
    }

    pub fn offer(self, errand: Errand) {
        errand.task.object().inspect(|task| task.give());
        self.steering().offered.push(errand);
    }

    /// Waits until the host has an errand for this worker, and gives its task.
    pub async fn next_errand(self) -> Value {
        loop {
            let assigned = self.steering().assigned.take();
            if let Some(task) = assigned {
                task.object().inspect(|task| task.take_given());
                return task;
            }
            self.steering().stands_by = true;
            self.doze(Parking::Idle, None).await;
            self.steering().stands_by = false;
        }
    }

    /// One of so many things that chance decides on a JVM.
    pub fn pick(self, options: usize) -> usize {
        if options <= 1 {
            return 0;
        }
        if options > Pick::MOST_OPTIONS {
            self.doubt(Doubt::Size);
        }
        let (mut steering, options) = (self.steering(), options.min(Pick::MOST_OPTIONS) as u8);
        let chosen = steering.planned_picks.pop_front().unwrap_or(0) % options;
        steering.picks.push(Pick { chosen, options });
        chosen.into()
    }

    pub fn actor_key(self) -> u64 {
        self.steering().actor_key
    }

    /// The events of one instant are spread over less than a millisecond, so that a timeline can show their order.
    pub(super) fn steered_event_time(self) -> Nanos {
        const APART: Nanos = 2_000;
        const SPREAD: Nanos = 490_000;
        let (now, mut steering) = (self.now(), self.steering());
        steering.latest_event = (steering.latest_event + APART).clamp(now, now.saturating_add(SPREAD));
        steering.latest_event
    }
}
