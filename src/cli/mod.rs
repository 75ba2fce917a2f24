//! The `coroscope` command. In `run`, stdout is the snippet's alone.

mod check;
mod examples;
mod expected;
mod explore;
mod markdown;
mod render;
mod run;

use std::fmt::Display;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, io, process, thread};

use clap::Parser;

/// Runs Kotlin coroutine code without a JVM.
#[derive(Parser)]
#[command(name = "coroscope", version, after_help = EXIT_CODES)]
enum Command {
    Run(run::Arguments),
    Check(check::Arguments),
    Explore(explore::Arguments),
}

const EXIT_CODES: &str =
    "Exit codes: 0 finished, 1 crashed, 2 usage, 3 rejected, 4 deadlock, 5 limit; exitProcess(n) gives n.";
const USAGE: i32 = 2;
const REJECTED: i32 = 3;
const DEADLOCK: i32 = 4;
const LIMIT: i32 = 5;
/// What a shell reports for a program that SIGPIPE ended.
const READER_GONE: i32 = 141;

/// A file named on the command line could not be read or written.
struct FileError(String);

impl FileError {
    fn about(path: &Path) -> impl Fn(io::Error) -> FileError {
        move |error| FileError(format!("{}: {error}", path.display()))
    }
}

/// Gives the exit code.
pub fn main() -> i32 {
    let outcome = match Command::parse() {
        Command::Run(arguments) => run::run(&arguments),
        Command::Check(arguments) => check::check(&arguments),
        Command::Explore(arguments) => explore::explore(&arguments),
    };
    outcome.unwrap_or_else(|FileError(message)| {
        say(message);
        USAGE
    })
}

/// The compiler counts its work, and cannot be interrupted. Should something escape that count, this ends the process.
fn in_time<T>(compile: impl FnOnce() -> T) -> T {
    const PATIENCE: Duration = Duration::from_secs(20);
    let (_at_work, watched) = mpsc::channel::<()>();
    thread::spawn(move || {
        if watched.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            say(format_args!("The compiler reached its time limit of {} s.", PATIENCE.as_secs()));
            process::exit(LIMIT);
        }
    });
    compile()
}

fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&seconds| seconds > 0.0).ok_or("expected a number above 0")
}

fn budget(seconds: &str) -> Result<Duration, &'static str> {
    Ok(Duration::try_from_secs_f64(positive(seconds)?).unwrap_or(Duration::MAX))
}

fn cores(count: &str) -> Result<u32, &'static str> {
    count.parse().ok().filter(|cores| (1..=256).contains(cores)).ok_or("cores takes a number from 1 to 256")
}

/// What stack traces call the snippet.
fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn read(path: &Path) -> Result<String, FileError> {
    fs::read_to_string(path).map_err(FileError::about(path))
}

/// The command's own words, as against the snippet's.
fn say(message: impl Display) {
    complain(&format!("coroscope: {message}\n"));
}

/// Unlike `eprint!`, it does not panic when nobody reads.
fn complain(text: &str) {
    _ = io::Write::write_all(&mut io::stderr(), text.as_bytes());
}
