//! The dispatchers that the runtime has, and the way to those that Kotlin code implements.

mod delay;
mod dispatcher;
mod event_loop;
mod limited;
mod looper;
mod scheduler;
mod ties;
mod timer_queue;

pub use delay::Timers;
pub use dispatcher::Dispatcher;
pub use event_loop::{EventLoop, Next};
pub use limited::{IoScheduler, LimitedDispatcher, LimitedWorker};
pub use looper::HandlerContext;
pub use scheduler::{Scheduler, TaskImpl, Worker};
pub use timer_queue::DelayedTask;

use crate::vm::{NativeEntry, Rt};

pub const NATIVES: [&[NativeEntry]; 6] =
    [delay::NATIVES, dispatcher::NATIVES, event_loop::NATIVES, limited::NATIVES, looper::NATIVES, scheduler::NATIVES];

/// Does for the singletons what their constructors would.
pub fn set_up(rt: Rt) {
    rt.the::<Scheduler>().set_up(rt);
    rt.the::<IoScheduler>().set_up(rt);
    EventLoop::default_executor(*rt).set_up(*rt, None);
    EventLoop::default_executor(*rt).enter(false);
}
