//! Reading numbers from text, and writing integers in any radix.

use super::Decimal;
use super::chars::digit;
use super::strings::scanned;
use crate::real;
use crate::vm::{NativeEntry, Value};

pub const NATIVES: &[NativeEntry] = &[
    ("parseLong", |vm, args| {
        Ok(parse_long(scanned(vm, args.get(0))?, radix(args.get(1))).map(|long| vm.long(long)).into())
    }),
    ("radixText", |vm, args| {
        Ok(vm.string_from(&num_bigint::BigInt::from(args.get(0).as_long()).to_str_radix(radix(args.get(1)))))
    }),
    ("String.toDoubleOrNull", |vm, args| Ok(parse_real(scanned(vm, args.get(0))?, real::double).into())),
    ("String.toFloatOrNull", |vm, args| {
        Ok(parse_real(scanned(vm, args.get(0))?, real::float).map(Value::float).into())
    }),
    ("roundExactly", |vm, args| {
        // No Double has more decimals than this.
        let exact = format!("{:.1074}", args.get(0).as_double());
        let sign = if exact.starts_with('-') { "-" } else { "" };
        Ok(vm.string_from(&format!("{sign}{}", Decimal::of_plain_text(&exact).fixed(args.get(1).as_int()))))
    }),
];

pub fn radix(value: Value) -> u32 {
    value.as_int().clamp(2, 36) as u32
}

pub fn parse_long(text: &[u16], radix: u32) -> Option<i64> {
    let (sign, digits) = match u8::try_from(*text.first()?) {
        Ok(b'-') => (-1, &text[1..]),
        Ok(b'+') => (1, &text[1..]),
        _ => (1, text),
    };
    let shift_in = |sum: i64, &unit| sum.checked_mul(radix.into())?.checked_add(sign * i64::from(digit(unit, radix)?));
    digits.iter().try_fold(0, shift_in).filter(|_| !digits.is_empty())
}

/// Java's syntax, which allows a type suffix and surrounding blanks.
fn parse_real<T: From<f32>>(text: &[u16], parse: fn(&str) -> Option<T>) -> Option<T> {
    let text = String::from_utf16(text).ok()?;
    match text.trim_matches(|char| char <= ' ') {
        "NaN" | "+NaN" | "-NaN" => Some(f32::NAN.into()),
        "Infinity" | "+Infinity" => Some(f32::INFINITY.into()),
        "-Infinity" => Some(f32::NEG_INFINITY.into()),
        text => parse(text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text)),
    }
}
