//! `CoroutineScheduler`, the pool behind Default and IO.
//!
//! A worker needs one of the CPU permits to take a task of Default's, and gives it back to run a blocking one. It
//! puts what it dispatches into its own queue, the newest task in a slot that runs next. Others steal from the
//! queue at once, and from the slot only when the task has sat there for a while. In a steered run the host picks
//! among all queued tasks instead, which covers whatever stealing could do.

use super::{Dispatcher, EventLoop, LimitedWorker};
use crate::coroutines::dispatched::{DispatchedTask, run_task};
use crate::coroutines::{Deque, known, locked};
use crate::record;
use crate::threads::Parking;
use crate::trace::{Nanos, What};
use crate::vm::footprint::{Access, Parts, part};
use crate::vm::{Errand, JavaThread, NativeEntry, Object, Outcome, Ref, Rt, Value};

const LOCAL_CAPACITY: usize = 127;
const STEALING_DELAY: Nanos = 100_000;
const SHUTDOWN_POLL: Nanos = 1_000_000;
/// For footprints.
const TERMINATED: Parts = part(0);
const DEBUG_IDS: Parts = part(1);

record! {
    /// `Dispatchers.Default`. As the runtime's one singleton with state, it also holds the run's counters.
    pub struct Scheduler(known::DEFAULT_SCHEDULER): Dispatcher {
        cpu_queue: Ref<Deque>,
        blocking_queue: Ref<Deque>,
        workers: Ref<Deque>,
        /// A stack, so that the same few workers do the work.
        parked: Ref<Deque>,
        cpu_permits: i32,
        /// Queued or running.
        blocking_tasks: i32,
        /// In all queues and slots.
        queued_tasks: i32,
        is_terminated: bool,
        /// In a steered run: Default's that are queued or running, and the jobs that a schedule can cancel.
        cpu_tasks: i32,
        pub cancellable: Option<Ref<Deque>>,
        debug_ids: i32,
        /// `runTest`'s function, which is offered each exception that no handler takes.
        pub uncaught_collector: Option<Value>,
        /// By `DispatcherId`.
        pub traced_interceptors: Ref<Deque>,
    }

    pub struct Worker(known::WORK_QUEUE): Object {
        thread: Ref<JavaThread>,
        queue: Ref<Deque>,
        slot: Option<Value>,
        /// When a thief first saw the task that is in the slot; 0 before that.
        slot_seen_at: Nanos,
        has_permit: bool,
        is_blocking: bool,
        is_parked: bool,
    }

    /// Marks a task as one that may block.
    pub struct TaskImpl(known::TASK_IMPL): Object {
        block: Value,
    }
}

fn is_blocking(task: Value) -> bool {
    task.class() == Some(known::TASK_IMPL)
}

/// What is inside a task's wrappers, if it resumes a coroutine.
fn unwrapped(rt: Rt, task: Value) -> Option<Ref<DispatchedTask>> {
    let block = rt.cast_exact::<TaskImpl>(task).map_or(task, |wrapper| wrapper.block.get());
    rt.cast(rt.cast_exact::<LimitedWorker>(block).map_or(block, |worker| worker.task.get()))
}

/// Notes that a task enters this worker's own queue, or overflows from it.
#[inline]
fn trace_filed(rt: Rt, task: Value, local: bool) {
    if rt.tracing() {
        unwrapped(rt, task).inspect(|task| rt.trace_of(task, |coroutine| What::Filed { coroutine, local }));
    }
}

fn core_pool_size(rt: Rt) -> i32 {
    rt.settings().cores.clamp(2, 1024) as i32
}

impl Scheduler {
    pub(super) fn set_up(&self, rt: Rt) {
        let queues = [&self.cpu_queue, &self.blocking_queue, &self.workers, &self.parked, &self.traced_interceptors];
        queues.into_iter().for_each(|queue| queue.set(rt.create()));
        self.cpu_permits.set(core_pool_size(rt));
    }

    pub fn next_debug_id(&self) -> i32 {
        self.touch(DEBUG_IDS, Access::Write);
        self.debug_ids.add(1)
    }

    fn global_queue(&self, task: Value) -> Ref<Deque> {
        if is_blocking(task) { &self.blocking_queue } else { &self.cpu_queue }.get()
    }

    /// `dispatch`. A fair task goes behind the worker's others.
    pub(super) fn submit(&self, rt: Rt, mut task: Value, blocking: bool, fair: bool) -> Outcome<()> {
        self.touch(TERMINATED, Access::Read);
        if self.is_terminated.get() {
            return Err(rt.exception(known::REJECTED_EXECUTION_EXCEPTION, "DefaultDispatcher was terminated"));
        }
        let _calls = rt.calls(move |log| {
            let log = log.trailing().enter("CoroutineScheduler.dispatch", &[]);
            if blocking { log.enter("TaskImpl", &[task]).leave() } else { log }
        });
        if blocking {
            let wrapper = rt.create::<TaskImpl>();
            wrapper.block.set(task);
            task = wrapper.into();
            self.blocking_tasks.add(1);
        }
        self.queued_tasks.add(1);
        if rt.is_steered() {
            return self.offer(rt, task);
        }
        let local = rt.cast::<Worker>(rt.thread().worker.get()).filter(|worker| blocking || !worker.is_blocking.get());
        rt.log(move |log| {
            log.trailing().enter(if local.is_some() { "submitToLocalQueue" } else { "addToGlobalQueue" }, &[])
        });
        local.inspect(|_| trace_filed(rt, task, true));
        if let Some(task) = local.map_or(Some(task), |worker| worker.add(rt, task, fair)) {
            local.inspect(|_| trace_filed(rt, task, false));
            self.global_queue(task).push_back(*rt, task);
        }
        self.signal_work(rt)
    }

    /// Also sees to it that each task which may start finds an idle worker.
    #[cold]
    fn offer(&self, rt: Rt, task: Value) -> Outcome<()> {
        self.global_queue(task).push_back(*rt, task);
        let coroutine = unwrapped(rt, task).map_or(0, |dispatched| dispatched.coroutine());
        rt.offer(Errand { task, coroutine, limit: (!is_blocking(task)).then(|| core_pool_size(rt) as u32) });
        let on_cpus = self.cpu_tasks.add((!is_blocking(task)).into()).min(core_pool_size(rt));
        let wanted = (on_cpus + self.blocking_tasks.get()).max(2);
        (self.workers.get().len() as i32..wanted).try_for_each(|_| self.start_worker(rt))
    }

    fn busy_workers(&self, rt: Rt) -> usize {
        match rt.is_steered() {
            true => (self.cpu_tasks.get() + self.blocking_tasks.get()) as usize,
            false => self.workers.get().len() - self.parked.get().len(),
        }
    }

    /// `Dispatchers.shutdown`: takes no more tasks, and waits until all other workers have run out of them.
    async fn shut_down(&self, rt: Rt) -> Outcome {
        EventLoop::shut_down_default(rt)?;
        self.touch(TERMINATED, Access::Write);
        self.is_terminated.set(true);
        let own = usize::from(rt.cast::<Worker>(rt.thread().worker.get()).is_some());
        while self.busy_workers(rt) > own {
            rt.park(Parking::Idle, Some(rt.now() + SHUTDOWN_POLL)).await;
        }
        Ok(Value::UNIT)
    }

    fn signal_work(&self, rt: Rt) -> Outcome<()> {
        if let Some(worker) = self.parked.get().pop_back().and_then(|worker| rt.cast::<Worker>(worker)) {
            worker.is_parked.set(false);
            rt.unpark(worker.thread.get());
            return Ok(());
        }
        let cpu_workers = (self.workers.get().len() as i32 - self.blocking_tasks.get()).max(0);
        // The first comes with a second, so that there is someone to steal.
        let wanted = if cpu_workers == 0 { 2 } else { i32::from(cpu_workers < core_pool_size(rt)) };
        (0..wanted).try_for_each(|_| self.start_worker(rt))
    }

    #[cold]
    fn start_worker(&self, rt: Rt) -> Outcome<()> {
        let (worker, thread) = (rt.create::<Worker>(), rt.create_as::<JavaThread>(known::WORKER_THREAD));
        self.workers.get().push_back(*rt, worker);
        worker.thread.set(thread);
        worker.queue.set(rt.create());
        thread.name.set(rt.string_from(&format!("DefaultDispatcher-worker-{}", self.workers.get().len())));
        thread.daemon.set(true);
        thread.worker.set(worker.into());
        rt.start_thread_for(thread, rt.tracing().then(|| rt.dispatcher_id(self.into())))
    }

    fn poll_global(&self, rt: Rt) -> Option<Value> {
        let (cpu, blocking) = (self.cpu_queue.get(), self.blocking_queue.get());
        let blocking_first = cpu.is_empty() || !blocking.is_empty() && rt.random().is_multiple_of(2);
        if blocking_first { blocking } else { cpu }.pop_front()
    }
}

impl Worker {
    /// Gives back a task that there is no room for.
    fn add(&self, rt: Rt, task: Value, fair: bool) -> Option<Value> {
        let task = if fair {
            task
        } else {
            self.slot_seen_at.set(0);
            self.slot.replace(Some(task))?
        };
        if self.queue.get().len() == LOCAL_CAPACITY {
            return Some(task);
        }
        self.queue.get().push_back(*rt, task);
        None
    }

    fn release_permit(&self, scheduler: &Scheduler) -> bool {
        let had = self.has_permit.replace(false);
        scheduler.cpu_permits.add(had.into());
        had
    }

    /// A task, or else the time at which one may be stolen.
    fn find_task(&self, rt: Rt, scheduler: &Scheduler) -> Result<Value, Option<Nanos>> {
        if scheduler.queued_tasks.get() == 0 {
            return Err(None);
        }
        if !self.has_permit.get() && scheduler.cpu_permits.get() > 0 {
            scheduler.cpu_permits.add(-1);
            self.has_permit.set(true);
        }
        let own = if self.has_permit.get() {
            // Now and then the global queues go first, lest local work starve them.
            let any_global = !scheduler.cpu_queue.get().is_empty() || !scheduler.blocking_queue.get().is_empty();
            let global_first = any_global && rt.random().is_multiple_of(2 * core_pool_size(rt) as u64);
            let local = (!global_first).then(|| self.slot.take().or_else(|| self.queue.get().pop_front()));
            local.flatten().or_else(|| scheduler.poll_global(rt))
        } else {
            let from_slot = self.slot.get().filter(|&task| is_blocking(task)).and_then(|_| self.slot.take());
            from_slot
                .or_else(|| self.queue.get().remove_first(is_blocking))
                .or_else(|| scheduler.blocking_queue.get().pop_front())
        };
        own.map_or_else(|| self.steal(rt, scheduler), Ok)
    }

    fn steal(&self, rt: Rt, scheduler: &Scheduler) -> Result<Value, Option<Nanos>> {
        let (workers, mut retry_at) = (scheduler.workers.get(), None);
        let may_take = |task| self.has_permit.get() || is_blocking(task);
        let first = rt.random() as u32 as usize % workers.len();
        for index in (first..workers.len()).chain(0..first) {
            let Some(victim) = rt.cast::<Worker>(workers.slot(index).get()).filter(|victim| !victim.is(self)) else {
                continue;
            };
            if let Some(task) = victim.queue.get().remove_first(may_take) {
                return Ok(task);
            }
            let Some(task) = victim.slot.get().filter(|&task| may_take(task)) else { continue };
            let now = rt.now();
            if victim.slot_seen_at.get() == 0 {
                victim.slot_seen_at.set(now);
            }
            let stale_at = victim.slot_seen_at.get() + STEALING_DELAY;
            if now >= stale_at {
                victim.slot.set(None);
                return Ok(task);
            }
            retry_at = Some(retry_at.unwrap_or(stale_at).min(stale_at));
        }
        Err(retry_at)
    }

    async fn run(&'static self, rt: Rt) -> Outcome {
        let scheduler = rt.the::<Scheduler>();
        loop {
            let found = if rt.is_steered() {
                let task = rt.next_errand().await;
                scheduler.global_queue(task).remove_first(|queued| queued == task).ok_or(None)
            } else {
                self.find_task(rt, scheduler)
            };
            let mut task = match found {
                Ok(task) => task,
                Err(retry_at) => {
                    self.rest(rt, scheduler, retry_at).await;
                    continue;
                }
            };
            let _calls = rt.calls(move |log| {
                let log = log.enter("CoroutineScheduler.Worker.executeTask", &[]);
                if is_blocking(task) { log.run(task) } else { log }
            });
            scheduler.queued_tasks.add(-1);
            if let Some(wrapper) = is_blocking(task).then(|| rt.cast::<TaskImpl>(task)).flatten() {
                task = wrapper.block.get();
                self.is_blocking.set(true);
                if self.release_permit(scheduler) && scheduler.queued_tasks.get() > 0 {
                    scheduler.signal_work(rt)?;
                }
            }
            if let Err(exception) = run_task(rt, task).await {
                rt.report_uncaught(exception).await;
            }
            if self.is_blocking.replace(false) {
                scheduler.blocking_tasks.add(-1);
            } else if rt.is_steered() {
                scheduler.cpu_tasks.add(-1);
            }
        }
    }

    async fn rest(&'static self, rt: Rt, scheduler: &Scheduler, until: Option<Nanos>) {
        self.release_permit(scheduler);
        rt.take_interrupt();
        if until.is_none() {
            self.is_parked.set(true);
            scheduler.parked.get().push_back(*rt, self);
        }
        rt.park(Parking::Idle, until).await;
        while self.is_parked.get() {
            rt.park(Parking::Idle, None).await;
        }
    }
}

pub const NATIVES: &[NativeEntry] = &[
    ("CoroutineScheduler.Worker.run", locked!(|rt| rt.expect::<Worker>(rt.thread().worker.get())?.run(rt).await)),
    ("Dispatchers.shutdown", locked!(|rt| rt.the::<Scheduler>().shut_down(rt).await)),
    ("corePoolSize", |vm, _| Ok(core_pool_size(vm.lock()).into())),
];
