//! The cost model of virtual time: roughly what each thing takes on a JVM that has just started.

use crate::trace::Nanos;

/// The virtual time of one call, one turn of a loop, or one access to a shared variable.
pub const TICK: Nanos = 10;

#[derive(Clone, Copy, Debug)]
pub enum Cost {
    /// What `Thread.start` costs its caller.
    StartThread,
    /// From then until the new thread runs.
    ThreadStartLatency,
    /// What waking a parked thread costs the waker.
    Unpark,
    /// From then until that thread runs.
    WakeLatency,
    /// How long after its deadline a timer wakes its thread.
    TimerLatency,
    /// Loading the classes of a dispatcher, or of the first coroutine to run on it.
    FirstUse,
    Print,
    ReadClock,
    /// A trip through a dispatcher that changes nothing else, so that a loop of them lets time pass.
    Yield,
}

impl Cost {
    pub const fn nanos(self) -> Nanos {
        match self {
            Cost::StartThread => 100_000,
            Cost::ThreadStartLatency => 150_000,
            Cost::Unpark => 5_000,
            Cost::WakeLatency => 50_000,
            Cost::TimerLatency => 60_000,
            Cost::FirstUse => 1_000_000,
            Cost::Print => 20_000,
            Cost::ReadClock | Cost::Yield => 1_000,
        }
    }
}
