//! The distinct outcomes so far, each with the shortest schedule that is known for it.

use crate::engine::Status;
use crate::hosts::Schedule;
use crate::vm::footprint::Doubt;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

const MOST_OUTCOMES: usize = 10_000;
const MOST_BYTES: usize = 64 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Outcome {
    pub status: Status,
    pub stdout: String,
    /// With it, `run` gives this outcome.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub schedule: Schedule,
    /// One sentence on why the run ended.
    pub reason: String,
}

struct Entry {
    outcome: Outcome,
    /// Whether the systematic search has come to it.
    is_foreseen: bool,
    is_news: bool,
}

#[derive(Default)]
pub struct Found {
    entries: Vec<Entry>,
    /// By status and masked output.
    places: FxHashMap<(Status, String), usize>,
    bytes: usize,
    pub is_full: bool,
    pub schedules: u64,
    /// Whether the systematic search has run out of schedules.
    pub is_exhausted: bool,
    pub doubt: Option<Doubt>,
    pub draws_random_numbers: bool,
}

impl Found {
    fn place(&self, status: Status, stdout: &str) -> Option<usize> {
        self.places.get(&(status, mask(stdout))).copied()
    }

    pub fn has(&self, outcome: &Outcome) -> bool {
        self.place(outcome.status, &outcome.stdout).is_some()
    }

    /// False where no run has given it yet.
    pub fn foresee(&mut self, status: Status, stdout: &str) -> bool {
        self.place(status, stdout).inspect(|&place| self.entries[place].is_foreseen = true).is_some()
    }

    pub fn are_all_foreseen(&self) -> bool {
        self.entries.iter().all(|entry| entry.is_foreseen)
    }

    pub fn add(&mut self, outcome: Outcome) {
        let has_room = self.entries.len() < MOST_OUTCOMES && self.bytes <= MOST_BYTES;
        match self.place(outcome.status, &outcome.stdout).map(|place| &mut self.entries[place]) {
            Some(entry) if outcome.schedule.departures() < entry.outcome.schedule.departures() => {
                (entry.outcome, entry.is_news) = (outcome, true);
            }
            Some(_) => {}
            None if !has_room => self.is_full = true,
            None => {
                self.bytes += 2 * outcome.stdout.len();
                self.places.insert((outcome.status, mask(&outcome.stdout)), self.entries.len());
                self.entries.push(Entry { outcome, is_foreseen: false, is_news: true });
            }
        }
    }

    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = &Outcome> {
        self.entries.iter().map(|entry| &entry.outcome)
    }

    pub fn take_news(&mut self) -> Vec<(usize, Outcome)> {
        let news = self.entries.iter_mut().enumerate().filter(|(_, entry)| entry.is_news);
        news.map(|(place, entry)| {
            entry.is_news = false;
            (place, entry.outcome.clone())
        })
        .collect()
    }
}

/// Leaves out what tells no two outcomes apart: the numbers of Default's and IO's workers, and identity hashes.
pub fn mask(output: &str) -> String {
    let without = |text: &str, marker: &str, radix: u32, lengths: std::ops::RangeInclusive<usize>| {
        let mut pieces = text.split(marker);
        let mut masked = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let rest = piece.trim_start_matches(|it: char| it.is_digit(radix));
            masked.push_str(marker);
            masked.push_str(if lengths.contains(&(piece.len() - rest.len())) { rest } else { piece });
        }
        masked
    };
    without(&without(output, "DefaultDispatcher-worker-", 10, 1..=5), "@", 16, 7..=8)
}
