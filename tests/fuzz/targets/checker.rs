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

// A changed byte is nearly always a syntax error, which keeps most of the checker and all of the linker out of reach.
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let Some(text) = std::str::from_utf8(&data[..size]).ok().filter(|text| !text.is_empty() && seed % 8 != 0) else {
        return libfuzzer_sys::fuzzer_mutate(data, size, most);
    };
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric();
    let pieces: Vec<&[u8]> = match random.bool() {
        true => text.as_bytes().chunk_by(|a, b| is_word(a) == is_word(b)).collect(),
        false => text.as_bytes().split_inclusive(|&byte| byte == b'\n').collect(),
    };
    let at = random.usize(..pieces.len());
    let is_alike = |piece: &&&[u8]| is_word(&piece[0]) == is_word(&pieces[at][0]);
    let other = *random.choice(pieces.iter().filter(is_alike).collect::<Vec<_>>()).unwrap();
    let replacement: &[&[u8]] = match random.u8(..4) {
        0 => &[],
        1 => &[other, pieces[at]],
        _ => &[other],
    };
    let changed = [&pieces[..at], replacement, &pieces[at + 1..]].concat().concat();
    let size = changed.len().min(most);
    data[..size].copy_from_slice(&changed[..size]);
    size
});
