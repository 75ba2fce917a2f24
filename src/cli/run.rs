//! `coroscope run`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::ValueEnum;

use super::render::render;
use super::{DEADLOCK, FileError, LIMIT, READER_GONE, REJECTED, USAGE, complain, in_time, positive, read, say};
use crate::engine::{Ending, Engine, Options, Run, Schedule, Status, Step, ThreadDoorbell};
use crate::trace::Stream;

/// How long printed text may wait before it is passed on.
const FLUSH_EVERY: Duration = Duration::from_millis(10);

/// Runs a snippet
#[derive(clap::Args)]
pub struct Arguments {
    /// A Kotlin file: a whole program, or bare statements
    file: PathBuf,
    #[arg(long, value_enum, default_value_t = Mode::Simulated)]
    mode: Mode,
    /// Picks a simulated run's schedule; 0 is one that a JVM typically shows
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Follow a schedule that `explore` gave, in place of a seed
    #[arg(long, value_name = "S")]
    schedule: Option<Schedule>,
    /// What `availableProcessors` reports [default: 4 when simulated, the machine's when live]
    #[arg(long, value_name = "N", value_parser = super::cores)]
    cores: Option<u32>,
    /// As -Dkotlinx.coroutines.debug
    #[arg(long)]
    debug: bool,
    /// Write the run's trace
    #[arg(long, value_name = "OUT.json")]
    trace: Option<PathBuf>,
    /// In real seconds; `inf` for none
    #[arg(long, value_name = "SECONDS", default_value_t = 30.0, value_parser = positive)]
    time_limit: f64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    /// Seeded, in virtual time
    Simulated,
    /// Real threads, in real time
    Live,
}

pub fn run(arguments: &Arguments) -> Result<i32, FileError> {
    if matches!(arguments.mode, Mode::Live) && arguments.schedule.is_some() {
        say("real threads cannot follow a schedule: leave out --mode live");
        return Ok(USAGE);
    }
    let source = read(&arguments.file)?;
    let default_cores = match arguments.mode {
        Mode::Simulated => Options::default().cores,
        Mode::Live => rayon::current_num_threads() as u32,
    };
    let options = Options {
        seed: arguments.seed,
        schedule: arguments.schedule.clone(),
        cores: arguments.cores.unwrap_or(default_cores),
        debug: arguments.debug,
        trace: arguments.trace.is_some(),
        file_name: super::file_name(&arguments.file),
    };
    // Freeing the library would take a quarter of a short run.
    let (program, diagnostics) = in_time(|| ManuallyDrop::new(Engine::new()).compile(&source, &options));
    complain(&render(&arguments.file.display().to_string(), &source, &diagnostics));
    let Some(program) = program else { return Ok(REJECTED) };

    // Created now, so that a bad path costs no run.
    let create = |path| File::create(path).map_err(FileError::about(path));
    let trace_file = arguments.trace.as_deref().map(create).transpose()?;

    let doorbell = ThreadDoorbell::default();
    let mut run = match arguments.mode {
        Mode::Simulated => Run::simulated(program, &options),
        Mode::Live => Run::live(program, &options, doorbell.waker()),
    };
    let Ok(ending) = drive(&mut run, &doorbell, arguments.time_limit) else { return Ok(READER_GONE) };

    if let Some((file, path)) = trace_file.zip(arguments.trace.as_deref()) {
        let mut writer = BufWriter::new(file);
        let written = serde_json::to_writer(&mut writer, &run.take_trace()).map_err(io::Error::from);
        written.and_then(|()| writer.flush()).map_err(FileError::about(path))?;
    }
    match ending.status {
        Status::Stopped => say(format_args!("The run reached its time limit of {} s.", arguments.time_limit)),
        _ if !ending.is_plain => say(&ending.reason),
        _ => {}
    }
    Ok(match ending.status {
        Status::Finished | Status::Crashed => ending.exit_code,
        Status::Rejected => REJECTED,
        Status::Deadlock => DEADLOCK,
        Status::Limit | Status::Stopped => LIMIT,
    })
}

/// Passes output on until the run ends, and stops it at the time limit. Fails if stdout takes no more.
fn drive(run: &mut Run, doorbell: &ThreadDoorbell, time_limit: f64) -> io::Result<Ending> {
    let start = Instant::now();
    loop {
        let flush_at = Instant::now() + FLUSH_EVERY;
        while let Some(left) = flush_at.checked_duration_since(Instant::now()) {
            match run.step() {
                Step::Ran => {}
                Step::Parked(timer) => doorbell.wait(Some(timer.map_or(left, |timer| timer.min(left)))),
                Step::Ended => break,
            }
        }
        for (stream, text) in run.take_output() {
            match stream {
                Stream::Stdout => io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush())?,
                Stream::Stderr => complain(&text),
            }
        }
        if let Some(ending) = run.ending() {
            return Ok(ending);
        }
        if start.elapsed().as_secs_f64() >= time_limit {
            run.stop();
        }
    }
}
