//! One run within a search.

use super::found::{Found, Outcome};
use crate::engine::{self, Ending, Options, Program};
use crate::hosts::{ActorId, Move, Progress, Steered};
use crate::trace::Stream;
use crate::vm::Output;
use crate::vm::footprint::Doubt;
use std::cell::RefCell;
use std::task::Poll;

const JUNCTIONS_PER_BREATH: u32 = 256;

pub struct Lab {
    pub program: Program,
    pub options: Options,
    pub found: RefCell<Found>,
}

impl Lab {
    pub fn doubt(&self, doubt: Doubt) {
        self.found.borrow_mut().doubt.get_or_insert(doubt);
    }
}

/// Lets whoever drives the search have a turn.
pub async fn breathe() {
    let mut has_breathed = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_breathed, true) { Poll::Ready(()) } else { Poll::Pending })
        .await;
}

pub fn stdout_of(output: Output) -> String {
    output.into_iter().filter(|(stream, _)| *stream == Stream::Stdout).map(|(_, text)| text).collect()
}

pub struct Trial<'a> {
    lab: &'a Lab,
    pub host: Steered,
    junctions: u32,
    /// A rough measure of the work so far.
    pub breaths: u64,
}

impl<'a> Trial<'a> {
    /// It stands at its first junction.
    pub async fn start(lab: &'a Lab, seed: u64, is_search: bool) -> Trial<'a> {
        breathe().await;
        lab.found.borrow_mut().schedules += 1;
        let host = engine::steered(lab.program.clone(), &Options { seed, ..lab.options.clone() }, is_search);
        let mut trial = Trial { lab, host, junctions: 0, breaths: 0 };
        trial.advance().await;
        trial
    }

    pub fn has_ended(&self) -> bool {
        self.host.halted().is_some()
    }

    /// Makes a move, up to the next junction or the end.
    pub async fn go(&mut self, next: Move, picks: &[u8]) {
        self.host.steer(next, picks);
        self.advance().await;
    }

    pub async fn run(&mut self, actor: ActorId, points: u64, picks: &[u8]) {
        self.go(Move { actor, points, worker: 0 }, picks).await;
    }

    /// Lets the usual actor go until it blocks.
    pub async fn go_as_usual(&mut self) {
        let usual = self.host.actors.usual().expect("someone can go at a junction");
        self.run(usual, u64::MAX, &[]).await;
    }

    async fn advance(&mut self) {
        self.junctions += 1;
        let mut is_breathless = self.junctions.is_multiple_of(JUNCTIONS_PER_BREATH);
        while std::mem::take(&mut is_breathless) || self.host.advance() == Progress::Ran {
            self.breaths += 1;
            breathe().await;
        }
    }

    /// Once it has ended.
    pub fn outcome(&self) -> Outcome {
        self.lab.found.borrow_mut().draws_random_numbers |= self.host.doubt() == Some(Doubt::RandomNumbers);
        let (halt, schedule) = (self.host.halted().expect("the run has ended"), self.host.schedule());
        let stint = self.host.stint();
        let Ending { status, reason, .. } = Ending::of(halt, &stint);
        Outcome { status, stdout: stdout_of(stint.take_output()), schedule, reason }
    }
}
