//! A schedule lists where a steered run departs from the usual order. Links store it, so its text is a promise.
//!
//! The text is `s1`, then items that each begin with `-`. The number that opens a turn counts the steps since the
//! turn before: each point that is passed is a step, as is each time that a thread blocks, ends or has worked long.
//!
//! | item | means |
//! | --- | --- |
//! | `12t3` | thread 3 goes next |
//! | `12q3`, `12q3w1` | the pool's task number 3 starts, on the worker that came free last, or the one before |
//! | `12c3` | coroutine #3 is cancelled |
//! | `v102` | what each pick chooses, as one digit in base 36 |
//! | `r7` | the seed of random numbers |

use crate::trace::{CoroutineId, ThreadId};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

const VERSION: &str = "s1";
const RADIX: u32 = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Thread(ThreadId),
    Task { number: u32, worker: u32 },
    Cancel(CoroutineId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// From the start of the run.
    pub step: u64,
    pub action: Action,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Schedule {
    /// In the order of their steps.
    pub turns: Vec<Turn>,
    pub picks: Vec<u8>,
    pub seed: u64,
}

impl Schedule {
    /// How often it departs from the usual order.
    pub fn departures(&self) -> usize {
        self.turns.len() + self.picks.iter().filter(|&&pick| pick != 0).count()
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(VERSION)?;
        let mut before = 0;
        for &Turn { step, action } in &self.turns {
            write!(f, "-{}", step - std::mem::replace(&mut before, step))?;
            match action {
                Action::Thread(thread) => write!(f, "t{thread}"),
                Action::Task { number, worker: 0 } => write!(f, "q{number}"),
                Action::Task { number, worker } => write!(f, "q{number}w{worker}"),
                Action::Cancel(coroutine) => write!(f, "c{coroutine}"),
            }?;
        }
        let digits: String = self.picks.iter().filter_map(|&pick| char::from_digit(pick.into(), RADIX)).collect();
        if let digits @ [_, ..] = digits.trim_end_matches('0').as_bytes() {
            write!(f, "-v{}", String::from_utf8_lossy(digits))?;
        }
        if self.seed != 0 { write!(f, "-r{}", self.seed) } else { Ok(()) }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct NoSchedule;

impl fmt::Display for NoSchedule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("this is no schedule, or a damaged one: a schedule comes from explore, and looks like s1-12t3-4q0")
    }
}

impl std::error::Error for NoSchedule {}

impl FromStr for Schedule {
    type Err = NoSchedule;

    fn from_str(text: &str) -> Result<Schedule, NoSchedule> {
        let mut items = text.trim().split('-');
        let mut schedule = items.next().filter(|&first| first == VERSION).map(|_| Schedule::default());
        for item in items {
            schedule = schedule.and_then(|schedule| schedule.with(item));
        }
        schedule.ok_or(NoSchedule)
    }
}

impl From<Schedule> for String {
    fn from(schedule: Schedule) -> String {
        schedule.to_string()
    }
}

impl TryFrom<String> for Schedule {
    type Error = NoSchedule;

    fn try_from(text: String) -> Result<Schedule, NoSchedule> {
        text.parse()
    }
}

impl Schedule {
    fn with(mut self, item: &str) -> Option<Schedule> {
        let letter = item.find(|it: char| it.is_ascii_lowercase())?;
        let (gap, rest) = (&item[..letter], &item[letter + 1..]);
        let action = match (gap, item.as_bytes()[letter]) {
            ("", b'r') => return Some(Schedule { seed: rest.parse().ok()?, ..self }),
            ("", b'v') => {
                let picks = rest.chars().map(|digit| Some(digit.to_digit(RADIX)? as u8)).collect::<Option<_>>()?;
                return Some(Schedule { picks, ..self });
            }
            (_, b't') => Action::Thread(rest.parse().ok()?),
            (_, b'c') => Action::Cancel(rest.parse().ok()?),
            (_, b'q') => {
                let (number, worker) = rest.split_once('w').unwrap_or((rest, "0"));
                Action::Task { number: number.parse().ok()?, worker: worker.parse().ok()? }
            }
            _ => return None,
        };
        let step = self.turns.last().map_or(0, |turn| turn.step).checked_add(gap.parse().ok()?)?;
        self.turns.push(Turn { step, action });
        Some(self)
    }
}
