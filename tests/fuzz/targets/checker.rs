//! Any text is checked, linked in each way, and asked for completion and hover.

#![no_main]

use coroscope::engine::{Engine, Options};
use std::sync::LazyLock;

static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::new);

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Chance comes from the text itself, so that a case is a seed as it stands.
    let chance = text.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into())) as usize;
    let offset = text.floor_char_boundary(chance / 16 % (text.len() + 1)) as u32;
    let options = Options { trace: chance % 2 == 0, ..Options::default() };
    let (_, diagnostics) = match chance % 16 {
        0 => return drop(ENGINE.complete(text, offset)),
        1 | 2 => return drop(ENGINE.hover(text, offset)),
        3..7 => ENGINE.compile_for_search(text, &options),
        _ => ENGINE.compile(text, &options),
    };
    for diagnostic in diagnostics {
        diagnostic.span.slice(text);
    }
});
