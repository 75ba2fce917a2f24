//! An event loop's timers: a binary heap by due time, first in, first out among equals.

use super::EventLoop;
use super::ties::Lineage;
use crate::coroutines::{Deque, known};
use crate::record;
use crate::trace::Nanos;
use crate::vm::{Object, Ref, Value, Vm};

record! {
    pub struct DelayedTask(known::DELAYED_TASK): Object {
        pub(super) due: Nanos,
        turn: u64,
        /// Its place in the heap of `owner`.
        index: u32 as Bits32,
        /// None once it is due or disposed.
        owner: Option<Ref<EventLoop>> as Link,
        /// A `Runnable`; or with `in_place`, a `CancellableContinuation`.
        pub(super) action: Value as Link,
        /// The dispatcher whose continuations it resumes with no dispatch.
        pub(super) in_place: Option<Value> as Link,
    }

    /// What a timer is in a steered run.
    pub(super) struct SteeredTask(known::DELAYED_TASK): DelayedTask {
        pub(super) lineage: Option<Ref<Lineage>>,
    }
}

#[derive(Clone, Copy)]
pub(super) struct TimerQueue {
    vm: Vm,
    owner: Ref<EventLoop>,
    heap: Ref<Deque>,
}

impl TimerQueue {
    #[inline]
    pub fn of(vm: Vm, owner: Ref<EventLoop>) -> TimerQueue {
        TimerQueue { vm, owner, heap: owner.timers.get() }
    }

    fn at(self, index: usize) -> Option<Ref<DelayedTask>> {
        (index < self.heap.len()).then(|| self.vm.cast_exact(self.heap.slot(index).get())).flatten()
    }

    #[inline]
    pub fn first(self) -> Option<Ref<DelayedTask>> {
        self.vm.cast_exact(self.heap.front()?)
    }

    pub fn add(self, task: Ref<DelayedTask>, turn: u64) {
        task.turn.set(turn);
        task.owner.set(Some(self.owner));
        self.heap.push_back(self.vm, task);
        self.settle(task, self.heap.len() - 1);
    }

    pub fn remove(self, task: &DelayedTask) {
        task.owner.set(None);
        let last = self.heap.pop_back().and_then(|last| self.vm.cast::<DelayedTask>(last));
        if let Some(last) = last.filter(|last| !last.is(task)) {
            self.settle(last, task.index.get() as usize);
        }
    }

    /// Puts the task where it belongs, starting from a free place.
    fn settle(self, task: Ref<DelayedTask>, mut free: usize) {
        let order = |task: Ref<DelayedTask>| (task.due.get(), task.turn.get());
        loop {
            let parent =
                free.checked_sub(1).and_then(|index| self.at(index / 2)).filter(|&parent| order(task) < order(parent));
            let child =
                || [1, 2].into_iter().filter_map(|side| self.at(2 * free + side)).min_by_key(|&child| order(child));
            let moved = parent.or_else(|| child().filter(|&child| order(child) < order(task))).unwrap_or(task);
            self.heap.slot(free).set(moved.into());
            let vacated = moved.index.replace(free as u32) as usize;
            if moved.is(task) {
                return;
            }
            free = vacated;
        }
    }
}

impl DelayedTask {
    pub(super) fn lineage(&self, vm: Vm) -> Option<Ref<Lineage>> {
        vm.cast_exact::<SteeredTask>(self.into())?.lineage.get()
    }

    pub(super) fn dispose(&self, vm: Vm) {
        self.lineage(vm).inspect(|lineage| lineage.note_disposal(vm.now()));
        if let Some(owner) = self.owner.get() {
            TimerQueue::of(vm, owner).remove(self);
            owner.wake_if_timerless(vm.lock());
        }
    }
}
