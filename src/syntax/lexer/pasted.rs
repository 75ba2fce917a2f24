//! Characters and markup that come with text copied from a blog, a slide or an input method.

use super::{Kind, Lexer};
use crate::syntax::{Diagnostic, Span, TextEdit};

const DOUBLE_QUOTES: [char; 5] = ['“', '”', '„', '＂', '"'];
const SINGLE_QUOTES: [char; 4] = ['‘', '’', '＇', '\''];
const ENTITIES: [(&str, &str); 6] =
    [("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&"), ("&quot;", "\""), ("&#39;", "'"), ("&nbsp;", " ")];

/// What kind of character this is, and the ASCII that was meant.
fn lookalike(character: char) -> Option<(&'static str, String)> {
    let (kind, meant) = match character {
        '“' | '”' | '„' => ("curly quote", "\""),
        '‘' | '’' => ("curly quote", "'"),
        '！'..='～' => return Some(("full-width character", char::from((character as u32 - 0xfee0) as u8).into())),
        '。' => ("full-width character", "."),
        '、' => ("full-width character", ","),
        '【' => ("full-width character", "["),
        '】' => ("full-width character", "]"),
        '《' => ("full-width character", "<"),
        '》' => ("full-width character", ">"),
        '‐'..='―' | '−' => ("dash", "-"),
        '→' => ("arrow", "->"),
        '×' => ("sign", "*"),
        '≤' => ("sign", "<="),
        '≥' => ("sign", ">="),
        '≠' => ("sign", "!="),
        _ => return None,
    };
    Some((kind, meant.into()))
}

fn span_of(at: usize, character: char) -> Span {
    Span::new(at as u32, (at + character.len_utf8()) as u32)
}

impl Lexer<'_> {
    /// At a character that starts no token.
    pub(super) fn pasted_character(&mut self) {
        let start = self.at;
        let Some(character) = self.text[start..].chars().next() else { return };
        if character == '…' {
            return self.elision(character.len_utf8());
        }
        self.at += character.len_utf8();
        if character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}') {
            return;
        }
        let Some((_, meant)) = lookalike(character) else {
            let message = format!("unexpected character {} (U+{:04X})", character.escape_debug(), character as u32);
            return self.error(start, &message);
        };
        match meant.as_str() {
            "\"" => self.curly_literal(start, character, &DOUBLE_QUOTES),
            "'" => self.curly_literal(start, character, &SINGLE_QUOTES),
            _ => {
                self.report_lookalikes(&[(start, character)]);
                if let Some((kind, _)) = Kind::of_punctuation(meant.as_bytes()) {
                    self.punctuation(kind, start);
                }
            }
        }
    }

    pub(super) fn elision(&mut self, length: usize) {
        self.at += length;
        let span = self.span_from(self.at - length);
        self.report(
            Diagnostic::error(
                span,
                format!("syntax error: '{}' stands for code that was left out", span.slice(self.text)),
            )
            .with_fix("Remove it", vec![TextEdit::replace(span, "")]),
        );
    }

    pub(super) fn fence(&mut self) {
        let (mut start, mut edits) = (self.at, Vec::new());
        for line in self.text[self.at..].split_inclusive('\n') {
            let span = Span::new(start as u32, (start + line.len()) as u32);
            edits.extend(line.trim_start().starts_with("```").then(|| TextEdit::replace(span, "")));
            start += line.len();
        }
        self.report_markup(3, "a Markdown fence", "Remove the fences", edits);
    }

    fn entity_at(&self, at: usize) -> Option<(&'static str, &'static str)> {
        ENTITIES.into_iter().find(|(entity, _)| self.text[at..].starts_with(entity))
    }

    pub(super) fn is_at_entity(&self) -> bool {
        self.entity_at(self.at).is_some()
    }

    /// Where one is in the code, those in strings are slips too.
    pub(super) fn entity(&mut self) {
        let edits = self.text.match_indices('&').filter_map(|(at, _)| {
            let (entity, meant) = self.entity_at(at)?;
            Some(TextEdit::replace(Span::new(at as u32, (at + entity.len()) as u32), meant))
        });
        let length = self.entity_at(self.at).map_or(1, |(entity, _)| entity.len());
        self.report_markup(length, "an HTML escape", "Decode all the escapes", edits.collect());
    }

    /// One fix mends the whole text, so nothing after this is reported.
    fn report_markup(&mut self, length: usize, what: &str, title: &str, edits: Vec<TextEdit>) {
        let span = Span::new(self.at as u32, (self.at + length) as u32);
        let message = format!("syntax error: this is {what}, not Kotlin");
        self.report(Diagnostic::error(span, message).with_fix(title, edits));
        self.out.cut_short = true;
    }

    /// Reads up to the closing quote as an empty string, so that the pair is one error with one fix.
    fn curly_literal(&mut self, start: usize, opening: char, closers: &[char]) {
        let mut quotes = vec![(start, opening)];
        let end = self.line_end();
        let closing = self.text[self.at..end].char_indices().find(|(_, character)| closers.contains(character));
        if let Some((offset, character)) = closing {
            quotes.push((self.at + offset, character));
            self.at += offset + character.len_utf8();
        }
        self.report_lookalikes(&quotes);
        self.push(Kind::Quote, start);
        self.push(Kind::Unquote, self.at);
    }

    /// For a string that is never closed: blames the last curly quote since `start`, if there is one.
    pub(super) fn report_curly_end(&mut self, start: usize) -> bool {
        let last =
            self.text[start..self.at].char_indices().rfind(|(_, character)| DOUBLE_QUOTES[..4].contains(character));
        last.inspect(|&(offset, character)| self.report_lookalikes(&[(start + offset, character)])).is_some()
    }

    /// Names the first of these characters, and offers to replace them all.
    fn report_lookalikes(&mut self, characters: &[(usize, char)]) {
        let (start, first) = characters[0];
        let Some((kind, meant)) = lookalike(first) else { return };
        let message = format!("syntax error: the {kind} {first} (U+{:04X}) is not Kotlin's {meant}", first as u32);
        let edits = characters.iter().map(|&(at, character)| TextEdit::replace(span_of(at, character), &meant));
        self.report(
            Diagnostic::error(span_of(start, first), message)
                .with_hint("Web pages, word processors and input methods often swap punctuation.")
                .with_fix(format!("Replace with {meant}"), edits.collect()),
        );
    }
}
