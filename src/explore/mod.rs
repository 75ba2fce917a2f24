//! The search for every outcome of a program, on the steered host.
//!
//! `systematic` runs one schedule for each way of ordering the steps that conflict. Prints conflict with nothing:
//! `outputs` works out every order in which a run's prints could have come, and `guide` makes a run that gives one.
//! `sampling` tries schedules at random, where that takes too long. An outcome counts only once a run has given it.

mod bits;
mod found;
mod guide;
mod history;
mod outputs;
#[cfg(not(target_family = "wasm"))]
mod parallel;
mod sampling;
mod systematic;
mod trial;

pub use found::{Outcome, mask};
#[cfg(not(target_family = "wasm"))]
pub use parallel::explore;
pub use systematic::Reduction;

use crate::engine::{Options, Program};
use crate::vm::footprint::Doubt;
use found::Found;
use std::cell::{Ref, RefCell};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Waker};
use std::time::Duration;
use trial::Lab;
use web_time::Instant;

/// Most searches end within this time, so sampling waits for it.
pub const HEAD_START: Duration = Duration::from_millis(300);

#[derive(Clone, Copy)]
pub enum Role {
    /// Searches systematically, and samples in between.
    Leader(Reduction),
    /// Only samples, on another core. The leader `absorb`s what it finds.
    Sampler { number: u64 },
}

struct Strand {
    work: Pin<Box<dyn Future<Output = ()>>>,
    spent: Duration,
}

/// Call `step` until `is_over`, or for as long as there is time.
pub struct Search {
    systematic: Option<Strand>,
    sampling: Strand,
    lab: Rc<Lab>,
}

impl Search {
    /// The program comes from `Engine::compile_for_search`.
    pub fn new(program: Program, options: &Options, role: Role) -> Search {
        let lab = Rc::new(Lab { program, options: options.clone(), found: RefCell::default() });
        let (systematic, number) = match role {
            Role::Leader(reduction) => {
                let work = Box::pin(systematic::search(lab.clone(), reduction));
                (Some(Strand { work, spent: Duration::ZERO }), 0)
            }
            Role::Sampler { number } => (None, number),
        };
        let sampling = Strand { work: Box::pin(sampling::for_ever(lab.clone(), number)), spent: HEAD_START };
        Search { systematic, sampling, lab }
    }

    /// Works for about a millisecond at most.
    pub fn step(&mut self) {
        let began = Instant::now();
        let strand =
            self.systematic.as_mut().filter(|it| it.spent <= self.sampling.spent).unwrap_or(&mut self.sampling);
        let has_ended = strand.work.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready();
        strand.spent += began.elapsed();
        self.systematic.take_if(|_| has_ended);
    }

    fn found(&self) -> Ref<'_, Found> {
        self.lab.found.borrow()
    }

    /// Whether the outcomes are all that there are.
    pub fn is_complete(&self) -> bool {
        let found = self.found();
        found.is_exhausted && found.doubt.is_none() && found.are_all_foreseen()
    }

    /// Whether more time would bring nothing.
    pub fn is_over(&self) -> bool {
        self.is_complete() || self.found().is_full
    }

    /// How many runs it has made.
    pub fn schedules(&self) -> u64 {
        self.found().schedules
    }

    pub fn outcome_count(&self) -> usize {
        self.found().outcomes().len()
    }

    /// In the order of their discovery; the first is that of the usual schedule.
    pub fn outcomes(&self) -> Vec<Outcome> {
        self.found().outcomes().cloned().collect()
    }

    /// The outcomes that are new or have a shorter schedule since the last call, each with its place.
    pub fn take_news(&mut self) -> Vec<(usize, Outcome)> {
        self.lab.found.borrow_mut().take_news()
    }

    pub fn absorb(&mut self, outcomes: impl IntoIterator<Item = Outcome>, schedules: u64) {
        let mut found = self.lab.found.borrow_mut();
        outcomes.into_iter().for_each(|outcome| found.add(outcome));
        found.schedules += schedules;
    }

    /// A sentence on why there may be more outcomes; None where it is complete.
    pub fn why_incomplete(&self) -> Option<&'static str> {
        let found = self.found();
        Some(match found.doubt {
            _ if self.is_complete() => return None,
            _ if found.is_full => "There are more outcomes than can be listed.",
            _ if found.outcomes().next().is_none() => "No run of the snippet came to an end in the time given.",
            Some(Doubt::RandomNumbers) => "The snippet draws random numbers, which can only be sampled.",
            Some(Doubt::LongWork) => {
                "A thread works or spins for long while another runs or sleeps, so the result can depend on speed."
            }
            Some(Doubt::Size) => "Too much happens at once to search it all, so schedules were sampled.",
            None if !found.is_exhausted => "The search ended before it had tried every schedule.",
            Some(Doubt::Unforeseen) | None => {
                "The output depends on something that is only sampled, such as which worker takes a task."
            }
        })
    }
}
