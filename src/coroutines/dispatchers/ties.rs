//! Timers that fall due together in a steered run, where no timer is late.
//!
//! On a JVM each is a little late, and passes that on to the timers that its task sets. So one timer is sure to fire
//! after another only if it *trails* it: it was set later at the same instant, or follows on from one that was.
//! Otherwise either can be first, and the schedule picks.

use super::timer_queue::SteeredTask;
use super::timer_queue::TimerQueue;
use super::{DelayedTask, EventLoop};
use crate::coroutines::cancellable::CancellableContinuation;
use crate::coroutines::dispatched::DispatchedContinuation;
use crate::coroutines::known;
use crate::record;
use crate::trace::Nanos;
use crate::vm::footprint::Access;
use crate::vm::{self, Object, Ref, Rt};
use std::collections::VecDeque;

record! {
    pub struct Lineage(vm::known::ANY): Object {
        event_loop: Ref<EventLoop>,
        set_at: Nanos,
        due: Nanos,
        turn: u64,
        /// That of the timer whose task set this one.
        previous: Option<Ref<Lineage>>,
        /// All that it does is give a pool a task, and a pool keeps no order.
        wakes_pool: bool,
    }
}

impl Lineage {
    fn trails(&self, other: &Lineage) -> bool {
        std::iter::successors(Some(self), |lineage| lineage.previous.get())
            .find(|lineage| lineage.set_at.get() <= other.set_at.get())
            .is_some_and(|lineage| lineage.set_at.get() == other.set_at.get() && lineage.turn.get() > other.turn.get())
    }

    pub(super) fn note_run(&'static self) {
        self.event_loop.get().latest_timer.set(Some(self));
    }

    pub(super) fn note_disposal(&self, now: Nanos) {
        if self.due.get() <= now {
            self.event_loop.get().touch(EventLoop::TASKS, Access::Write);
        }
    }
}

fn wakes_pool(rt: Rt, timer: &DelayedTask) -> bool {
    let waiter = rt.cast::<CancellableContinuation>(timer.action.get());
    let through = waiter.and_then(|waiter| rt.cast::<DispatchedContinuation>(waiter.delegate.get()));
    through.is_some_and(|it| matches!(it.dispatcher.get().class(), known::DEFAULT_SCHEDULER | known::IO_SCHEDULER))
}

fn lineage(rt: Rt, timer: &DelayedTask) -> Ref<Lineage> {
    timer.lineage(*rt).expect("each timer of a steered run has one")
}

impl EventLoop {
    /// Gives the timer's place among those of its due time.
    #[cold]
    pub(super) fn note_timer(&'static self, rt: Rt, timer: &DelayedTask, turn: u64) -> u64 {
        let (lineage, wakes_pool) = (rt.create::<Lineage>(), wakes_pool(rt, timer));
        lineage.event_loop.set(self);
        lineage.set_at.set(rt.now());
        lineage.due.set(timer.due.get());
        lineage.turn.set(turn);
        let latest = self.latest_timer.get().filter(|latest| self.is_own(rt) && latest.due.get() == rt.now());
        lineage.previous.set(latest);
        lineage.wakes_pool.set(wakes_pool);
        rt.cast_exact::<SteeredTask>(timer.into()).inspect(|timer| timer.lineage.set(Some(lineage)));
        self.touch_entry(timer.due.get(), EventLoop::TIMERS, if wakes_pool { Access::Commute } else { Access::Write });
        // The order in which such timers were set must leave no mark, or it would have to be searched.
        if wakes_pool { rt.actor_key() >> 2 | 1 << 62 } else { turn }
    }

    /// Another thread that comes at the very instant is in time to get ahead of a timer.
    #[cold]
    pub(super) fn queue_tied_timers(&'static self, rt: Rt) {
        let (timers, now) = (TimerQueue::of(*rt, self), rt.now());
        let is_due = |due: &Nanos| *due < now || *due == now && self.is_own(rt);
        while let Some(due) = timers.first().map(|timer| timer.due.get()).filter(is_due) {
            let (mut for_pools, mut groups) = (Vec::new(), Vec::<VecDeque<Ref<DelayedTask>>>::new());
            while let Some(timer) = timers.first().filter(|timer| timer.due.get() == due) {
                timers.remove(timer);
                match groups.last_mut() {
                    _ if lineage(rt, timer).wakes_pool.get() => for_pools.push(timer),
                    Some(group) if lineage(rt, group[0]).set_at.get() == lineage(rt, timer).set_at.get() => {
                        group.push_back(timer)
                    }
                    _ => groups.push([timer].into()),
                }
            }
            self.queue_tie(rt, for_pools, groups);
        }
    }

    /// Each of `groups` was set at one instant.
    fn queue_tie(&self, rt: Rt, mut for_pools: Vec<Ref<DelayedTask>>, mut groups: Vec<VecDeque<Ref<DelayedTask>>>) {
        loop {
            let must_wait =
                |timer: &DelayedTask| groups.iter().any(|group| lineage(rt, timer).trails(lineage(rt, group[0])));
            for_pools.extract_if(.., |timer| !must_wait(timer)).for_each(|timer| self.push_task(rt, timer.into()));
            let free: Vec<usize> = (0..groups.len()).filter(|&group| !must_wait(groups[group][0])).collect();
            let Some(&picked) = free.get(rt.pick(free.len())) else { return };
            groups[picked].pop_front().inspect(|&timer| self.push_task(rt, timer.into()));
            groups.retain(|group| !group.is_empty());
        }
    }
}
