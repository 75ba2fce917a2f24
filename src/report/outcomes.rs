//! What a search of schedules has found.

use serde::Serialize;

use super::Diagnostic;
use crate::explore::{Outcome, Search};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Exploration {
    /// Whether the outcomes are all that there are.
    pub complete: bool,
    /// A sentence, unless it is complete.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why_incomplete: Option<String>,
    /// How many runs were made.
    pub schedules: u64,
    pub outcomes: Vec<Outcome>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Exploration {
    /// Without the outcomes. There is no search of a snippet that was rejected.
    pub fn of(search: Option<&Search>, diagnostics: Vec<Diagnostic>) -> Exploration {
        let why_incomplete = search.map_or(Some(super::WHY_REJECTED), Search::why_incomplete);
        Exploration {
            complete: why_incomplete.is_none(),
            why_incomplete: why_incomplete.map(str::to_owned),
            schedules: search.map_or(0, Search::schedules),
            outcomes: Vec::new(),
            diagnostics,
        }
    }
}
