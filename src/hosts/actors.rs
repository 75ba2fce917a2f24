//! Who can go next in a steered run. An *actor* is a thread, or one task of a pool, on whichever worker takes it.

use super::Action;
use crate::trace::ThreadId;
use crate::vm::{Errand, Runnable};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::VecDeque;
use std::hash::BuildHasher;

/// In order of appearance.
pub type ActorId = u64;

pub struct Actor {
    /// The same in every schedule, unlike its id.
    pub key: u64,
    /// How many points it has passed.
    pub points: u64,
    /// None for a task that has not started.
    pub thread: Option<ThreadId>,
    /// With its number among the run's.
    pub errand: Option<(u32, Errand)>,
    errands_offered: u32,
    /// None while it is parked or running.
    pub(super) runnable: Option<Runnable>,
}

impl Actor {
    /// Whether it counts against its pool's limit from its start to its end.
    pub fn needs_permit(&self) -> bool {
        self.errand.is_some_and(|(_, errand)| errand.limit.is_some())
    }
}

#[derive(Default)]
pub struct Actors {
    alive: FxHashMap<ActorId, Actor>,
    appeared: ActorId,
    errands: u32,
    on_thread: FxHashMap<ThreadId, ActorId>,
    /// How many threads have had each name.
    names: FxHashMap<String, u32>,
    /// The one that has just run, and could go on.
    current: Option<ActorId>,
    /// Whether it has had its share, so that it is usual for another to go.
    is_current_tired: bool,
    /// These three are first in, first out: started actors, tasks that need no permit, and tasks that do.
    ready: VecDeque<ActorId>,
    free_tasks: VecDeque<ActorId>,
    limited_tasks: VecDeque<ActorId>,
    permits_taken: u32,
    /// The last came free last.
    idle_workers: Vec<ThreadId>,
}

impl std::ops::Index<ActorId> for Actors {
    type Output = Actor;
    fn index(&self, id: ActorId) -> &Actor {
        &self.alive[&id]
    }
}

impl Actors {
    /// The usual one first.
    pub fn enabled(&self) -> impl Iterator<Item = ActorId> {
        let (mut free, mut limited) = (self.free_tasks.iter().peekable(), self.admitted().peekable());
        let tasks = std::iter::from_fn(move || match (free.peek(), limited.peek()) {
            (Some(one), Some(other)) if one > other => limited.next(),
            _ => free.next().or_else(|| limited.next()),
        });
        let current = |is_tired| self.current.filter(|_| self.is_current_tired == is_tired);
        current(false).into_iter().chain(self.ready.iter().chain(tasks).copied()).chain(current(true))
    }

    fn admitted(&self) -> impl Iterator<Item = &ActorId> {
        self.limited_tasks.iter().take(if self.has_permit() { usize::MAX } else { 0 })
    }

    /// The tasks that only lack a permit.
    pub fn starved(&self) -> impl Iterator<Item = ActorId> {
        self.limited_tasks.iter().copied().take(if self.has_permit() { 0 } else { usize::MAX })
    }

    fn has_permit(&self) -> bool {
        let limit = self.limited_tasks.front().and_then(|&task| self[task].errand?.1.limit);
        limit.is_some_and(|limit| self.permits_taken < limit)
    }

    /// What goes next unless a schedule says otherwise.
    pub fn usual(&self) -> Option<ActorId> {
        self.enabled().next()
    }

    pub fn current(&self) -> Option<ActorId> {
        self.current
    }

    pub(super) fn has_rivals(&self) -> bool {
        !self.ready.is_empty() || !self.free_tasks.is_empty() || !self.limited_tasks.is_empty()
    }

    pub fn idle_workers(&self) -> usize {
        self.idle_workers.len()
    }

    /// How a schedule says that this one goes next.
    pub fn action(&self, id: ActorId, worker: u32) -> Action {
        match (self[id].thread, self[id].errand) {
            (None, Some((number, _))) => Action::Task { number, worker },
            (thread, _) => Action::Thread(thread.unwrap_or_default()),
        }
    }

    pub(super) fn get_mut(&mut self, id: ActorId) -> &mut Actor {
        self.alive.get_mut(&id).expect("the actor has not ended")
    }

    pub(super) fn on_thread(&self, thread: ThreadId) -> Option<ActorId> {
        self.on_thread.get(&thread).copied()
    }

    fn add(&mut self, key: u64, thread: Option<ThreadId>, errand: Option<(u32, Errand)>) -> ActorId {
        self.appeared += 1;
        self.alive.insert(self.appeared, Actor { key, points: 0, thread, errand, errands_offered: 0, runnable: None });
        self.appeared
    }

    pub(super) fn add_thread(&mut self, thread: ThreadId, name: String) -> ActorId {
        let hash = FxBuildHasher.hash_one(&name);
        let namesakes = self.names.entry(name).or_default();
        *namesakes += 1;
        let key = FxBuildHasher.hash_one((hash, *namesakes));
        let id = self.add(key, Some(thread), None);
        self.on_thread.insert(thread, id);
        id
    }

    pub(super) fn add_task(&mut self, errand: Errand, offered_by: ActorId) {
        let parent = self.get_mut(offered_by);
        parent.errands_offered += 1;
        let key = FxBuildHasher.hash_one((parent.key.rotate_left(29), parent.errands_offered));
        self.errands += 1;
        let id = self.add(key, None, Some((self.errands - 1, errand)));
        if errand.limit.is_some() { &mut self.limited_tasks } else { &mut self.free_tasks }.push_back(id);
    }

    pub(super) fn make_ready(&mut self, id: ActorId, runnable: Runnable) {
        self.get_mut(id).runnable = Some(runnable);
        self.ready.push_back(id);
    }

    pub(super) fn tire_current(&mut self) {
        self.is_current_tired = true;
    }

    /// For a task that starts, gives the worker that must take it.
    pub(super) fn switch_to(&mut self, id: ActorId, worker: u32) -> Option<ThreadId> {
        self.is_current_tired = false;
        let before = self.current.replace(id);
        if before == Some(id) {
            return None;
        }
        self.ready.extend(before);
        let (has_started, needs_permit) = (self[id].thread.is_some(), self[id].needs_permit());
        let queue = match (has_started, needs_permit) {
            (true, _) => &mut self.ready,
            (false, true) => &mut self.limited_tasks,
            (false, false) => &mut self.free_tasks,
        };
        queue.iter().position(|&other| other == id).and_then(|place| queue.remove(place));
        if has_started {
            return None;
        }
        self.permits_taken += u32::from(needs_permit);
        let thread = self.idle_workers.remove(self.idle_workers.len() - 1 - worker as usize);
        self.get_mut(id).thread = Some(thread);
        self.on_thread.insert(thread, id);
        Some(thread)
    }

    /// The current one has parked, or with `has_ended`, is gone.
    pub(super) fn leave_current(&mut self, has_ended: bool) {
        let Some(actor) = self.current.take().filter(|_| has_ended).and_then(|id| self.alive.remove(&id)) else {
            return;
        };
        self.permits_taken -= u32::from(actor.needs_permit());
        actor.thread.inspect(|thread| _ = self.on_thread.remove(thread));
    }

    pub(super) fn add_idle_worker(&mut self, thread: ThreadId) {
        if !self.idle_workers.contains(&thread) {
            self.idle_workers.push(thread);
        }
    }
}
