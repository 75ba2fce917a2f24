//! Puts codes in place of the library's common words: gzip forgets a word after 32 kB, and a dictionary does not.
//! `src/library/sources.rs` spells them out again.

use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The commonest words get one byte each, and the others two. All those bytes are beyond ASCII.
const SHORT_CODES: usize = 110;
const MOST_WORDS: usize = SHORT_CODES + (128 - SHORT_CODES) * 128;
/// Punctuation that counts as a word.
const PHRASES: [&str; 9] = [", ", ": ", "): ", " = ", " {\n ", "\n }", " -> ", "()", "/**/\n"];

/// Gives the dictionary as Rust, and the coded text.
pub fn abbreviate(text: &str) -> (String, Vec<u8>) {
    let pieces = pieces(text);
    let mut counts = BTreeMap::<&str, usize>::new();
    pieces.iter().for_each(|piece| *counts.entry(piece).or_default() += 1);
    // A character beyond ASCII would look like a code, so it must have one.
    let needs_code = |word: &&str| !word.is_ascii() || word.len() > 1 && counts[word] > 3;
    let mut words: Vec<&str> = counts.keys().copied().filter(needs_code).collect();
    words.sort_by_key(|word| (word.is_ascii(), Reverse(counts[word])));
    words.truncate(MOST_WORDS);
    words[SHORT_CODES..].sort();
    let codes: BTreeMap<&str, Vec<u8>> = words.iter().copied().zip((0..).map(code)).collect();
    let coded = pieces.iter().map(|piece| codes.get(piece).map_or(piece.as_bytes(), Vec::as_slice));
    let dictionary =
        format!("const SHORT_CODES: usize = {SHORT_CODES};\nconst WORDS: &str = {:?};\n", words.join("\0"));
    (dictionary, coded.flatten().copied().collect())
}

fn code(place: usize) -> Vec<u8> {
    let digits = place.checked_sub(SHORT_CODES).map_or(vec![place], |far| vec![SHORT_CODES + far / 128, far % 128]);
    digits.into_iter().map(|digit| 128 + digit as u8).collect()
}

/// Each word, of which `withContext` has two, each phrase, and each other character.
fn pieces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some(first) = text.chars().next() {
        let small_letters =
            text.bytes().skip(1).take_while(|it| first.is_ascii_alphabetic() && it.is_ascii_lowercase());
        let phrase = PHRASES.iter().find(|phrase| text.starts_with(*phrase));
        let piece;
        (piece, text) = text.split_at(phrase.map_or(first.len_utf8() + small_letters.count(), |phrase| phrase.len()));
        pieces.push(piece);
    }
    pieces
}
