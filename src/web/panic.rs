//! A panic reaches JavaScript as a bare trap. Its message is kept here, for the client to report.
//! The plain build has no messages, for the download's sake.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use wasm_bindgen::prelude::*;

/// Only ever tried, because the page's thread may not wait.
static FIRST: Mutex<Option<String>> = Mutex::new(None);
static IS_OUT_OF_MEMORY: AtomicBool = AtomicBool::new(false);

#[wasm_bindgen(js_name = keepPanics)]
pub fn keep_panics() {
    std::panic::set_hook(Box::new(|panic| {
        if let Ok(mut first) = FIRST.try_lock() {
            first.get_or_insert_with(|| panic.to_string());
        }
    }));
    std::alloc::set_alloc_error_hook(|_| IS_OUT_OF_MEMORY.store(true, Relaxed));
}

/// Shared memory has a fixed size, which a run within its limit can still use up with garbage and copies.
#[wasm_bindgen(js_name = isOutOfMemory)]
pub fn is_out_of_memory() -> bool {
    IS_OUT_OF_MEMORY.load(Relaxed)
}

#[wasm_bindgen(js_name = firstPanic)]
pub fn first_panic() -> Option<String> {
    FIRST.try_lock().ok()?.clone()
}
