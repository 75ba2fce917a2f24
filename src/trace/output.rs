//! Links the text that a run printed to the steps that printed it.

use serde::Serialize;

use super::census::Who;
use super::event::Stream;
use super::playback::{Playback, millis};

const MAX_PIECES: usize = 2000;

/// One write. Offsets count UTF-16 units from the start of its stream.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Printed {
    pub from: u32,
    pub to: u32,
    pub step: u32,
    pub who: Option<Who>,
    pub thread: String,
    /// In milliseconds.
    pub time: f64,
}

/// How much of each stream has been printed, in UTF-16 units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct OutputLengths {
    pub stdout: u32,
    pub stderr: u32,
}

struct Write {
    end: u32,
    step: u32,
}

#[derive(Default)]
pub(super) struct OutputIndex {
    streams: [Vec<Write>; 2],
}

fn length(writes: &[Write]) -> u32 {
    writes.last().map_or(0, |write| write.end)
}

impl OutputIndex {
    pub fn push(&mut self, stream: Stream, text: &str, step: u32) {
        let writes = &mut self.streams[stream as usize];
        writes.push(Write { end: length(writes).saturating_add(text.encode_utf16().count() as u32), step });
    }

    pub fn lengths(&self, step: usize) -> OutputLengths {
        let [stdout, stderr] = (self.streams.each_ref())
            .map(|writes| length(&writes[..writes.partition_point(|write| write.step as usize <= step)]));
        OutputLengths { stdout, stderr }
    }

    pub fn between(&self, stream: Stream, from: u32, to: u32, playback: &Playback) -> Vec<Printed> {
        let writes = &self.streams[stream as usize];
        let Playback { census, trace, steps, .. } = playback;
        (writes.partition_point(|write| write.end <= from)..writes.len())
            .take_while(|&index| length(&writes[..index]) < to)
            .take(MAX_PIECES)
            .map(|index| {
                let Write { end, step: number } = writes[index];
                let step = steps[number as usize - 1];
                let event = trace.events[step.event as usize];
                Printed {
                    from: length(&writes[..index]),
                    to: end,
                    step: number,
                    who: step.subject.map(|id| census.who(id, trace)),
                    thread: census.thread_name(event.thread, trace),
                    time: millis(event.time),
                }
            })
            .collect()
    }
}
