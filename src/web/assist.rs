//! What the editor asks about a place. Offsets count UTF-16 code units, as JavaScript strings do.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::session::ENGINE;
use crate::engine::Engine;
use crate::report::utf16_offsets;
use crate::types::{Completions, Description};

#[derive(Serialize, Tsify)]
pub struct Hover {
    from: u32,
    to: u32,
    description: Description,
}

fn byte_at(offsets: &[u32], offset: u32) -> u32 {
    offsets.partition_point(|units| *units < offset) as u32
}

#[wasm_bindgen(js_name = addKdoc)]
pub fn add_kdoc(kdoc: &str) {
    ENGINE.set(Engine::with_kdoc(kdoc));
}

#[wasm_bindgen]
pub fn complete(source: &str, offset: u32) -> Result<Ts<Completions>, JsError> {
    let offset = byte_at(&utf16_offsets(source), offset);
    Ok(ENGINE.with_borrow(|engine| engine.complete(source, offset)).into_ts()?)
}

#[wasm_bindgen]
pub fn hover(source: &str, offset: u32) -> Result<Option<Ts<Hover>>, JsError> {
    let offsets = utf16_offsets(source);
    let Some((span, description)) = ENGINE.with_borrow(|engine| engine.hover(source, byte_at(&offsets, offset))) else {
        return Ok(None);
    };
    Ok(Some(Hover { from: offsets[span.start as usize], to: offsets[span.end as usize], description }.into_ts()?))
}
