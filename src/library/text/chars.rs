//! Characters, as the JDK sees them.

use crate::unicode::{category, is_lowercase, is_uppercase, lower, upper};
use crate::vm::{NativeEntry, Value};

pub const NATIVES: &[NativeEntry] = &[
    ("categoryCode", |vm, args| Ok(vm.string_from(category(args.get(0).as_char().into())))),
    ("hasCategory", |vm, args| {
        let own = category(args.get(0).as_char().into()).bytes().map(u16::from);
        Ok(own.zip(vm.text(args.get(1))?).all(|(own, &asked)| own == asked).into())
    }),
    ("digitOf", |_, args| {
        Ok(digit(args.get(0).as_char(), args.get(1).as_int() as u32).map_or(-1, |digit| digit as i32).into())
    }),
    ("Char.isLetter", |_, args| Ok(is_of(args.get(0).as_char(), u8::is_ascii_alphabetic, "L").into())),
    ("Char.isDigit", |_, args| Ok(is_of(args.get(0).as_char(), u8::is_ascii_digit, "Nd").into())),
    ("Char.isWhitespace", |_, args| Ok(is_whitespace(args.get(0).as_char()).into())),
    ("Char.isUpperCase", |_, args| Ok(char::from_u32(args.get(0).as_char().into()).is_some_and(is_uppercase).into())),
    ("Char.isLowerCase", |_, args| Ok(char::from_u32(args.get(0).as_char().into()).is_some_and(is_lowercase).into())),
    ("Char.uppercaseChar", |_, args| Ok(Value::char(upper(args.get(0).as_char().into()) as u16))),
    ("Char.lowercaseChar", |_, args| Ok(Value::char(lower(args.get(0).as_char().into()) as u16))),
];

#[inline(always)]
fn is_of(unit: u16, in_ascii: fn(&u8) -> bool, categories: &str) -> bool {
    if unit < 0x80 { in_ascii(&(unit as u8)) } else { category(unit.into()).starts_with(categories) }
}

pub fn is_whitespace(unit: u16) -> bool {
    is_of(unit, |ascii| matches!(ascii, 9..=13 | 28..=32), "Z")
}

/// As `Character.digit`: any script's decimal digits count, and the Latin letters, fullwidth too.
pub fn digit(unit: u16, radix: u32) -> Option<u32> {
    let code = u32::from(unit);
    let value = match code {
        0..0x80 => char::from(unit as u8).to_digit(36)?,
        0xFF01..0xFF5F => char::from((code - 0xFEE0) as u8).to_digit(36)?,
        // Each script's digits stand together, from zero up.
        _ => ((0..=code).rev().take_while(|&code| category(code) == "Nd").count() as u32).checked_sub(1)? % 10,
    };
    (value < radix).then_some(value)
}

pub fn fold_case(unit: u16) -> u16 {
    lower(upper(unit.into())) as u16
}

/// A lone surrogate is a code point of its own.
#[inline(always)]
pub fn code_point_at(text: &[u16], at: usize) -> Option<u32> {
    match *text.get(at)? {
        high @ 0xD800..0xDC00 => Some(paired(high, text.get(at + 1).copied())),
        unit => Some(unit.into()),
    }
}

#[cold]
fn paired(high: u16, next: Option<u16>) -> u32 {
    char::decode_utf16([high].into_iter().chain(next)).next().and_then(Result::ok).map_or(high.into(), u32::from)
}
