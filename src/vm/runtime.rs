//! What needs the runtime lock: starting, parking and waking threads, output, and the trace.
//!
//! The lock is held from `Vm::lock` to the native's end or its next `await`, so all that it does in between is one
//! indivisible step. A frame made by `Rt::frame` holds it again after each `await`.

use super::calls::Request;
use super::fiber::Fiber;
use super::footprint::{self, Access, Elsewhere, Parts, part, touch_elsewhere};
use super::machine::Shared;
use super::{Clock, Halt, Limit, Object, Outcome, Ref, Reply, Thrown, Value, Vm, known};
use crate::record;
use crate::threads::{Cost, Parking, ThreadState};
use crate::trace::{
    CoroutineId, DispatcherId, Event, Fact, LONGEST_NAME, Nanos, Recorder, Stream, TextId, Topic, What, shorten,
};
use std::cell::RefMut;
use std::sync::atomic::Ordering::Relaxed;

/// How soon a host gets its turn after a thread has taken the lock or woken another.
const TICKS_TO_HOST: i32 = 128;

record! {
    /// `java.lang.Thread`.
    pub struct JavaThread(known::THREAD): Object {
        pub name: Value,
        pub daemon: bool,
        pub interrupted: bool,
        /// One more than its `ThreadId`; 0 until it starts.
        started_as: u32,
        /// While it is inside a dispatcher's `dispatch`: one more than the id of that dispatcher, which owns any
        /// thread that is started meanwhile.
        pub dispatching_to: u32,
        /// The thread's own state in the layers below: its event loop, scheduler worker, looper and thread locals.
        pub event_loop: Value,
        pub worker: Value,
        pub looper: Value,
        pub locals: Value,
        /// For the trace: the two terms and the sum of the context that it made last.
        pub latest_sum: Value,
        /// The threads that wait for its end.
        first_joiner: Option<Ref<Joiner>>,
    }

    struct Joiner(known::ANY): Object {
        thread: Ref<JavaThread>,
        next: Option<Ref<Joiner>>,
    }
}

impl JavaThread {
    /// For footprints: its name, whether it has started or ended, its interrupt flag, and whether it is parked.
    pub const NAME: Parts = part(0);
    pub const LIFE: Parts = part(1);
    pub const INTERRUPT: Parts = part(2);
    pub const SLEEP: Parts = part(3);

    pub fn name(&self) -> String {
        String::from_utf16_lossy(self.name.load().text().unwrap_or_default())
    }

    /// None until it starts.
    pub fn id(&self) -> Option<crate::trace::ThreadId> {
        self.started_as.get().checked_sub(1)
    }
}

/// A `Vm` that holds the runtime lock.
#[derive(Clone, Copy)]
pub struct Rt(Vm);

impl std::ops::Deref for Rt {
    type Target = Vm;
    #[inline(always)]
    fn deref(&self) -> &Vm {
        &self.0
    }
}

impl Vm {
    #[inline(always)]
    pub fn lock(self) -> Rt {
        let carrier = self.carrier();
        carrier.used_lock.set(true);
        self.release();
        if !carrier.holds_lock.get() {
            self.acquire_lock();
        }
        Rt(self)
    }

    #[cold]
    fn acquire_lock(self) {
        self.carrier().acquire(self.machine);
        if self.machine.real_time_passes() {
            self.shorten_slice(TICKS_TO_HOST);
        }
    }

    #[inline(always)]
    pub fn tracing(self) -> bool {
        self.machine.tracing.load(Relaxed)
    }

    /// Whether the trace takes more details of this topic.
    #[inline(always)]
    pub fn details(self, topic: Topic) -> bool {
        self.machine.detailing[topic as usize].load(Relaxed)
    }

    /// Whether kotlinx.coroutines is in debug mode.
    #[inline(always)]
    pub fn is_debugging(self) -> bool {
        self.machine.debugging.load(Relaxed)
    }

    /// Lone surrogates print as `?`, as on the JVM.
    pub fn print(self, stream: Stream, units: &[u16]) -> Outcome {
        let text: String = char::decode_utf16(units.iter().copied()).map(|unit| unit.unwrap_or('?')).collect();
        self.lock().write(stream, &text)
    }
}

impl Rt {
    #[inline(always)]
    pub(super) fn shared(self) -> RefMut<'static, Shared> {
        debug_assert!(self.carrier().holds_lock.get(), "a frame that keeps an Rt is made by Rt::frame");
        self.0.0.machine.shared.borrow_mut()
    }

    /// Like `Vm::frame`, for a future that needs the lock.
    #[inline(always)]
    pub fn frame<F: Future<Output = Outcome> + 'static>(self, future: F) -> Reply {
        self.ask(Request::Frame(self.place(future, true)))
    }

    fn write(self, stream: Stream, text: &str) -> Outcome {
        let mut shared = self.shared();
        let room = if self.machine.halted().is_some() { 0 } else { Limit::OUTPUT_BYTES - shared.output_bytes };
        let kept = &text[..text.floor_char_boundary(room)];
        shared.output_bytes += kept.len();
        match shared.output.last_mut() {
            Some((last, earlier)) if *last == stream => earlier.push_str(kept),
            _ => shared.output.push((stream, kept.to_owned())),
        }
        drop(shared);
        if stream == Stream::Stdout {
            footprint::print(kept);
        }
        self.trace(|| What::Output { stream, text: self.whole_text_id(kept), coroutine: self.running_coroutine() });
        self.spend(Cost::Print);
        if kept.len() < text.len() { Err(self.halt(Halt::Limit(Limit::Output))) } else { Ok(Value::UNIT) }
    }

    /// Starts a thread that calls its own `run`.
    pub fn start_thread(self, thread: Ref<JavaThread>) -> Outcome<()> {
        self.start_thread_for(thread, self.thread().dispatching_to.get().checked_sub(1))
    }

    /// `owner` is the dispatcher that it works for.
    pub fn start_thread_for(self, thread: Ref<JavaThread>, owner: Option<DispatcherId>) -> Outcome<()> {
        if self.shared().threads.alive() >= Limit::THREADS {
            return Err(self.halt(Halt::Limit(Limit::Threads)));
        }
        self.register(thread, owner);
        let fiber = Fiber::new(self.machine, thread.started_as.get() - 1, self.virtual_time());
        let vm = Vm::of(&fiber);
        vm.0.thread.set(Some(thread));
        thread.give();
        vm.begin(async move {
            thread.take_given();
            if let Err(exception) = vm.call(known::RUN, [thread.into()]).await {
                Rt(vm).report_uncaught(exception).await;
            }
            Ok(Value::UNIT)
        });
        self.shared().fibers.push(Some(fiber));
        self.shorten_slice(TICKS_TO_HOST);
        self.spend(Cost::StartThread);
        Ok(())
    }

    /// For a fiber that the host has made.
    pub(super) fn become_thread(self, name: &str, daemon: bool) {
        let thread = self.create::<JavaThread>();
        thread.name.set(self.string_from(name));
        thread.daemon.set(daemon);
        self.0.0.thread.set(Some(thread));
        self.register(thread, None);
    }

    fn register(self, thread: Ref<JavaThread>, owner: Option<DispatcherId>) {
        let daemon = thread.daemon.get();
        let id = self.shared().threads.start(daemon, self.virtual_time());
        thread.started_as.set(id + 1);
        thread.touch(JavaThread::LIFE, Access::Write);
        touch_elsewhere(Elsewhere::Threads, Access::Commute);
        self.trace(|| What::ThreadStarted { thread: id, name: self.text_id(&thread.name()), daemon, owner });
    }

    /// Gives the exception to the current thread's uncaught exception handler, whose own failure is ignored.
    pub async fn report_uncaught(self, exception: Thrown) {
        let _ = self.call(known::DISPATCH_UNCAUGHT, [self.thread().into(), exception.into()]).await;
    }

    pub(super) fn end_thread(self) {
        if !self.thread().daemon.get() && self.shared().threads.non_daemons() == 1 {
            self.start_shutdown_hooks();
        }
        self.trace(|| What::ThreadEnded);
        self.shared().threads.end(self.id);
        self.thread().touch(JavaThread::LIFE, Access::Write);
        touch_elsewhere(Elsewhere::Threads, Access::Commute);
        let joiners = std::iter::successors(self.thread().first_joiner.take(), |joiner| joiner.next.get());
        joiners.for_each(|joiner| self.unpark(joiner.thread.get()));
    }

    pub fn shutdown_hooks(self) -> RefMut<'static, Vec<Ref<JavaThread>>> {
        RefMut::map(self.shared(), |shared| &mut shared.shutdown_hooks)
    }

    /// Gives those that it has started. The run waits for them, daemons or not.
    pub fn start_shutdown_hooks(self) -> Vec<Value> {
        let mut hooks = std::mem::take(&mut *self.shutdown_hooks());
        hooks.retain(|hook| hook.id().is_none());
        hooks.iter().for_each(|hook| hook.daemon.set(false));
        hooks.into_iter().filter(|hook| self.start_thread(hook).is_ok()).map(Value::from).collect()
    }

    /// Has the current thread unparked when `thread` ends.
    pub fn unpark_at_end_of(self, thread: Ref<JavaThread>) {
        let joiner = self.create::<Joiner>();
        joiner.thread.set(self.thread());
        joiner.next.set(thread.first_joiner.replace(Some(joiner)));
    }

    /// None once it has ended.
    pub fn main_thread(self) -> Option<Ref<JavaThread>> {
        self.shared().fibers[0].as_ref()?.thread.get()
    }

    /// None until it starts.
    pub fn thread_state(self, thread: &JavaThread) -> Option<ThreadState> {
        thread.touch(JavaThread::LIFE, Access::Read);
        thread.id().map(|id| self.shared().threads.state(id))
    }

    /// In order of starting.
    pub fn live_threads(self) -> Vec<Value> {
        touch_elsewhere(Elsewhere::Threads, Access::Read);
        self.shared().fibers.iter().flatten().map(|fiber| fiber.thread.get().into()).collect()
    }

    /// `LockSupport.park`, until a time on `Vm::now`'s clock. It may return early, so callers loop on their condition.
    pub async fn park(self, why: Parking, until: Option<Nanos>) {
        self.thread().touch(JavaThread::SLEEP, Access::Write);
        self.doze(why, until).await;
        self.thread().touch(JavaThread::SLEEP, Access::Write);
        self.thread().take_given();
    }

    /// `park` for a thread whose work comes through a queue, so that it cannot matter when or how often it wakes.
    pub async fn doze(self, why: Parking, until: Option<Nanos>) {
        if !self.shared().threads.park(self.id, why, until) {
            return;
        }
        self.trace(|| match why {
            Parking::Blocked(call) => What::Blocked { call: self.text_id(call), until },
            _ => What::Idle { in_run_blocking: why == Parking::InRunBlocking },
        });
        // Parking has no result.
        let _ = self.ask(Request::Park).await;
        self.lock().trace(|| What::Unparked);
    }

    pub fn unpark(self, thread: &JavaThread) {
        thread.touch(JavaThread::SLEEP, Access::Write);
        if self.nudge(thread) {
            thread.give();
        }
    }

    /// `unpark` for a thread that dozes. True where it was parked.
    pub fn nudge(self, thread: &JavaThread) -> bool {
        let was_parked = thread.id().is_some_and(|id| self.shared().threads.unpark(id, self.virtual_time()));
        if was_parked {
            self.shorten_slice(TICKS_TO_HOST);
            self.spend(Cost::Unpark);
        }
        was_parked
    }

    pub fn interrupt(self, thread: &JavaThread) {
        thread.touch(JavaThread::INTERRUPT, Access::Write);
        thread.interrupted.store(true);
        self.unpark(thread);
    }

    /// `Thread.interrupted()`: reads and clears the current thread's flag.
    #[inline(always)]
    pub fn take_interrupt(self) -> bool {
        let was_set = self.thread().interrupted.replace(false);
        self.thread().touch(JavaThread::INTERRUPT, if was_set { Access::Write } else { Access::Read });
        was_set
    }

    /// The same for the same source and seed, wherever objects happen to lie.
    pub fn identity_hash(self, value: Value) -> i32 {
        let known = self.shared().identity_hashes.get(&value).copied();
        known.unwrap_or_else(|| {
            // At least seven hexadecimal digits, as nearly all of the JVM's have.
            let hash = (self.random() >> 33) as i32 | 1 << 24;
            self.shared().identity_hashes.insert(value, hash);
            hash
        })
    }

    /// The next number of the run's seeded stream (SplitMix64).
    pub fn random(self) -> u64 {
        crate::threads::split_mix(&mut self.shared().random_state)
    }

    /// The exit status becomes that of an uncaught exception in `main`.
    pub fn mark_crashed(self) {
        self.shared().main_crashed = true;
    }

    /// The library reads its debug property once, for its first coroutine; a later change has no effect.
    pub fn set_debugging(self, is_on: bool) {
        if self.shared().coroutines_created == 0 {
            self.machine.debugging.store(is_on, Relaxed);
        }
    }

    /// Counts a new coroutine and gives its number.
    #[inline]
    pub fn coroutine_began(self) -> CoroutineId {
        let mut shared = self.shared();
        shared.coroutines_alive += 1;
        shared.coroutines_created = shared.coroutines_created.wrapping_add(1).max(1);
        shared.coroutines_created
    }

    #[inline]
    pub fn coroutine_ended(self) {
        let mut shared = self.shared();
        shared.coroutines_alive = shared.coroutines_alive.saturating_sub(1);
    }

    /// Records an event at the current snippet line. With tracing off, this is one branch.
    #[inline(always)]
    pub fn trace(self, what: impl FnOnce() -> What) {
        if self.tracing() {
            self.record(self.line(), what());
        }
    }

    /// For callers that have checked `tracing`.
    #[inline(never)]
    pub fn record(self, line: u32, what: What) {
        self.record_in_place(line, what);
    }

    /// For the commonest events: with the kind known, little is left of the code.
    #[inline(always)]
    pub fn record_in_place(self, line: u32, what: What) {
        let time = match self.settings().clock {
            Clock::Virtual => self.virtual_time(),
            Clock::Steered => self.steered_event_time(),
            Clock::Real { .. } => self.now(),
        };
        if !self.shared().recorder.record(Event { time, thread: self.id, line, what }) {
            self.stop_tracing();
        }
    }

    #[cold]
    fn stop_tracing(self) {
        [&self.machine.tracing].into_iter().chain(&self.machine.detailing).for_each(|flag| flag.store(false, Relaxed));
    }

    pub fn add_detail(self, trails: bool, fact: Fact) {
        let topic = fact.topic();
        if !self.recorder().add_detail(self.id, trails, fact) {
            self.machine.detailing[topic as usize].store(false, Relaxed);
        }
    }

    #[inline(always)]
    pub fn recorder(self) -> RefMut<'static, Recorder> {
        RefMut::map(self.shared(), |shared| &mut shared.recorder)
    }

    pub fn text_id(self, text: &str) -> TextId {
        if text.len() > LONGEST_NAME {
            self.whole_text_id(&shorten(text, LONGEST_NAME))
        } else {
            self.whole_text_id(text)
        }
    }

    fn whole_text_id(self, text: &str) -> TextId {
        self.recorder().text(text)
    }

    /// The innermost coroutine on this thread. Known only while tracing.
    pub fn running_coroutine(self) -> Option<CoroutineId> {
        self.recorder().running_on(self.id)
    }
}
