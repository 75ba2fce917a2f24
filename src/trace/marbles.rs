//! Flows as marbles: a line for each operator, with the values that it passed on.

use serde::Serialize;

use super::caption::{Words, code, say};
use super::census::{Who, shorten};
use super::event::*;
use super::moment::Moment;
use super::playback::{Playback, millis};
use super::traffic::*;
use super::world::{EventIndex, World};

const COLUMNS_ON_PAGE: u32 = 40;

/// The page of marbles that a step is on.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Marbles {
    /// Upstream first.
    pub strands: Vec<Strand>,
    /// When each column begins, in milliseconds. A value keeps its column while it goes straight downstream.
    pub times: Vec<f64>,
    /// The steps that turn the page.
    pub earlier: Option<u32>,
    pub later: Option<u32>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Strand {
    pub name: String,
    pub line: u32,
    /// Whether it has passed on more values than a trace records.
    pub cut: bool,
    pub marbles: Vec<Marble>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Marble {
    /// On its page.
    pub column: u32,
    pub step: u32,
    pub value: String,
    pub who: Option<Who>,
    pub thread: String,
}

struct Operator {
    name: String,
    line: u32,
    values: u32,
}

#[derive(Clone, Copy)]
struct Emission {
    operator: OperatorId,
    value: TextId,
    coroutine: Option<CoroutineId>,
    event: EventIndex,
    /// The event that put the coroutine on its thread.
    stint: Option<EventIndex>,
    step: u32,
    column: u32,
}

#[derive(Default)]
pub(super) struct Flows {
    operators: Vec<Operator>,
    emissions: Vec<Emission>,
}

impl Flows {
    /// Takes note of the latest event of `world`, which belongs to the step with that number.
    pub fn note(&mut self, world: &World, step: u32, trace: &Trace) {
        let index = world.applied as EventIndex - 1;
        let event = trace.events[index as usize];
        match event.what {
            What::Traffic(Traffic::Applied { name, .. }) => {
                self.operators.push(Operator { name: shorten(trace.text(name), 40), line: event.line, values: 0 });
            }
            What::Traffic(Traffic::Emitted { operator, value, coroutine }) => {
                let Some(known) = self.operators.get_mut(operator as usize) else { return };
                known.values += 1;
                let stint = coroutine.map(|coroutine| world.journey(coroutine).placed);
                let column = (self.emissions.last())
                    .map_or(0, |last| last.column + u32::from(last.stint != stint || last.operator >= operator));
                self.emissions.push(Emission { operator, value, coroutine, event: index, stint, step, column });
            }
            _ => {}
        }
    }

    pub fn line(&self, operator: OperatorId) -> Option<u32> {
        self.operators.get(operator as usize).map(|operator| operator.line)
    }
}

impl Playback {
    pub fn marbles(&self, step: usize) -> Marbles {
        let Playback { flows: Flows { operators, emissions }, census, trace, .. } = self;
        let past = &emissions[..emissions.partition_point(|emission| emission.step as usize <= step)];
        let first = past.last().map_or(0, |emission| emission.column / COLUMNS_ON_PAGE * COLUMNS_ON_PAGE);
        let [from, to] = [first, first + COLUMNS_ON_PAGE].map(|edge| emissions.partition_point(|it| it.column < edge));
        let page = &emissions[from..to];
        let marble = |emission: &Emission| Marble {
            column: emission.column - first,
            step: emission.step,
            value: shorten(trace.text(emission.value), 48),
            who: emission.coroutine.map(|id| census.who(id, trace)),
            thread: census.thread_name(trace.events[emission.event as usize].thread, trace),
        };
        let strand = |(operator, id): (&Operator, OperatorId)| Strand {
            name: operator.name.clone(),
            line: operator.line,
            cut: operator.values >= MAX_PASSAGES,
            marbles: page.iter().filter(|emission| emission.operator == id).map(marble).collect(),
        };
        Marbles {
            strands: operators.iter().zip(0..).filter(|(operator, _)| operator.values > 0).map(strand).collect(),
            times: (page.chunk_by(|a, b| a.column == b.column))
                .map(|column| millis(trace.events[column[0].event as usize].time))
                .collect(),
            earlier: emissions[..from].last().map(|emission| emission.step),
            later: emissions.get(to).map(|emission| emission.step),
        }
    }
}

impl Moment<'_> {
    pub fn emission_caption(
        &self,
        operator: OperatorId,
        value: TextId,
        by: Option<CoroutineId>,
        on: ThreadId,
    ) -> Words {
        let name = code(&self.playback.flows.operators[operator as usize].name);
        let within = by.map_or_else(Words::new, |by| say(" in {}", [self.name(by)]));
        say("{} emits {}{} on {}.", [name, code(self.excerpt(value)), within, self.thread(on)])
    }
}
