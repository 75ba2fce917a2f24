//! `trace::Playback` for the page's views.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::trace::{self, Action, Finding, Marbles, Outline, Printed, Scene, Stream, Timeline};
use crate::trace::{Field, Hood, Inspection, JobTree, Machine, PackedTrace, Trace};

fn unpack(part: &[u8]) -> Result<Trace, JsError> {
    Ok(postcard::from_bytes::<PackedTrace>(part)?.into())
}

/// What `onTracePart` was given, as the JSON of a `Trace`. Text crosses to the page far sooner than many objects.
#[wasm_bindgen(js_name = partAsJson)]
pub fn part_as_json(part: &[u8]) -> Result<String, JsError> {
    Ok(serde_json::to_string(&unpack(part)?)?)
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Playback(trace::Playback);

#[wasm_bindgen]
impl Playback {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Playback {
        Playback::default()
    }

    /// Takes what `onTracePart` was given.
    pub fn append(&mut self, part: &[u8]) -> Result<(), JsError> {
        self.0.append(unpack(part)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = showLocalQueues)]
    pub fn show_local_queues(&mut self, shown: bool) {
        self.0.show_local_queues(shown);
    }

    pub fn outline(&self) -> Result<Ts<Outline>, JsError> {
        Ok(self.0.outline().into_ts()?)
    }

    pub fn scene(&mut self, step: usize) -> Result<Ts<Scene>, JsError> {
        Ok(self.0.scene(step).into_ts()?)
    }

    #[wasm_bindgen(js_name = stepAbout)]
    pub fn step_about(&self, coroutine: u32, from: usize, forward: bool) -> Option<usize> {
        self.0.step_about(coroutine, from, forward)
    }

    #[wasm_bindgen(js_name = stepAt)]
    pub fn step_at(&self, line: u32, action: Ts<Action>) -> Result<Option<usize>, JsError> {
        Ok(self.0.step_at(line, action.to_rust()?))
    }

    pub fn colours(&self, most: usize) -> Vec<u8> {
        self.0.colours(most)
    }

    pub fn printed(&self, stderr: bool, from: u32, to: u32) -> Result<Vec<Ts<Printed>>, JsError> {
        let stream = if stderr { Stream::Stderr } else { Stream::Stdout };
        Ok(self.0.printed(stream, from, to).iter().map(Tsify::into_ts).collect::<Result<_, _>>()?)
    }

    pub fn timeline(&self, from: usize, to: usize, by_thread: bool) -> Result<Ts<Timeline>, JsError> {
        Ok(self.0.timeline(from, to, by_thread).into_ts()?)
    }

    pub fn findings(&self) -> Result<Vec<Ts<Finding>>, JsError> {
        Ok(self.0.findings().iter().map(Tsify::into_ts).collect::<Result<_, _>>()?)
    }

    pub fn field(&self, step: usize) -> Result<Ts<Field>, JsError> {
        Ok(self.0.field(step).into_ts()?)
    }

    #[wasm_bindgen(js_name = stepsWithin)]
    pub fn steps_within(&self, events: usize) -> usize {
        self.0.steps_within(events)
    }

    #[wasm_bindgen(js_name = partingFrom)]
    pub fn parting_from(&mut self, other: &mut Playback) -> usize {
        self.0.parting_from(&mut other.0)
    }

    pub fn marbles(&self, step: usize) -> Result<Ts<Marbles>, JsError> {
        Ok(self.0.marbles(step).into_ts()?)
    }

    pub fn hood(&self, step: usize) -> Result<Ts<Hood>, JsError> {
        Ok(self.0.hood(step).into_ts()?)
    }

    pub fn inspect(&self, step: usize, coroutine: u32) -> Result<Ts<Inspection>, JsError> {
        Ok(self.0.inspect(step, coroutine).into_ts()?)
    }

    #[wasm_bindgen(js_name = jobTree)]
    pub fn job_tree(&self, step: usize) -> Result<Ts<JobTree>, JsError> {
        Ok(self.0.job_tree(step).into_ts()?)
    }

    pub fn machines(&self) -> Result<Vec<Ts<Machine>>, JsError> {
        Ok(self.0.machines().iter().map(Tsify::into_ts).collect::<Result<_, _>>()?)
    }

    /// A value for `JSON.stringify`.
    pub fn perfetto(&self) -> Result<JsValue, JsError> {
        Ok(self.0.perfetto().serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
    }
}
