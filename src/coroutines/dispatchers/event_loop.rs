//! A queue and timers that one thread works through: `BlockingEventLoop`, `DefaultExecutor` and a looper's messages.

use super::ties::Lineage;
use super::timer_queue::TimerQueue;
use super::{DelayedTask, Dispatcher};
use crate::coroutines::{Deque, known, locked};
use crate::record;
use crate::threads::{Cost, Parking};
use crate::trace::Nanos;
use crate::vm::footprint::{self, Access, Parts, part};
use crate::vm::{self, JavaThread, NativeEntry, Outcome, Ref, Reply, Rt, Value, Vm};

record! {
    pub struct EventLoop(known::EVENT_LOOP): Dispatcher {
        /// None for a `DefaultExecutor` that has not been needed yet.
        pub thread: Option<Ref<JavaThread>>,
        pub(super) tasks: Ref<Deque>,
        pub(super) timers: Ref<Deque>,
        timer_turns: u64,
        /// In a steered run, that of the timer that has run last.
        pub(super) latest_timer: Option<Ref<Lineage>>,
        /// The unconfined coroutines that wait for the one that is running on this thread.
        pub unconfined: Ref<Deque>,
        /// How many `runBlocking`s and unconfined runs are using it.
        blocking_uses: i32,
        unconfined_uses: i32,
        /// Whether a `runBlocking` has used it, so that it closes when the last user leaves.
        shared: bool,
        pub(super) closed: bool,
    }
}

#[derive(Clone, Copy)]
pub enum Next {
    Run(Value),
    /// Until the next timer, if there is one.
    Wait(Option<Nanos>),
}

impl EventLoop {
    /// For footprints. Taking a task out touches nothing, since the order of putting them in decides everything.
    pub(super) const TASKS: Parts = part(0);
    pub(super) const TIMERS: Parts = part(1);
    pub(super) const CLOSED: Parts = part(2);

    pub(super) fn set_up(&self, vm: Vm, thread: Option<Ref<JavaThread>>) {
        self.thread.set(thread);
        [&self.tasks, &self.timers, &self.unconfined].into_iter().for_each(|queue| queue.set(vm.create()));
    }

    pub fn default_executor(vm: Vm) -> Ref<EventLoop> {
        vm.cast(vm.singleton(known::DEFAULT_EXECUTOR)).expect("it is an external object")
    }

    /// The loop that takes over from one that is closed.
    #[cold]
    fn successor(rt: Rt) -> Outcome<Ref<EventLoop>> {
        let message = "DefaultExecutor was shut down. This error indicates that Dispatchers.shutdown() was invoked \
                       prior to completion of exiting coroutines, leaving coroutines in incomplete state. Please \
                       refer to Dispatchers.shutdown documentation for more details";
        let open = Some(EventLoop::default_executor(*rt)).filter(|executor| !executor.closed.get());
        open.ok_or_else(|| rt.exception(known::REJECTED_EXECUTION_EXCEPTION, message))
    }

    /// Ends `DefaultExecutor`, which fails if it still has timers.
    pub(super) fn shut_down_default(rt: Rt) -> Outcome<()> {
        let executor = EventLoop::default_executor(*rt);
        executor.close();
        if executor.timers.get().is_empty() { Ok(()) } else { EventLoop::successor(rt).map(drop) }
    }

    /// `ThreadLocalEventLoop.eventLoop`.
    pub fn of_this_thread(rt: Rt) -> Ref<EventLoop> {
        rt.cast(rt.thread().event_loop.get()).unwrap_or_else(|| {
            let event_loop = rt.create_as::<EventLoop>(known::BLOCKING_EVENT_LOOP);
            event_loop.set_up(*rt, Some(rt.thread()));
            rt.thread().event_loop.set(event_loop.into());
            event_loop
        })
    }

    pub fn is_running_unconfined(&self) -> bool {
        self.unconfined_uses.get() > 0
    }

    pub fn enter(&self, unconfined: bool) {
        if unconfined { &self.unconfined_uses } else { &self.blocking_uses }.add(1);
        self.shared.set(self.shared.get() || !unconfined);
    }

    /// The last to leave runs what is queued and gives the timers to `DefaultExecutor`.
    pub fn leave(&'static self, rt: Rt, unconfined: bool) -> Reply {
        if unconfined { &self.unconfined_uses } else { &self.blocking_uses }.add(-1);
        if self.unconfined_uses.get() + self.blocking_uses.get() > 0 || !self.shared.get() {
            return rt.answer(Ok(Value::UNIT));
        }
        rt.thread().event_loop.set(Value::NULL);
        self.close();
        rt.frame(async move {
            while let Some(task) = self.unconfined.get().pop_front().or_else(|| self.tasks.get().pop_front()) {
                rt.call(vm::known::RUN, [task]).await?;
            }
            let timers = TimerQueue::of(*rt, self);
            while let Some(timer) = timers.first() {
                timers.remove(timer);
                self.schedule(rt, timer)?;
            }
            Ok(Value::UNIT)
        })
    }

    pub(super) fn close(&self) {
        self.touch(EventLoop::TASKS | EventLoop::CLOSED, Access::Write);
        self.closed.set(true);
    }

    #[inline(always)]
    pub(super) fn is_closed(&self) -> bool {
        self.touch(EventLoop::CLOSED, Access::Read);
        self.closed.get()
    }

    #[inline(always)]
    pub(super) fn is_own(&self, rt: Rt) -> bool {
        self.thread.get().is_some_and(|thread| thread.is(rt.thread()))
    }

    #[inline(always)]
    pub(super) fn push_task(&self, rt: Rt, task: Value) {
        if footprint::is_recording() {
            self.touch(EventLoop::TASKS, Access::Write);
            task.object().inspect(|task| task.give());
        }
        self.tasks.get().push_back(*rt, task);
    }

    /// Parks until it is woken, or until the next timer.
    pub async fn wait(&self, rt: Rt, why: Parking, until: Option<Nanos>) {
        rt.doze(why, until).await;
        if footprint::is_recording() && until.is_some_and(|until| until <= rt.now()) {
            // The timer may have been disposed of just now.
            self.touch(EventLoop::TASKS, Access::Write);
        }
    }

    /// Timers that are due go ahead of the task.
    #[inline(always)]
    pub(super) fn enqueue(&'static self, rt: Rt, task: Value) -> Outcome<()> {
        let open = if self.is_closed() { EventLoop::successor(rt)? } else { self };
        open.release_due_timers(rt);
        open.push_task(rt, task);
        open.wake(rt)
    }

    pub(super) fn schedule(&'static self, rt: Rt, timer: Ref<DelayedTask>) -> Outcome<()> {
        let open = if self.is_closed() { EventLoop::successor(rt)? } else { self };
        let timers = TimerQueue::of(*rt, open);
        let turn = open.timer_turns.replace(open.timer_turns.get() + 1);
        timers.add(timer, if rt.is_steered() { open.note_timer(rt, timer, turn) } else { turn });
        if timers.first().is_some_and(|first| first.is(timer)) { open.wake(rt) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn wake(&self, rt: Rt) -> Outcome<()> {
        match self.thread.get() {
            Some(thread) if thread.is(rt.thread()) => {}
            Some(thread) => _ = rt.nudge(thread),
            None => return self.start_thread(rt),
        }
        Ok(())
    }

    /// A thread that sleeps until a timer which is gone would keep the run from ending.
    pub(super) fn wake_if_timerless(&self, rt: Rt) {
        if let Some(thread) = self.thread.get().filter(|thread| self.timers.get().is_empty() && !thread.is(rt.thread()))
        {
            rt.nudge(thread);
        }
    }

    #[cold]
    fn start_thread(&self, rt: Rt) -> Outcome<()> {
        let thread = rt.create_as::<JavaThread>(known::DEFAULT_EXECUTOR_THREAD);
        thread.name.set(rt.string_from("kotlinx.coroutines.DefaultExecutor"));
        thread.daemon.set(true);
        thread.event_loop.set(self.into());
        self.thread.set(Some(thread));
        rt.spend(Cost::FirstUse);
        rt.start_thread_for(thread, rt.tracing().then(|| rt.dispatcher_id(self.into())))
    }

    #[inline(always)]
    fn release_due_timers(&'static self, rt: Rt) {
        if !self.timers.get().is_empty() {
            self.queue_due_timers(rt);
        }
    }

    fn queue_due_timers(&'static self, rt: Rt) {
        if rt.is_steered() {
            return self.queue_tied_timers(rt);
        }
        let (timers, now) = (TimerQueue::of(*rt, self), rt.now());
        while let Some(timer) = timers.first().filter(|timer| timer.due.get() <= now) {
            timers.remove(timer);
            self.tasks.get().push_back(*rt, timer);
        }
    }

    /// `processNextEvent`, up to running the task.
    #[inline(always)]
    pub fn next(&'static self, rt: Rt) -> Next {
        if let Some(task) = self.unconfined.get().pop_front() {
            return Next::Run(task);
        }
        self.release_due_timers(rt);
        match self.tasks.get().pop_front() {
            Some(task) => Next::Run(task),
            None => Next::Wait(TimerQueue::of(*rt, self).first().map(|timer| timer.due.get())),
        }
    }

    /// Runs tasks until one throws or the loop is closed.
    pub fn run_looper(&'static self, rt: Rt) -> Reply {
        rt.frame(async move {
            loop {
                match self.next(rt) {
                    Next::Run(task) => {
                        if rt.is_steered() {
                            rt.point_before(task).await;
                        }
                        let is_looper = self.class() == known::MESSAGE_QUEUE;
                        let _calls = rt.calls(move |log| {
                            log.enter(if is_looper { "Handler.dispatchMessage" } else { "processNextEvent" }, &[])
                        });
                        crate::coroutines::dispatched::run_task(rt, task).await?;
                    }
                    Next::Wait(_) if self.is_closed() => return Ok(Value::UNIT),
                    Next::Wait(until) => self.wait(rt, Parking::Idle, until).await,
                }
            }
        })
    }
}

pub const NATIVES: &[NativeEntry] = &[(
    "DefaultExecutorThread.run",
    locked!(|rt| {
        while let Err(exception) = EventLoop::default_executor(*rt).run_looper(rt).await {
            rt.report_uncaught(exception).await;
        }
        Ok(Value::UNIT)
    }),
)];
