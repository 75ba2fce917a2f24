//! A program on a host.

use super::{Ending, Options, Program};
use crate::coroutines;
use crate::hosts::{Fork, Host, Live, Replay, Schedule, Simulated, Step};
use crate::trace::{CoroutineId, PackedTrace, ThreadId, Trace};
use crate::vm::{Clock, Halt, Machine, Output, Settings, Stint};
use std::sync::Arc;
use std::task::Waker;
use web_time::{Instant, SystemTime};

/// Call `step` until `ending` has something to say. No method waits, so the page's thread may call them all.
pub struct Run {
    host: Box<dyn Host>,
    ending: Option<Ending>,
    /// What was still to be taken when the run ended.
    last_output: Output,
    last_trace: PackedTrace,
}

fn machine(program: Program, options: &Options, clock: Clock, seed: u64) -> Arc<Machine> {
    let settings = Settings { clock, cores: options.cores.max(1), seed, debug: options.debug, trace: options.trace };
    Machine::new(program.0, settings)
}

fn start_main(stint: &Stint) {
    stint.start_thread("main", false, coroutines::main_thread);
}

fn start_canceller(stint: &Stint, coroutine: CoroutineId) -> ThreadId {
    stint.start_thread("outside", true, |rt| coroutines::cancel_coroutine(rt, coroutine))
}

/// A run that its caller steers.
#[cfg(not(target_feature = "atomics"))]
pub fn steered(program: Program, options: &Options, is_search: bool) -> crate::hosts::Steered {
    let host = crate::hosts::Steered::new(machine(program, options, Clock::Steered, options.seed), is_search);
    start_main(&host.stint());
    host
}

impl Run {
    pub fn simulated(program: Program, options: &Options) -> Run {
        let Some(schedule) = &options.schedule else {
            return Run::on(Simulated::new(machine(program, options, Clock::Virtual, options.seed), options.seed));
        };
        let machine = machine(program, options, Clock::Steered, schedule.seed);
        Run::on(Replay::new(machine, schedule, start_canceller, options.trace))
    }

    /// `main` runs on the OS thread that calls `step`; `waker` says when to call it again after `Step::Parked`.
    pub fn live(program: Program, options: &Options, waker: Waker) -> Run {
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
        let clock = Clock::Real { start: Instant::now(), since_1970 };
        Run::on(Live::new(machine(program, options, clock, since_1970), options.cores, waker))
    }

    fn on(host: impl Host + 'static) -> Run {
        let run =
            Run { host: Box::new(host), ending: None, last_output: Output::new(), last_trace: PackedTrace::default() };
        start_main(&run.stint().expect("no other OS thread has a stint yet"));
        run
    }

    /// None during a collection.
    fn stint(&self) -> Option<Stint<'_>> {
        self.host.machine().open_stint(self.host.carrier())
    }

    /// Works for about a millisecond at most.
    pub fn step(&mut self) -> Step {
        if self.ending.is_some() {
            return Step::Ended;
        }
        let step = self.host.step();
        let (Step::Ended, Some(halt)) = (step, self.host.machine().halted()) else { return step };
        let Some(stint) = self.stint() else { return Step::Ran };
        stint.trace_end();
        let last = (Some(Ending::of(halt, &stint)), stint.take_output(), stint.take_trace());
        drop(stint);
        (self.ending, self.last_output, self.last_trace) = last;
        if halt != Halt::Stopped && self.host.as_replay().is_some_and(|replay| !replay.has_fitted()) {
            self.ending.iter_mut().for_each(Ending::note_misfit);
        }
        Step::Ended
    }

    /// See `Machine::collect_every`.
    pub fn collect_every(&self, ticks: u32) {
        self.host.machine().collect_every(ticks);
    }

    /// The next `step` ends the run.
    pub fn stop(&self) {
        self.host.machine().halt(Halt::Stopped);
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending.clone()
    }

    /// Of a run that was given a schedule: the turns that it could really take.
    pub fn schedule_followed(&mut self) -> Option<Schedule> {
        self.host.as_replay().map(|replay| replay.schedule())
    }

    /// Of a traced run that was given a schedule: the forks since the last call.
    pub fn take_forks(&mut self) -> Vec<Fork> {
        self.host.as_replay().map(Replay::take_forks).unwrap_or_default()
    }

    /// What was printed since the last call.
    pub fn take_output(&mut self) -> Output {
        match self.ending {
            Some(_) => std::mem::take(&mut self.last_output),
            None => self.stint().map(|stint| stint.take_output()).unwrap_or_default(),
        }
    }

    /// How many events have been recorded in all; None during a collection.
    pub fn events(&self) -> Option<usize> {
        self.stint().map(|stint| stint.events())
    }

    pub fn take_trace(&mut self) -> Trace {
        self.take_packed_trace().into()
    }

    /// What was recorded since the last call.
    pub fn take_packed_trace(&mut self) -> PackedTrace {
        match self.ending {
            Some(_) => std::mem::take(&mut self.last_trace),
            None => self.stint().map(|stint| stint.take_trace()).unwrap_or_default(),
        }
    }
}
