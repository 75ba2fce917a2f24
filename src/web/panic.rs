//! A panic reaches JavaScript as a bare trap. Its message is kept here, for the client to report.

use std::sync::Mutex;
use wasm_bindgen::prelude::*;

/// Only ever tried, because the page's thread may not wait.
static FIRST: Mutex<Option<String>> = Mutex::new(None);

#[wasm_bindgen(js_name = keepPanics)]
pub fn keep_panics() {
    std::panic::set_hook(Box::new(|panic| {
        if let Ok(mut first) = FIRST.try_lock() {
            first.get_or_insert_with(|| panic.to_string());
        }
    }));
}

#[wasm_bindgen(js_name = firstPanic)]
pub fn first_panic() -> Option<String> {
    FIRST.try_lock().ok()?.clone()
}
