//! Any text gives a tree, and errors that lie in the text.

#![no_main]

use coroscope::syntax::{self, LineIndex};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lines = LineIndex::new(text);
    for error in syntax::parse(text).1 {
        error.span.slice(text);
        lines.position(text, error.span.start);
        lines.position(text, error.span.end);
    }
});
