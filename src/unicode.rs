//! What Unicode says of a character. The standard library's tables of case, and a crate's of categories, would add 30 kB
//! to the download, so the build script recasts them.

include!(concat!(env!("OUT_DIR"), "/unicode_tables.rs"));

/// A value for each code point. Blocks of code points that are alike are stored once, and so are values.
struct Table<T: 'static> {
    block_of: &'static [u8],
    blocks: &'static [[u8; BLOCK]],
    values: &'static [T],
}

impl<T> Table<T> {
    fn get(&self, code: u32) -> &T {
        let code = code.min(char::MAX.into()) as usize;
        &self.values[usize::from(self.blocks[usize::from(self.block_of[code / BLOCK])][code % BLOCK])]
    }
}

struct Properties {
    category: u8,
    is_alphabetic: bool,
    is_numeric: bool,
    is_uppercase: bool,
    is_lowercase: bool,
    is_case_ignorable: bool,
}

/// What to add to a code point.
struct Case {
    upper: i32,
    lower: i32,
}

fn properties(code: u32) -> &'static Properties {
    PROPERTIES.get(code)
}

/// The two-letter name of the general category.
pub fn category(code: u32) -> &'static str {
    /// In the order of `unicode_properties::GeneralCategory`.
    const NAMES: &str = "LuLlLtLmLoMnMcMeNdNlNoPcPdPsPePiPfPoSmScSkSoZsZlZpCcCfCsCoCn";
    &NAMES[2 * usize::from(properties(code).category)..][..2]
}

pub fn is_alphabetic(character: char) -> bool {
    properties(character.into()).is_alphabetic
}

pub fn is_alphanumeric(character: char) -> bool {
    is_alphabetic(character) || properties(character.into()).is_numeric
}

pub fn is_uppercase(character: char) -> bool {
    properties(character.into()).is_uppercase
}

pub fn is_lowercase(character: char) -> bool {
    properties(character.into()).is_lowercase
}

/// A character whose capital is several stays as it is.
pub fn upper(code: u32) -> u32 {
    code.wrapping_add_signed(CASES.get(code).upper)
}

pub fn lower(code: u32) -> u32 {
    code.wrapping_add_signed(CASES.get(code).lower)
}

pub fn uppercase(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_uppercase();
    }
    let mut capitals = String::with_capacity(text.len());
    for character in text.chars() {
        match upper(character.into()) {
            same if same == u32::from(character) && is_cased(character) && !is_uppercase(character) => {
                let long = LONG_CAPITALS.split(' ').find_map(|entry| entry.strip_prefix(character));
                capitals += long.unwrap_or(character.encode_utf8(&mut [0; 4]));
            }
            capital => capitals.extend(char::from_u32(capital)),
        }
    }
    capitals
}

pub fn lowercase(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut small = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        match character {
            'İ' => small += "i\u{307}",
            'Σ' if word_goes_on(text[..at].chars().rev()) && !word_goes_on(text[at..].chars().skip(1)) => {
                small.push('ς')
            }
            _ => small.extend(char::from_u32(lower(character.into()))),
        }
    }
    small
}

fn is_cased(character: char) -> bool {
    is_lowercase(character) || is_uppercase(character) || category(character.into()) == "Lt"
}

fn word_goes_on(mut characters: impl Iterator<Item = char>) -> bool {
    characters.find(|&it| !properties(it.into()).is_case_ignorable).is_some_and(is_cased)
}
