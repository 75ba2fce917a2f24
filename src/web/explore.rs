//! Searches of schedules, a slice at a time, in a worker.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::session::ENGINE;
use super::simulated::SLICE;
use crate::engine::Options;
use crate::explore::{HEAD_START, Outcome, Reduction, Role, Search};
use crate::report::{self, Diagnostic, Exploration};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SearchRequest {
    source: String,
    file_name: String,
    #[tsify(optional)]
    cores: Option<u32>,
    debug: bool,
    /// 0 for the leader; any other only samples.
    sampler: u64,
}

/// What samplers have found, for the leader.
#[derive(Deserialize, Tsify)]
pub struct Samples {
    outcomes: Vec<Outcome>,
    schedules: u64,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SearchProgress {
    /// Its outcomes are only those that are new or changed, and its diagnostics come only the first time.
    news: Exploration,
    /// Where each of those outcomes stands among all.
    places: Vec<usize>,
    is_over: bool,
    wants_samplers: bool,
}

#[wasm_bindgen]
pub struct SearchRun {
    /// None if the snippet was rejected.
    search: Option<Search>,
    diagnostics: Vec<Diagnostic>,
    began: Instant,
}

#[wasm_bindgen]
impl SearchRun {
    #[wasm_bindgen(constructor)]
    pub fn new(request: Ts<SearchRequest>) -> Result<SearchRun, JsError> {
        let SearchRequest { source, file_name, cores, debug, sampler } = request.to_rust()?;
        let defaults = Options::default();
        let options = Options { cores: cores.unwrap_or(defaults.cores), debug, file_name, ..defaults };
        let (program, diagnostics) = ENGINE.with_borrow(|engine| engine.compile_for_search(&source, &options));
        let role = if sampler == 0 { Role::Leader(Reduction::PartialOrder) } else { Role::Sampler { number: sampler } };
        let search = program.map(|program| Search::new(program, &options, role));
        Ok(SearchRun { search, diagnostics: report::locate(&source, &diagnostics), began: Instant::now() })
    }

    pub fn next(&mut self, samples: Ts<Samples>) -> Result<Ts<SearchProgress>, JsError> {
        let (Samples { outcomes, schedules }, slice_end) = (samples.to_rust()?, Instant::now() + SLICE);
        let mut found = Vec::new();
        if let Some(search) = &mut self.search {
            search.absorb(outcomes, schedules);
            while !search.is_over() && Instant::now() < slice_end {
                search.step();
            }
            found = search.take_news();
        }
        let (places, outcomes) = found.into_iter().unzip();
        let news = Exploration::of(self.search.as_ref(), std::mem::take(&mut self.diagnostics));
        let progress = SearchProgress {
            news: Exploration { outcomes, ..news },
            places,
            is_over: self.search.as_ref().is_none_or(Search::is_over),
            wants_samplers: self.began.elapsed() > HEAD_START,
        };
        Ok(progress.into_ts()?)
    }
}

/// Two outputs are one outcome if this makes them equal.
#[wasm_bindgen]
pub fn mask(output: &str) -> String {
    crate::explore::mask(output)
}
