//! The trace in the JSON Trace Event Format, which Perfetto opens.

use std::collections::BTreeMap;

use serde::Serialize;

use super::event::*;
use super::playback::Playback;
use super::world::{Whereabouts, World};

#[derive(Debug, PartialEq, Serialize)]
pub struct PerfettoEvent {
    pub name: String,
    /// `M` names a thread, `X` is a slice, `i` is an instant.
    pub ph: char,
    /// In microseconds, as is `dur`.
    pub ts: f64,
    pub dur: f64,
    pub pid: u32,
    pub tid: u32,
    pub args: BTreeMap<&'static str, String>,
}

impl Playback {
    /// A track for each thread, with a slice for each time that it ran a coroutine or was blocked.
    pub fn perfetto(&self) -> Vec<PerfettoEvent> {
        let Playback { trace, census, .. } = self;
        let record = |ph, name: String, start: Event, end: Nanos| PerfettoEvent {
            name,
            ph,
            ts: start.time as f64 / 1e3,
            dur: end.saturating_sub(start.time) as f64 / 1e3,
            pid: 1,
            // Perfetto keeps 0 for the kernel's idle thread.
            tid: start.thread + 1,
            args: BTreeMap::from([("line", start.line.to_string())]),
        };
        let slice = |start: u32, end: Nanos| {
            let start = trace.events[start as usize];
            let name = match start.what {
                What::Running { coroutine } => format!("#{coroutine} {}", census.who(coroutine, trace).name),
                What::Blocked { call, .. } => format!("blocked in {}", trace.text(call)),
                _ => return None,
            };
            Some(record('X', name, start, end))
        };

        let mut records = Vec::new();
        let mut world = World::default();
        for &event in &trace.events {
            match event.what {
                What::ThreadStarted { thread, name, .. } => records.push(PerfettoEvent {
                    args: BTreeMap::from([("name", trace.text(name).to_owned())]),
                    ..record('M', "thread_name".to_owned(), Event { thread, ..event }, 0)
                }),
                What::Output { text, .. } => {
                    records.push(record('i', trace.text(text).trim_end().to_owned(), event, 0))
                }
                What::Unparked => {
                    let park = world.threads.get(event.thread as usize).and_then(|thread| thread.park);
                    records.extend(park.and_then(|park| slice(park, event.time)));
                }
                what => {
                    let left = what.placement(event.thread).map(|(coroutine, _)| world.journey(coroutine));
                    let ran = left.filter(|journey| matches!(journey.at, Whereabouts::Thread(_)));
                    records.extend(ran.and_then(|journey| slice(journey.placed, event.time)));
                }
            }
            world.apply(trace);
        }
        let end = trace.events.last().map_or(0, |event| event.time);
        for thread in &world.threads {
            let running = thread.stack.iter().map(|&coroutine| world.journey(coroutine).placed);
            records.extend(running.chain(thread.park.filter(|_| thread.parked)).filter_map(|start| slice(start, end)));
        }
        records
    }
}
