//! The values of numbers, characters and strings.

use std::num::IntErrorKind;

use crate::real;
use crate::syntax::ast::{Expr, ExprKind, Literal, StringPart};
use crate::syntax::lexer::Kind;
use crate::syntax::parser::Parser;

const MALFORMED_NUMBER: &str = "this is not a number that Kotlin can read";

/// `1_000`, `0xFFL`, `0b101u`, `1.5e3`, `2f`
fn number(text: &str) -> Result<Literal, &'static str> {
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        _ => (10, text),
    };
    let is_digit = |character: char| character.is_digit(radix);
    let mut groups = digits.split(|character| character != '_' && !is_digit(character));
    if groups.any(|group| group.starts_with('_') || group.ends_with('_')) {
        return Err("an underscore may only stand between digits");
    }
    let digits = digits.replace('_', "");
    if radix == 10 && digits.contains(['.', 'e', 'E', 'f', 'F']) {
        let parsed = match digits.strip_suffix(['f', 'F']) {
            Some(digits) => real::float(digits).map(Literal::Float),
            None => real::double(&digits).map(Literal::Double),
        };
        return parsed.ok_or(MALFORMED_NUMBER);
    }
    let (digits, suffix) = digits.split_at(digits.trim_end_matches(|character| !is_digit(character)).len());
    let (long, unsigned) = match suffix {
        "" => (false, false),
        "L" => (true, false),
        "u" | "U" => (false, true),
        "uL" | "UL" => (true, true),
        "l" => return Err("a Long ends in a capital 'L'"),
        _ => return Err(MALFORMED_NUMBER),
    };
    match u64::from_str_radix(digits, radix) {
        _ if radix == 10 && digits.len() > 1 && digits.starts_with('0') => Err("a number may not start with 0"),
        Ok(value) if unsigned || value <= i64::MAX as u64 => Ok(Literal::Integer { value, long, unsigned }),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => Err(MALFORMED_NUMBER),
        _ => Err("the value is out of range"),
    }
}

fn unescape(mut text: &str) -> Result<Vec<u16>, &'static str> {
    const ILLEGAL: &str = "illegal escape: a backslash may precede t, b, n, r, ', \", \\, $ or uXXXX";
    let mut units = Vec::with_capacity(text.len());
    while let Some((plain, escape)) = text.split_once('\\') {
        units.extend(plain.encode_utf16());
        let (unit, length) = match escape.bytes().next() {
            Some(b't') => (9, 1),
            Some(b'b') => (8, 1),
            Some(b'n') => (10, 1),
            Some(b'r') => (13, 1),
            Some(byte @ (b'\'' | b'"' | b'\\' | b'$')) => (byte.into(), 1),
            Some(b'u') => {
                let digits = escape.get(1..5).filter(|digits| !digits.starts_with('+'));
                (digits.and_then(|digits| u16::from_str_radix(digits, 16).ok()).ok_or(ILLEGAL)?, 5)
            }
            _ => return Err(ILLEGAL),
        };
        units.push(unit);
        text = &escape[length..];
    }
    units.extend(text.encode_utf16());
    Ok(units)
}

/// `'a'`, `'\n'`
fn character(text: &str) -> Result<Literal, &'static str> {
    let Some(content) = text[1..].strip_suffix('\'') else {
        // The lexer has reported the missing quote.
        return Ok(Literal::Char(0));
    };
    match unescape(content)?[..] {
        [unit] => Ok(Literal::Char(unit)),
        _ => Err("a character literal holds exactly one character; a string takes double quotes"),
    }
}

impl Parser<'_> {
    /// `null`, `true`, `1`, `'a'`
    pub(super) fn literal(&mut self) -> ExprKind {
        let literal = match self.kind() {
            Kind::Number => number(self.text(0)),
            Kind::Character => character(self.text(0)),
            Kind::Null => Ok(Literal::Null),
            kind => Ok(Literal::Boolean(kind == Kind::True)),
        };
        self.bump_value(literal).map_or(ExprKind::Error, ExprKind::Literal)
    }

    /// Takes the token that `value` was read from, and blames it for a failure.
    fn bump_value<T>(&mut self, value: Result<T, &str>) -> Option<T> {
        let span = self.bump();
        value.map_err(|message| self.error(span, message)).ok()
    }

    /// `"a $b ${c}"`, `"""raw"""`
    pub(super) fn string(&mut self) -> ExprKind {
        self.bump();
        let mut parts = Vec::new();
        loop {
            parts.push(match self.kind() {
                Kind::Text => StringPart::Text(self.bump_value(unescape(self.text(0))).unwrap_or_default()),
                Kind::RawText => {
                    let text = self.text(0).replace("\r\n", "\n").replace('\r', "\n");
                    self.bump();
                    StringPart::Text(text.encode_utf16().collect())
                }
                Kind::TemplateName => {
                    let (span, is_this, name) = (self.span(), self.text(0) == "this", self.bump_name());
                    StringPart::Expr(Expr {
                        span,
                        kind: if is_this { ExprKind::This(None) } else { ExprKind::Name(name) },
                    })
                }
                Kind::OpenTemplate => StringPart::Expr(self.template()),
                _ => break,
            });
        }
        self.expect(Kind::Unquote, "\"");
        ExprKind::String(parts)
    }

    /// `${value}`
    fn template(&mut self) -> Expr {
        self.bump();
        let value = self.enclosed(false, Self::expression);
        if !self.expect(Kind::CloseBrace, "}") {
            while !matches!(self.kind(), Kind::Unquote | Kind::End) {
                self.bump();
            }
        }
        value
    }
}
