//! Checking, and simulated runs. Both happen in a worker.

use std::time::Duration;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::session::{ENGINE, Progress, Request, Session};
use crate::engine::{Engine, Options, Run, Schedule, Step};
use crate::report::{self, Diagnostic};
use crate::syntax::LineIndex;

/// The longest that a check or a Stop waits for a run in the same worker.
pub const SLICE: Duration = Duration::from_millis(10);

/// All that an editor shows about a snippet.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Analysis {
    diagnostics: Vec<Diagnostic>,
    /// The lines that hold a suspension point.
    suspension_lines: Vec<u32>,
    /// In a snippet with no `main`: the statements that are wrapped in a coroutine.
    #[tsify(optional)]
    wrapper: Option<Lines>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Lines {
    first_line: u32,
    last_line: u32,
}

#[wasm_bindgen]
pub fn analyze(source: &str) -> Result<Ts<Analysis>, JsError> {
    let checked = ENGINE.with_borrow(|engine| engine.check(source));
    let lines = LineIndex::new(source);
    let analysis = Analysis {
        diagnostics: report::locate(source, &checked.diagnostics),
        suspension_lines: checked.suspension_lines,
        wrapper: checked
            .wrapper
            .map(|span| Lines { first_line: lines.line(span.start), last_line: lines.line(span.end) }),
    };
    Ok(analysis.into_ts()?)
}

/// For when the worker is idle.
#[wasm_bindgen]
pub fn learn() {
    ENGINE.with_borrow_mut(Engine::learn);
}

/// Why the text is no schedule, if it is none.
#[wasm_bindgen(js_name = scheduleFault)]
pub fn schedule_fault(text: &str) -> Option<String> {
    text.parse::<Schedule>().err().map(|fault| fault.to_string())
}

#[wasm_bindgen]
pub struct SimulatedRun(Session);

#[wasm_bindgen]
impl SimulatedRun {
    #[wasm_bindgen(constructor)]
    pub fn new(request: Ts<Request>) -> Result<SimulatedRun, JsError> {
        Ok(SimulatedRun(Session::start(request.to_rust()?.compile(Options::default().cores), Run::simulated)))
    }

    /// Runs for a slice, or until about `most_events` were recorded.
    pub fn next(&mut self, stop: bool, most_events: f64) -> Result<Ts<Progress>, JsError> {
        let (slice_end, before) = (Instant::now() + SLICE, self.0.events().unwrap_or(0));
        let has_room = |events: usize| ((events - before) as f64) < most_events;
        while self.0.step(stop) != Step::Ended && Instant::now() < slice_end && self.0.events().is_none_or(has_room) {}
        Ok(self.0.progress().into_ts()?)
    }
}
