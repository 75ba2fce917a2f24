//! `coroscope explore`.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use super::render::render;
use super::{FileError, READER_GONE, REJECTED, budget, complain, in_time, read};
use crate::engine::{Engine, Options, Status};
use crate::explore::{self, Search};
use crate::report::{self, Exploration};

/// Lists every output that a snippet can print, each with a schedule for `run`
#[derive(clap::Args)]
pub struct Arguments {
    /// A Kotlin file: a whole program, or bare statements
    file: PathBuf,
    /// Print what the module's `explore` gives
    #[arg(long)]
    json: bool,
    /// What `availableProcessors` reports
    #[arg(long, value_name = "N", default_value_t = Options::default().cores)]
    #[arg(value_parser = super::cores)]
    cores: u32,
    /// As -Dkotlinx.coroutines.debug
    #[arg(long)]
    debug: bool,
    /// In real seconds; `inf` for none
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = budget)]
    budget: Duration,
}

pub fn explore(arguments: &Arguments) -> Result<i32, FileError> {
    let source = read(&arguments.file)?;
    let file_name = super::file_name(&arguments.file);
    let options = Options { cores: arguments.cores, debug: arguments.debug, file_name, ..Options::default() };
    let (program, diagnostics) = in_time(|| Engine::new().compile_for_search(&source, &options));
    complain(&render(&arguments.file.display().to_string(), &source, &diagnostics));

    let search = program.map(|program| explore::explore(&program, &options, arguments.budget, show_progress));
    say_on_terminal("");
    let text = match &search {
        _ if arguments.json => {
            let mut exploration = Exploration::of(search.as_ref(), report::locate(&source, &diagnostics));
            exploration.outcomes.extend(search.iter().flat_map(Search::outcomes));
            serde_json::to_string_pretty(&exploration).expect("a report serializes") + "\n"
        }
        Some(search) => describe(search),
        None => String::new(),
    };
    let code = if search.is_some() { 0 } else { REJECTED };
    Ok(io::stdout().write_all(text.as_bytes()).map_or(READER_GONE, |()| code))
}

fn show_progress(search: &Search) -> bool {
    say_on_terminal(&format!("{} schedules, {} outcomes", search.schedules(), search.outcome_count()));
    true
}

/// In place of the line before.
fn say_on_terminal(line: &str) {
    if io::stderr().is_terminal() {
        complain(&format!("\r\x1b[K{line}"));
    }
}

fn describe(search: &Search) -> String {
    let (outcomes, mut text) = (search.outcomes(), String::new());
    for (number, outcome) in (1..).zip(&outcomes) {
        _ = writeln!(text, "Outcome {number}, with --schedule {}", outcome.schedule);
        outcome.stdout.lines().for_each(|line| _ = writeln!(text, "    {line}"));
        if outcome.status != Status::Finished {
            _ = writeln!(text, "  {}", outcome.reason);
        }
        text.push('\n');
    }
    let count = format!("{} outcome{}", outcomes.len(), if outcomes.len() == 1 { "" } else { "s" });
    match search.why_incomplete() {
        None => text + &format!("Exactly {count}: the search is complete.\n"),
        Some(why) => text + &format!("At least {count}, from {} schedules. {why}\n", search.schedules()),
    }
}
