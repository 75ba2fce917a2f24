//! The details that belong to a step: the library's calls in it, and a coroutine's context and frames after it.

use serde::Serialize;

use super::caption::{Phrase, code, say, text};
use super::census::Who;
use super::detail::*;
use super::event::{CoroutineId, What};
use super::playback::Playback;

/// Of the calls that were under way before a step's own.
const MOST_OUTER_CALLS: usize = 6;
const MOST_CALLS: usize = 300;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Hood {
    pub recorded: bool,
    pub thread: String,
    /// Those that began in earlier steps and enclose the first of `calls`.
    pub outer: Vec<Call>,
    pub calls: Vec<Call>,
    pub omitted: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Inspection {
    pub who: Who,
    pub born: bool,
    pub recorded: bool,
    /// The scope function that it is inside, whose context this is.
    pub scope: Option<String>,
    pub context: Vec<Provenance>,
    pub chain: Vec<Link>,
    /// The innermost of the snippet's state machines in the chain, or else the last that was in it.
    pub machine: Option<u32>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Provenance {
    pub name: String,
    pub value: String,
    pub interceptor: bool,
    pub origin: Vec<Phrase>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Link {
    pub frame: Frame,
    /// Of a job.
    pub state: Option<String>,
}

/// How many of a thread's calls between two of its steps belong to the first: those that trail it, and those that
/// had all returned before the way to the second began.
fn share_of_earlier_step(between: &[(&Detail, &Call)]) -> usize {
    let trailing = between.iter().take_while(|(detail, _)| detail.trails).count();
    (trailing..between.len()).min_by_key(|&index| between[index].1.depth).unwrap_or(trailing)
}

impl Playback {
    /// All that has been recorded once a step is over.
    pub(super) fn details_until(&self, number: usize) -> &[Detail] {
        let details = &self.trace.details[..];
        let Some(step) = self.step(number) else { return &[] };
        if number == self.steps.len() {
            return details;
        }
        let before = details.partition_point(|detail| detail.after <= step.event);
        let trailing = details[before..].iter().take_while(|detail| detail.trails && detail.after <= step.end);
        &details[..before + trailing.count()]
    }

    pub(super) fn has_detail(&self, topic: Topic, number: usize) -> bool {
        !self.details_until(number).iter().any(|detail| matches!(detail.fact, Fact::Exhausted(it) if it == topic))
    }

    pub fn hood(&self, number: usize) -> Hood {
        let recorded = self.has_detail(Topic::Calls, number);
        let Some(step) = self.step(number).filter(|_| recorded) else { return Hood { recorded, ..Hood::default() } };
        let thread = self.trace.events[step.event as usize].thread;
        let mut calls = Vec::new();
        for detail in self.trace.details.iter().filter(|detail| detail.thread == thread) {
            if let Fact::Call(call) = &detail.fact {
                calls.push((detail, call));
            }
        }
        let until = |event| calls.partition_point(|(detail, _)| detail.after <= event);
        let here = until(step.event);
        let on_thread = |other: &&super::step::Step| self.trace.events[other.event as usize].thread == thread;
        let start = self.steps[..number - 1].iter().rfind(on_thread).map_or(0, |previous| {
            let from = until(previous.event);
            from + share_of_earlier_step(&calls[from..here])
        });
        let next = self.steps[number..].iter().find(on_thread);
        let end = next.map_or(calls.len(), |next| here + share_of_earlier_step(&calls[here..until(next.event)]));

        let mut outer: Vec<Call> = Vec::new();
        let mut depth = calls[start..end].first().map_or(0, |(_, call)| call.depth);
        for (_, call) in calls[..start].iter().rev() {
            if call.depth < depth && outer.len() < MOST_OUTER_CALLS {
                outer.insert(0, (*call).clone());
                depth = if call.name == "invokeSuspend" { 0 } else { call.depth };
            }
        }
        Hood {
            recorded,
            thread: self.census.thread_name(thread, &self.trace),
            outer,
            calls: calls[start..end].iter().take(MOST_CALLS).map(|(_, call)| (*call).clone()).collect(),
            omitted: (end - start).saturating_sub(MOST_CALLS),
        }
    }

    pub fn machines(&self) -> Vec<Machine> {
        let machine = |detail: &Detail| match &detail.fact {
            Fact::Machine(machine) => Some(machine.clone()),
            _ => None,
        };
        self.trace.details.iter().map_while(machine).collect()
    }

    pub fn inspect(&self, number: usize, id: CoroutineId) -> Inspection {
        let mut inspection = Inspection {
            who: self.census.who(id, &self.trace),
            born: self.census.is_born(id, self.end_of(number)),
            recorded: self.has_detail(Topic::State, number),
            scope: None,
            context: Vec::new(),
            chain: Vec::new(),
            machine: None,
        };
        if !inspection.born || !inspection.recorded {
            return inspection;
        }
        let jobs = self.jobs_at(number);
        let (mut context, mut frames) = (&[][..], &[][..]);
        for detail in self.details_until(number) {
            match &detail.fact {
                Fact::Context { coroutine, context: own } if *coroutine == id => context = own,
                Fact::Frames { coroutine, frames: latest } if *coroutine == id => {
                    frames = latest;
                    inspection.machine = latest.iter().find_map(|frame| frame.machine).or(inspection.machine);
                }
                _ => {}
            }
        }
        let (mut maker, mut line) = match self.census.birth(id, &self.trace).map(|event| (event.what, event.line)) {
            Some((What::Created { builder, .. }, line)) => (self.trace.text(builder), line),
            _ => ("", 0),
        };
        let job = jobs.iter().rfind(|job| job.coroutine == id && !(job.is_scope && job.is_over()));
        if let Some(job) = job {
            context = job.context;
            if job.is_scope {
                (maker, line) = (job.title, job.line);
                inspection.scope = Some(job.title.to_owned());
            }
        }
        for element in context {
            let state = job.filter(|_| element.origin == Origin::Own).map(|job| job.state);
            inspection.context.push(Provenance {
                name: element.name.clone(),
                value: state.unwrap_or(&element.value).to_owned(),
                interceptor: element.is_interceptor,
                origin: self.origin(element, id, maker, line),
            });
        }
        for frame in frames {
            let state = frame.job.and_then(|job| jobs.get(job as usize)).map(|job| job.state.to_owned());
            inspection.chain.push(Link { frame: frame.clone(), state });
        }
        inspection
    }

    fn origin(&self, element: &Element, owner: CoroutineId, maker: &str, line: u32) -> Vec<Phrase> {
        let mut words = match element.origin {
            Origin::Own if maker == "script" => text("made for the script"),
            Origin::Own => say("made by {}", [code(maker)]),
            Origin::Passed if line == 0 => text("passed by the library"),
            Origin::Passed => text(format!("passed at line {line}")),
            Origin::Inherited(0) => text("inherited from the scope"),
            Origin::Inherited(from) if from == owner => text("kept from the context outside"),
            Origin::Inherited(from) => {
                say("inherited from {}", [vec![Phrase::Coroutine(self.census.who(from, &self.trace))]])
            }
            Origin::NewCoroutineContext => say("added by `newCoroutineContext`", []),
            Origin::Added => say("added by {}", [code(maker)]),
            Origin::Completion => text("taken from its completion"),
        };
        words.extend(element.replaced.iter().flat_map(|replaced| text(format!(", replaced {replaced}"))));
        words
    }
}
