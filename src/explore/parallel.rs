//! A search on all of the machine's cores, for callers that may wait.

use super::{HEAD_START, Outcome, Reduction, Role, Search};
use crate::engine::{Options, Program};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

const REPORT_EVERY: Duration = Duration::from_millis(50);

/// Searches until it is over, the budget is spent, or `goes_on` says no. That is asked several times a second.
pub fn explore(
    program: &Program,
    options: &Options,
    budget: Duration,
    mut goes_on: impl FnMut(&Search) -> bool,
) -> Search {
    let (began, stop) = (Instant::now(), &AtomicBool::new(false));
    let mut search = Search::new(program.clone(), options, Role::Leader(Reduction::PartialOrder));
    let (sender, reports) = channel();
    let mut spare_cores = 1..std::thread::available_parallelism().map_or(1, usize::from) as u64;
    std::thread::scope(|scope| {
        while work(&mut search, budget.saturating_sub(began.elapsed())) && goes_on(&search) {
            reports.try_iter().for_each(|(outcomes, schedules)| search.absorb(outcomes, schedules));
            for number in std::iter::from_fn(|| (began.elapsed() > HEAD_START).then(|| spare_cores.next())?) {
                let sender = sender.clone();
                scope.spawn(move || sample(program, options, number, &sender, stop));
            }
        }
        stop.store(true, Relaxed);
    });
    search
}

/// False where there is no more to do, or no more time.
fn work(search: &mut Search, time_left: Duration) -> bool {
    let began = Instant::now();
    while !search.is_over() && began.elapsed() < time_left.min(REPORT_EVERY) {
        search.step();
    }
    !search.is_over() && began.elapsed() < time_left
}

fn sample(program: &Program, options: &Options, number: u64, leader: &Sender<(Vec<Outcome>, u64)>, stop: &AtomicBool) {
    let (mut search, mut reported) = (Search::new(program.clone(), options, Role::Sampler { number }), 0);
    while !stop.load(Relaxed) && work(&mut search, Duration::MAX) {
        let (outcomes, schedules) = (search.take_news().into_iter().map(|(_, outcome)| outcome), search.schedules());
        _ = leader.send((outcomes.collect(), schedules - std::mem::replace(&mut reported, schedules)));
    }
}
