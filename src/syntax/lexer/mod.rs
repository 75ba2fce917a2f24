//! Text to tokens.

mod outline;
mod pasted;
mod strings;
mod token;

pub use outline::outline;
pub use token::{Kind, Token};

use super::{Diagnostic, MAX_ERRORS, MAX_NESTING, Span, too_deep};
use crate::unicode;
use strings::Quoting;

#[derive(Default)]
pub struct Lexed {
    /// The last is `Kind::End`.
    pub tokens: Vec<Token>,
    /// Each KDoc's text, by the index of the token after it.
    pub docs: Vec<(usize, Span)>,
    pub errors: Vec<Diagnostic>,
    /// Whether a limit ended the tokens before the text.
    pub cut_short: bool,
}

/// From the byte `start` on.
pub fn lex(text: &str, start: usize) -> Lexed {
    let mut lexer = Lexer::new(text, start);
    lexer.out.tokens.reserve((text.len() - start) / 4);
    if text.trim_start_matches('\u{feff}').starts_with("#!") {
        lexer.at = lexer.line_end();
    }
    while lexer.at < text.len() && !lexer.out.cut_short {
        lexer.step();
    }
    lexer.after_newline = true;
    lexer.push(Kind::End, lexer.at);
    lexer.out
}

/// A bracket that is not closed yet.
#[derive(Clone, Copy)]
enum Open {
    Round,
    Brace,
    /// `${`, and the string to go on with after it.
    Template(Quoting),
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    after_newline: bool,
    open: Vec<Open>,
    out: Lexed,
}

fn starts_name(character: char) -> bool {
    character == '_' || unicode::is_alphabetic(character)
}

impl<'a> Lexer<'a> {
    fn new(text: &'a str, at: usize) -> Lexer<'a> {
        Lexer { text, at, after_newline: false, open: Vec::new(), out: Lexed::default() }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn span_from(&self, start: usize) -> Span {
        Span::new(start as u32, self.at as u32)
    }

    fn push(&mut self, kind: Kind, start: usize) {
        let after_newline = std::mem::take(&mut self.after_newline);
        self.out.tokens.push(Token { kind, after_newline, span: self.span_from(start) });
    }

    fn report(&mut self, error: Diagnostic) {
        self.out.errors.push(error);
        self.out.cut_short |= self.out.errors.len() >= MAX_ERRORS;
    }

    fn error(&mut self, start: usize, message: &str) {
        self.report(Diagnostic::error(self.span_from(start), format!("syntax error: {message}")));
    }

    fn skip_while(&mut self, accepts: impl Fn(u8) -> bool) {
        self.at += self.rest().iter().take_while(|&&byte| accepts(byte)).count();
    }

    fn line_end(&self) -> usize {
        self.at + self.rest().iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count()
    }

    fn step(&mut self) {
        let start = self.at;
        match self.rest() {
            [b' ' | b'\t' | 0x0c, ..] => self.at += 1,
            [b'\n' | b'\r', ..] => {
                self.after_newline = true;
                self.at += 1;
            }
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => self.word(),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number(),
            [b'/', b'/', ..] => self.at = self.line_end(),
            [b'/', b'*', ..] => self.block_comment(),
            [b'"' | b'$', ..] => self.string(),
            [b'\'', ..] => self.quoted(Kind::Character, "this character literal is not closed"),
            [b'`', b'`', b'`', ..] => self.fence(),
            [b'&', ..] if self.is_at_entity() => self.entity(),
            rest @ [b'.', b'.', b'.', ..] if !rest.get(3).is_some_and(u8::is_ascii_digit) => self.elision(3),
            [b'`', ..] => self.quoted(Kind::Identifier, "this name has no closing backtick"),
            [b'!', b'i', letter @ (b'n' | b's'), ..] if self.name_end(start + 1) == start + 3 => {
                self.at += 3;
                self.push(if *letter == b'n' { Kind::NotIn } else { Kind::NotIs }, start);
            }
            rest => match Kind::of_punctuation(rest) {
                Some((kind, length)) => {
                    self.at += length;
                    self.punctuation(kind, start);
                }
                None if self.text[start..].starts_with(starts_name) => self.word(),
                None => self.pasted_character(),
            },
        }
    }

    fn name_end(&self, start: usize) -> usize {
        let ascii = self.text.as_bytes()[start..].iter().take_while(|&&b| b.is_ascii_alphanumeric() || b == b'_');
        let rest = &self.text[start + ascii.count()..];
        self.text.len() - rest.trim_start_matches(|c: char| c == '_' || unicode::is_alphanumeric(c)).len()
    }

    fn word(&mut self) {
        let start = self.at;
        self.at = self.name_end(start);
        let mut kind = Kind::of_word(&self.text.as_bytes()[start..self.at]);
        if kind == Kind::As && self.rest().starts_with(b"?") {
            self.at += 1;
            kind = Kind::SafeAs;
        }
        self.push(kind, start);
    }

    /// Takes in any suffix; the parser judges the digits.
    fn number(&mut self) {
        let start = self.at;
        let digit = |byte: u8| byte.is_ascii_digit() || byte == b'_';
        self.skip_while(digit);
        if let [b'.', b'0'..=b'9', ..] = self.rest() {
            self.at += 1;
            self.skip_while(digit);
        }
        if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = self.rest() {
            self.at += 2;
        }
        self.skip_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        self.push(Kind::Number, start);
    }

    fn block_comment(&mut self) {
        let start = self.at;
        let mut depth = 0;
        loop {
            match self.rest() {
                [b'/', b'*', ..] => (depth, self.at) = (depth + 1, self.at + 2),
                [b'*', b'/', ..] => (depth, self.at) = (depth - 1, self.at + 2),
                [] => return self.error(self.at, "a comment is not closed"),
                _ => self.at += 1,
            }
            if depth == 0 {
                break;
            }
        }
        if self.text[start..].starts_with("/**") && self.at - start > 4 {
            self.out.docs.push((self.out.tokens.len(), Span::new(start as u32 + 3, self.at as u32 - 2)));
        }
    }

    /// `'a'` or a name in backticks.
    fn quoted(&mut self, kind: Kind, unclosed: &str) {
        let (start, quote) = (self.at, self.rest()[0]);
        self.at += 1;
        loop {
            match self.rest() {
                [] | [b'\n' | b'\r', ..] => break self.error(start, unclosed),
                [b'\\', b'\\' | b'\'', ..] => self.at += 2,
                [byte, ..] if *byte == quote => break self.at += 1,
                _ => self.at += 1,
            }
        }
        self.push(kind, start);
    }

    fn punctuation(&mut self, kind: Kind, start: usize) {
        self.push(kind, start);
        match kind {
            Kind::OpenParen | Kind::OpenBracket => self.open_bracket(Open::Round, start),
            Kind::OpenBrace => self.open_bracket(Open::Brace, start),
            Kind::CloseParen | Kind::CloseBracket => {
                self.open.pop_if(|open| matches!(open, Open::Round));
            }
            Kind::CloseBrace => {
                while self.open.pop_if(|open| matches!(open, Open::Round)).is_some() {}
                if let Some(Open::Template(quoting)) = self.open.pop() {
                    self.string_content(quoting);
                }
            }
            _ => {}
        }
    }

    fn open_bracket(&mut self, open: Open, start: usize) {
        self.open.push(open);
        if self.open.len() > MAX_NESTING {
            self.report(too_deep(self.span_from(start)));
            self.out.cut_short = true;
        }
    }
}
