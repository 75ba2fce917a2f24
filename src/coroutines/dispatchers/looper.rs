//! Android's message queue, and `HandlerContext`, the dispatcher that posts to one.

use super::delay::{deadline, set_timer};
use super::timer_queue::TimerQueue;
use super::{Dispatcher, EventLoop};
use crate::coroutines::known;
use crate::record;
use crate::vm::{JavaThread, NativeEntry, Ref, Rt, Value};

record! {
    pub struct HandlerContext(known::HANDLER_CONTEXT): Dispatcher {
        pub queue: Ref<EventLoop>,
        pub is_immediate: bool,
    }
}

impl HandlerContext {
    pub(super) fn needs_dispatch(&self, rt: Rt) -> bool {
        !self.is_immediate.get() || rt.thread().looper.get() != self.queue.get().into()
    }
}

pub const NATIVES: &[NativeEntry] = &[
    ("HandlerDispatcher.init", |vm, args| {
        let dispatcher = vm.expect::<HandlerContext>(args.get(0))?;
        dispatcher.queue.set(vm.expect(args.get(1))?);
        dispatcher.is_immediate.set(args.get(2).as_bool());
        Ok(Value::UNIT)
    }),
    ("mainThread", |vm, _| Ok(vm.lock().main_thread().into())),
    ("MessageQueue.attachTo", |vm, args| {
        let (queue, thread) = (vm.lock().expect::<EventLoop>(args.get(0))?, vm.expect::<JavaThread>(args.get(1))?);
        queue.set_up(vm, Some(thread));
        thread.looper.set(queue.into());
        Ok(Value::UNIT)
    }),
    ("currentMessageQueue", |vm, _| Ok(vm.thread().looper.get())),
    ("MessageQueue.loop", |vm, args| vm.expect::<EventLoop>(args.get(0))?.run_looper(vm.lock()).tail()),
    ("MessageQueue.post", |vm, args| {
        let [queue, task, millis] = args.take();
        let (rt, queue) = (vm.lock(), vm.expect::<EventLoop>(queue)?);
        match deadline(vm, millis) {
            _ if queue.is_closed() => Ok(Value::NULL),
            Some(due) if millis.as_long() > 0 => Ok(set_timer(rt, queue, due, task, None)?.into()),
            Some(_) => queue.enqueue(rt, task).map(|()| rt.singleton(known::NON_DISPOSABLE_HANDLE)),
            None => Ok(rt.singleton(known::NON_DISPOSABLE_HANDLE)),
        }
    }),
    ("MessageQueue.quit", |vm, args| {
        let (rt, queue) = (vm.lock(), vm.expect::<EventLoop>(args.get(0))?);
        let timers = TimerQueue::of(vm, queue);
        while let Some(timer) = timers.first() {
            timers.remove(timer);
        }
        let safely = args.get(1).as_bool();
        while !safely && queue.tasks.get().pop_front().is_some() {}
        queue.close();
        queue.wake(rt).map(Value::from)
    }),
];
