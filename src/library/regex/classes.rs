//! Sets of characters, and the tests that look at a position without consuming anything.

use crate::library::text::chars::code_point_at;
use crate::unicode::{self, category, lower, upper};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Exact,
    IgnoredInAscii,
    Ignored,
}

impl Case {
    /// The character, and those that count as the same.
    pub fn variants(self, code: u32) -> [u32; 3] {
        let is_exact = self == Case::Exact || self == Case::IgnoredInAscii && code > 127;
        if is_exact { [code; 3] } else { [code, upper(code), lower(upper(code))] }
    }
}

#[derive(Clone)]
pub enum Class {
    Range(u32, u32, Case),
    /// A general category, or the first letter of some.
    Category(String),
    Test(fn(char) -> bool),
    Not(Box<Class>),
    Union(Vec<Class>),
    Intersection(Vec<Class>),
}

impl Class {
    pub fn contains(&self, code: u32) -> bool {
        match self {
            Class::Range(first, last, Case::Exact) => (*first..=*last).contains(&code),
            Class::Range(first, last, case) => case.variants(code).iter().any(|code| (first..=last).contains(&code)),
            Class::Category(name) => category(code).starts_with(name),
            Class::Test(test) => test(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)),
            Class::Not(class) => !class.contains(code),
            Class::Union(classes) => classes.iter().any(|class| class.contains(code)),
            Class::Intersection(classes) => classes.iter().all(|class| class.contains(code)),
        }
    }

    pub fn negated_if(self, is_negated: bool) -> Class {
        if is_negated { Class::Not(Box::new(self)) } else { self }
    }

    /// `\d`, `\W` and their like, by the letter.
    pub fn shorthand(letter: char, is_unicode: bool) -> Option<Class> {
        let class = Class::Test(match (letter.to_ascii_lowercase(), is_unicode) {
            ('d', false) => |char| char.is_ascii_digit(),
            ('d', true) => |char| category(char.into()) == "Nd",
            ('w', false) => |char| char.is_ascii_alphanumeric() || char == '_',
            ('w', true) => is_word,
            ('s', false) => |char| matches!(char, '\t'..='\r' | ' '),
            ('s', true) => char::is_whitespace,
            ('h', _) => |char| char == '\t' || category(char.into()) == "Zs",
            ('v', _) => |char| matches!(char, '\x0B' | '\x0C') || ends_line(char),
            _ => return None,
        });
        Some(class.negated_if(letter.is_ascii_uppercase()))
    }

    /// `\p{name}`.
    pub fn named(name: &str) -> Option<Class> {
        let bare = name.strip_prefix("Is").or_else(|| name.strip_prefix("gc=")).unwrap_or(name);
        Some(Class::Test(match name {
            "Lower" => |char| char.is_ascii_lowercase(),
            "Upper" => |char| char.is_ascii_uppercase(),
            "ASCII" => |char| char.is_ascii(),
            "Alpha" => |char| char.is_ascii_alphabetic(),
            "Alnum" => |char| char.is_ascii_alphanumeric(),
            "Punct" => |char| char.is_ascii_punctuation(),
            "Graph" => |char| char.is_ascii_graphic(),
            "Print" => |char| char.is_ascii_graphic() || char == ' ',
            "Blank" => |char| matches!(char, ' ' | '\t'),
            "Cntrl" => |char| char.is_ascii_control(),
            "XDigit" => |char| char.is_ascii_hexdigit(),
            "IsAlphabetic" => unicode::is_alphabetic,
            "IsLowercase" | "javaLowerCase" => unicode::is_lowercase,
            "IsUppercase" | "javaUpperCase" => unicode::is_uppercase,
            "Digit" | "IsDigit" => return Class::shorthand('d', name != bare),
            "Space" | "IsWhite_Space" | "IsWhitespace" => return Class::shorthand('s', name != bare),
            "IsLetter" | "IsPunctuation" => return Some(Class::Category(bare[..1].to_owned())),
            _ => {
                return (bare.len() <= 2 && bare.starts_with(|char| "LMNPSZC".contains(char)))
                    .then(|| Class::Category(bare.to_owned()));
            }
        }))
    }
}

/// A class that remembers its answers for ASCII. Working them all out first could take long for a huge class.
pub struct CachedClass {
    class: Class,
    /// For each character a bit for "asked", and one for the answer.
    answers: [AtomicU32; 8],
}

impl CachedClass {
    pub fn new(class: Class) -> CachedClass {
        CachedClass { class, answers: Default::default() }
    }

    #[inline(always)]
    pub fn contains(&self, code: u32) -> bool {
        let Some(word) = self.answers.get(code as usize / 16) else { return self.class.contains(code) };
        let shift = code % 16 * 2;
        match word.load(Relaxed) >> shift & 0b11 {
            0 => {
                let answer = self.class.contains(code);
                word.fetch_or((0b10 | u32::from(answer)) << shift, Relaxed);
                answer
            }
            bits => bits == 0b11,
        }
    }
}

pub fn ends_line(char: char) -> bool {
    matches!(char, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_word(char: char) -> bool {
    unicode::is_alphanumeric(char) || char == '_'
}

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    End,
    /// At the end, or before a line break that ends the text.
    EndOfLastLine,
    LineStart,
    LineEnd,
    WordBoundary(bool),
}

impl Anchor {
    /// `is_break` says which characters end a line.
    pub fn holds(self, text: &[u16], at: usize, is_break: fn(char) -> bool) -> bool {
        let char_at = |at: usize| code_point_at(text, at).and_then(char::from_u32);
        let (before, after) = (at.checked_sub(1).and_then(char_at), char_at(at));
        let is_crlf = |at: usize| is_break('\r') && char_at(at) == Some('\r') && char_at(at + 1) == Some('\n');
        let splits_crlf = at > 0 && is_crlf(at - 1);
        let is_line_end = at == text.len() || after.is_some_and(is_break) && !splits_crlf;
        match self {
            Anchor::Start => at == 0,
            Anchor::End => at == text.len(),
            Anchor::EndOfLastLine => is_line_end && text.len() - at <= 1 + usize::from(is_crlf(at)),
            Anchor::LineStart => at < text.len() && (at == 0 || before.is_some_and(is_break) && !splits_crlf),
            Anchor::LineEnd => is_line_end,
            Anchor::WordBoundary(wanted) => (before.is_some_and(is_word) != after.is_some_and(is_word)) == wanted,
        }
    }
}
