//! What runs of both modes share: the request that starts one, and the progress that it reports.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::Tsify;

use crate::engine::{Engine, Fork, Options, Program, Run, Schedule, Status, Step};
use crate::report::{self, Diagnostic};
use crate::trace::{PackedTrace, Stream};

thread_local! {
    /// Kept between edits, so that an edit costs only the snippet.
    pub static ENGINE: RefCell<Engine> = RefCell::default();
}

#[derive(Clone, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    source: String,
    file_name: String,
    seed: u64,
    #[tsify(optional, type = "string")]
    schedule: Option<Schedule>,
    #[tsify(optional)]
    cores: Option<u32>,
    debug: bool,
    /// Whether each progress brings its part of the trace.
    trace: bool,
}

/// What a run did since it was last asked.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    output: Vec<Output>,
    /// A `PackedTrace`, in postcard's format.
    #[tsify(optional, type = "Uint8Array")]
    trace_part: Option<ByteBuf>,
    /// Of a traced run that follows a schedule.
    forks: Vec<Fork>,
    /// How many events were recorded.
    events: usize,
    #[tsify(optional)]
    end: Option<End>,
}

#[derive(Serialize, Tsify)]
struct Output {
    #[tsify(type = r#""stdout" | "stderr""#)]
    stream: &'static str,
    text: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct End {
    status: Status,
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    exit_code: Option<i32>,
    diagnostics: Vec<Diagnostic>,
}

/// A request that has been through the compiler.
pub struct Prepared {
    options: Options,
    program: Option<Program>,
    diagnostics: Vec<Diagnostic>,
}

impl Request {
    pub fn compile(self, default_cores: u32) -> Prepared {
        let options = Options {
            seed: self.seed,
            schedule: self.schedule,
            cores: self.cores.unwrap_or(default_cores),
            debug: self.debug,
            trace: self.trace,
            file_name: self.file_name,
        };
        let (program, diagnostics) = ENGINE.with_borrow(|engine| engine.compile(&self.source, &options));
        let diagnostics = report::locate(&self.source, &diagnostics);
        Prepared { options, program, diagnostics }
    }
}

pub struct Session {
    /// None if the snippet was rejected.
    run: Option<Run>,
    diagnostics: Vec<Diagnostic>,
}

impl Session {
    pub fn start(prepared: Prepared, host: impl FnOnce(Program, &Options) -> Run) -> Session {
        Session {
            run: prepared.program.map(|program| host(program, &prepared.options)),
            diagnostics: prepared.diagnostics,
        }
    }

    pub fn step(&mut self, stop: bool) -> Step {
        let Some(run) = &mut self.run else { return Step::Ended };
        if stop {
            run.stop();
        }
        run.step()
    }

    /// How many have been recorded in all.
    #[cfg(not(target_feature = "atomics"))]
    pub fn events(&self) -> Option<usize> {
        self.run.as_ref()?.events()
    }

    pub fn progress(&mut self) -> Progress {
        let Some(run) = &mut self.run else {
            let end = self.end(Status::Rejected, report::WHY_REJECTED.into(), None);
            return Progress { end: Some(end), ..Progress::default() };
        };
        let (ending, forks) = (run.ending(), run.take_forks());
        let output = run
            .take_output()
            .into_iter()
            .map(|(stream, text)| Output { stream: if stream == Stream::Stdout { "stdout" } else { "stderr" }, text });
        let part = run.take_packed_trace();
        let (events, trace_part) = (part.events(), (!part.is_empty()).then(|| encode(&part).into()));
        let end = ending.map(|ending| {
            let has_exited = matches!(ending.status, Status::Finished | Status::Crashed);
            self.end(ending.status, ending.reason, has_exited.then_some(ending.exit_code))
        });
        Progress { output: output.collect(), trace_part, forks, events, end }
    }

    fn end(&mut self, status: Status, reason: String, exit_code: Option<i32>) -> End {
        End { status, reason, exit_code, diagnostics: std::mem::take(&mut self.diagnostics) }
    }
}

fn encode(part: &PackedTrace) -> Vec<u8> {
    const USUAL_EVENT_BYTES: usize = 20;
    let bytes = ByteByByte(Vec::with_capacity(part.events() * USUAL_EVENT_BYTES));
    postcard::serialize_with_flavor(part, bytes).expect("a trace serializes")
}

/// postcard's own vector copies each number with `memcpy`, which takes a browser longer than all the rest.
struct ByteByByte(Vec<u8>);

impl postcard::ser_flavors::Flavor for ByteByByte {
    type Output = Vec<u8>;

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        const LONGEST_NUMBER: usize = 10;
        if bytes.len() > LONGEST_NUMBER {
            self.0.extend_from_slice(bytes);
        } else {
            bytes.iter().for_each(|&byte| self.0.push(byte));
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Vec<u8>> {
        Ok(self.0)
    }
}
