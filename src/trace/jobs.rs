//! The tree of jobs at a step, with what has travelled along it.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::census::Who;
use super::detail::*;
use super::event::CoroutineId;
use super::playback::Playback;

/// Of the siblings that one line makes, only this many get a row.
const MOST_ALIKE: u32 = 6;
const MOST_ROWS: usize = 120;

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct JobTree {
    pub recorded: bool,
    pub roots: Family,
}

/// Jobs that have the same parent.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Family {
    pub rows: Vec<JobRow>,
    /// Those that have no row.
    pub others: Vec<Tally>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Tally {
    pub state: String,
    pub count: u32,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct JobRow {
    pub id: u32,
    /// The coroutine that it is, or is a scope in.
    pub who: Option<Who>,
    pub scope: bool,
    pub title: String,
    pub class: String,
    pub line: u32,
    pub state: String,
    pub cause: Option<String>,
    pub signal: Option<Signal>,
    pub fate: Option<Fate>,
    /// Whether this step changed it.
    pub fresh: bool,
    pub children: Family,
}

#[derive(Default)]
pub(super) struct JobFacts<'a> {
    parent: Option<JobId>,
    class: &'a str,
    pub title: &'a str,
    pub line: u32,
    pub coroutine: CoroutineId,
    pub is_scope: bool,
    pub context: &'a [Element],
    pub state: &'a str,
    cause: Option<&'a str>,
    signal: Option<Signal>,
    fate: Option<Fate>,
    /// The index of the latest detail about it.
    changed: usize,
}

impl JobFacts<'_> {
    pub fn is_over(&self) -> bool {
        matches!(self.state, "Completed" | "Cancelled")
    }
}

struct Planter<'a> {
    playback: &'a Playback,
    jobs: Vec<JobFacts<'a>>,
    /// By the parent's id; the roots come last.
    children: Vec<Vec<JobId>>,
    /// The first detail of this step.
    fresh_from: usize,
    rows_left: usize,
}

impl Playback {
    pub(super) fn is_in_expired_scope(&self, coroutine: CoroutineId, number: usize) -> bool {
        let has_expired = |job: &JobFacts| job.cause == Some("TimeoutCancellationException") && !job.is_over();
        self.has_detail(Topic::State, number)
            && self.jobs_at(number).iter().any(|job| job.coroutine == coroutine && has_expired(job))
    }

    /// By `JobId`.
    pub(super) fn jobs_at(&self, number: usize) -> Vec<JobFacts<'_>> {
        let mut jobs: Vec<JobFacts> = Vec::new();
        for (changed, Detail { fact, .. }) in self.details_until(number).iter().enumerate() {
            let id = match *fact {
                Fact::Job { parent, ref class, ref title, line, coroutine, ref context } => {
                    let (parent, is_scope) = (parent.filter(|&parent| (parent as usize) < jobs.len()), coroutine != 0);
                    let blank = JobFacts { state: "Active", changed, ..JobFacts::default() };
                    jobs.push(JobFacts { parent, class, title, line, coroutine, is_scope, context, ..blank });
                    continue;
                }
                Fact::Began { job, .. }
                | Fact::State { job, .. }
                | Fact::Signal { job, .. }
                | Fact::Fate { job, .. } => job,
                _ => continue,
            };
            let Some(job) = jobs.get_mut(id as usize) else { continue };
            job.changed = changed;
            match fact {
                Fact::Began { coroutine, .. } => job.coroutine = *coroutine,
                Fact::State { state, cause, .. } => (job.state, job.cause) = (state, cause.as_deref()),
                Fact::Signal { signal, .. } => job.signal = Some(*signal),
                Fact::Fate { fate, .. } => job.fate = Some(*fate),
                _ => {}
            }
        }
        jobs
    }

    pub fn job_tree(&self, number: usize) -> JobTree {
        if !self.has_detail(Topic::State, number) {
            return JobTree { recorded: false, roots: Family::default() };
        }
        let jobs = self.jobs_at(number);
        let roots = jobs.len();
        let mut children = vec![Vec::new(); roots + 1];
        for (id, job) in (0..).zip(&jobs) {
            children[job.parent.map_or(roots, |parent| parent as usize)].push(id);
        }
        let fresh_from = self.details_until(number.saturating_sub(1)).len();
        let mut planter = Planter { playback: self, jobs, children, fresh_from, rows_left: MOST_ROWS };
        JobTree { recorded: true, roots: planter.family(roots) }
    }
}

impl Planter<'_> {
    fn family(&mut self, parent: usize) -> Family {
        let siblings = std::mem::take(&mut self.children[parent]);
        // For each line: how many jobs it made, and how many of them have a row.
        let mut sites: FxHashMap<u32, (u32, u32)> = FxHashMap::default();
        siblings.iter().for_each(|&id| sites.entry(self.jobs[id as usize].line).or_default().0 += 1);
        let mut family = Family::default();
        for id in siblings {
            let job = &self.jobs[id as usize];
            let (made, shown) = sites.entry(job.line).or_default();
            let is_alive = *shown < MOST_ALIKE / 2 && !job.is_over();
            let has_failed = matches!(job.signal, Some(Signal::Up | Signal::Stopped));
            let stands_out = *shown < MOST_ALIKE && (job.changed >= self.fresh_from || has_failed);
            if self.rows_left > 0 && (*made <= MOST_ALIKE || is_alive || stands_out) {
                *shown += 1;
                self.rows_left -= 1;
                family.rows.push(self.row(id));
            } else if let Some(tally) = family.others.iter_mut().find(|tally| tally.state == job.state) {
                tally.count += 1;
            } else {
                family.others.push(Tally { state: job.state.to_owned(), count: 1 });
            }
        }
        family
    }

    fn row(&mut self, id: JobId) -> JobRow {
        let children = self.family(id as usize);
        let (job, Playback { census, trace, .. }) = (&self.jobs[id as usize], self.playback);
        JobRow {
            id,
            who: (job.coroutine != 0).then(|| census.who(job.coroutine, trace)),
            scope: job.is_scope,
            title: job.title.to_owned(),
            class: job.class.to_owned(),
            line: job.line,
            state: job.state.to_owned(),
            cause: job.cause.map(str::to_owned),
            signal: job.signal,
            fate: job.fate,
            fresh: job.changed >= self.fresh_from,
            children,
        }
    }
}
