//! Why a run ended, in a word and in a sentence.

use crate::threads::{Parking, Standstill};
use crate::trace::ThreadId;
use crate::vm::{Halt, Limit, Stint};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub enum Status {
    Finished,
    /// `main` threw.
    Crashed,
    /// The snippet has errors, so there was no run.
    Rejected,
    Deadlock,
    Limit,
    Stopped,
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub status: Status,
    /// What the JVM would exit with, where the status is `Finished` or `Crashed`.
    pub exit_code: i32,
    pub reason: String,
    /// Whether `main` returned and left nothing behind.
    pub is_plain: bool,
}

impl Ending {
    pub(super) fn note_misfit(&mut self) {
        self.reason += " The schedule was made for another snippet or other options, and could not be kept to.";
        self.is_plain = false;
    }

    pub(crate) fn of(halt: Halt, stint: &Stint) -> Ending {
        let ending = |status, reason: String| Ending { status, exit_code: 0, reason, is_plain: false };
        match halt {
            Halt::Stopped => ending(Status::Stopped, "The run was stopped.".to_owned()),
            Halt::Limit(limit) => ending(Status::Limit, format!("The run reached its limit of {}.", describe(limit))),
            Halt::Exited(exit_code) => Ending {
                exit_code,
                ..ending(Status::Finished, format!("The snippet called exitProcess({exit_code})."))
            },
            Halt::Standstill => {
                let standstill = stint.threads().standstill();
                match standstill {
                    Some(Standstill::Stuck(threads)) => ending(Status::Deadlock, deadlock(&threads, stint)),
                    Some(Standstill::Idle(threads)) => after_main(&threads, stint),
                    Some(Standstill::OnlyDaemons) | None => after_main(&[], stint),
                }
            }
        }
    }
}

fn describe(limit: Limit) -> String {
    match limit {
        Limit::Memory => format!("{} MB of memory", Limit::MEMORY_BYTES >> 20),
        Limit::Output => format!("{} MB of output", Limit::OUTPUT_BYTES >> 20),
        Limit::Threads => format!("{},000 threads", Limit::THREADS / 1000),
        Limit::Operation => "work in one operation on a huge number or string".to_owned(),
    }
}

/// The first few, and a count of the rest.
fn some_of(items: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    const SHOWN: usize = 3;
    let more = (items.len() > SHOWN).then(|| format!("and {} more", items.len() - SHOWN));
    items.take(SHOWN).chain(more).collect::<Vec<_>>().join(separator)
}

fn deadlock(threads: &[(ThreadId, Parking)], stint: &Stint) -> String {
    let waits = threads.iter().map(|&(thread, why)| match why {
        Parking::Blocked(call) => format!("\"{}\" is blocked in {call}", stint.thread_name(thread)),
        Parking::InSuspendMain => "suspend fun main is suspended".to_owned(),
        _ => format!("\"{}\" waits in runBlocking", stint.thread_name(thread)),
    });
    format!("Deadlock: {}, and nothing is left that could end the wait.", some_of(waits, ", "))
}

fn after_main(idle: &[ThreadId], stint: &Stint) -> Ending {
    let crashed = stint.main_crashed();
    let mut reason = if crashed { "main threw an exception that nothing caught" } else { "main returned" }.to_owned();
    let (has_looper, pool) = match idle {
        [0, rest @ ..] => (true, rest),
        _ => (false, idle),
    };
    if has_looper {
        reason += ", and the main looper has no work left";
    }
    reason += ".";
    if !pool.is_empty() {
        let names = some_of(pool.iter().map(|&thread| format!("\"{}\"", stint.thread_name(thread))), ", ");
        reason += &format!(" An idle pool that was never shut down ({names}) would keep a JVM alive.");
    }
    let left = stint.coroutines_alive();
    let fate = if idle.is_empty() { "cut off: only daemon threads were left" } else { "left suspended for good" };
    match left {
        0 => {}
        1 => reason += &format!(" 1 coroutine was {fate}."),
        _ => reason += &format!(" {left} coroutines were {fate}."),
    }
    Ending {
        status: if crashed { Status::Crashed } else { Status::Finished },
        exit_code: crashed.into(),
        reason,
        is_plain: !crashed && pool.is_empty() && left == 0,
    }
}
