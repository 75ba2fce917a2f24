//! `LimitedDispatcher`: a queue, and a few workers on another dispatcher that empty it. IO is one.

use super::Dispatcher;
use super::dispatcher::Handover;
use crate::coroutines::dispatched::run_task;
use crate::coroutines::failures::handle_coroutine_exception;
use crate::coroutines::{Deque, context, known, locked};
use crate::record;
use crate::vm::footprint::Doubt;
use crate::vm::{NativeEntry, Object, Outcome, Ref, Rt, Value, Vm};

/// A worker goes to the back of the other dispatcher's queue after this many tasks.
const TASKS_PER_TURN: u32 = 16;
const IO_PARALLELISM: u32 = 64;
/// A search takes a limit this high for none, until a task has to wait.
const AMPLE_PARALLELISM: i32 = 16;

record! {
    pub struct LimitedDispatcher(known::LIMITED_DISPATCHER): Dispatcher {
        pub target: Ref<Dispatcher>,
        pub parallelism: i32,
        workers: i32,
        queue: Ref<Deque>,
    }

    pub struct LimitedWorker(known::LIMITED_WORKER): Object {
        owner: Ref<LimitedDispatcher>,
        pub(super) task: Value,
    }

    /// `Dispatchers.IO`.
    pub struct IoScheduler(known::IO_SCHEDULER): Dispatcher {
        pub(super) limited: Ref<LimitedDispatcher>,
    }
}

impl IoScheduler {
    pub(super) fn set_up(&self, rt: Rt) {
        let unlimited = rt.cast(rt.singleton(known::UNLIMITED_IO_SCHEDULER)).expect("it is an external object");
        self.limited.set(rt.create());
        self.limited.get().set_up(*rt, unlimited, IO_PARALLELISM.max(rt.settings().cores) as i32);
    }
}

impl LimitedDispatcher {
    fn set_up(&self, vm: Vm, target: Ref<Dispatcher>, parallelism: i32) {
        self.target.set(target);
        self.parallelism.set(parallelism);
        self.queue.set(vm.create());
    }

    #[inline]
    fn touch_workers(&self) {
        if self.parallelism.get() < AMPLE_PARALLELISM {
            self.touch_to_write();
        }
    }

    pub(super) fn admit(&'static self, rt: Rt, task: Value, yields: bool) -> Outcome<Option<Handover>> {
        self.touch_workers();
        if self.workers.get() >= self.parallelism.get() {
            if self.parallelism.get() >= AMPLE_PARALLELISM {
                rt.doubt(Doubt::Size);
            }
            self.queue.get().push_back(*rt, task);
            return Ok(None);
        }
        self.workers.add(1);
        let worker = rt.create::<LimitedWorker>();
        worker.owner.set(self);
        worker.task.set(task);
        self.target.get().enqueue(rt, self.into(), worker.into(), yields)
    }
}

impl LimitedWorker {
    async fn run(&'static self, rt: Rt) -> Outcome {
        let (owner, target) = (self.owner.get(), self.owner.get().target.get());
        for done in 1.. {
            if let Err(exception) = run_task(rt, self.task.get()).await {
                handle_coroutine_exception(rt, context::empty(*rt), exception).await?;
            }
            if rt.is_steered() && owner.parallelism.get() < AMPLE_PARALLELISM {
                rt.point_before(Value::NULL).await;
            }
            owner.touch_workers();
            let Some(task) = owner.queue.get().pop_front() else { break };
            self.task.set(task);
            if done >= TASKS_PER_TURN && target.is_dispatch_needed(rt, owner.into()).await?.as_bool() {
                return target.dispatch(rt, owner.into(), self.into(), false).await;
            }
        }
        owner.workers.add(-1);
        Ok(Value::UNIT)
    }
}

pub const NATIVES: &[NativeEntry] = &[
    ("LimitedDispatcher.init", |vm, args| {
        vm.expect::<LimitedDispatcher>(args.get(0))?.set_up(vm, vm.expect(args.get(1))?, args.get(2).as_int());
        Ok(Value::UNIT)
    }),
    ("System.setIoParallelism", |vm, args| {
        let io = vm.lock().the::<IoScheduler>();
        if !io.used.get() {
            io.limited.get().parallelism.set(args.get(1).as_int().max(1));
        }
        Ok(Value::UNIT)
    }),
    ("LimitedDispatcher.Worker.run", locked!(|rt, worker| rt.expect::<LimitedWorker>(worker)?.run(rt).await)),
];
