//! The arithmetic of `java.math.BigInteger`. A number is an array of `Int`s: its sign, then its 32-bit digits from
//! the lowest up.

use super::access::{index, words};
use super::text::numbers::radix;
use crate::vm::{Args, NativeEntry, Outcome, Value, Vm};
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

pub const NATIVES: &[NativeEntry] = &[
    ("bigOfLong", |vm, args| store(vm, &args.get(0).as_long().into())),
    ("bigOfText", |vm, args| {
        let text = String::from_utf16_lossy(vm.text(args.get(0))?);
        let number = BigInt::parse_bytes(text.as_bytes(), radix(args.get(1))).filter(|_| !text.contains('_'));
        number.map_or(Ok(Value::NULL), |number| store(vm, &number))
    }),
    ("bigToText", |vm, args| {
        let number = load(args.get(0));
        vm.burn(digit_count(&number).saturating_pow(2) / 8);
        Ok(vm.string_from(&number.to_str_radix(radix(args.get(1)))))
    }),
    ("bigToLong", |vm, args| Ok(vm.long((load(args.get(0)) & BigInt::from(u64::MAX)).to_u64().unwrap_or(0) as i64))),
    ("bigBitLength", |_, args| {
        let number = load(args.get(0));
        Ok(Value::int(if number.is_negative() { !number } else { number }.bits() as i32))
    }),
    ("bigCompare", |_, args| Ok(Value::int(load(args.get(0)).cmp(&load(args.get(1))) as i32))),
    ("bigShift", |vm, args| match args.get(1).as_int() {
        bits @ 0.. => vm.reserve(bits as usize / 32, 16).and_then(|()| store(vm, &(load(args.get(0)) << bits))),
        bits => store(vm, &(load(args.get(0)) >> bits.unsigned_abs())),
    }),
    ("bigOperation", operation),
];

fn digit_count(number: &BigInt) -> usize {
    (number.bits() / 32) as usize
}

fn load(array: Value) -> BigInt {
    let mut words = words(array).iter().map(|field| field.get());
    let sign = if words.next().is_some_and(|sign| sign.as_int() < 0) { Sign::Minus } else { Sign::Plus };
    BigInt::new(sign, words.map(|digit| index(digit) as u32).collect())
}

fn store(vm: Vm, number: &BigInt) -> Outcome {
    vm.burn(digit_count(number));
    vm.reserve(digit_count(number), size_of::<Value>())?;
    let sign = number.signum().to_i32().unwrap_or(0);
    let words = [sign].into_iter().chain(number.iter_u32_digits().map(u32::cast_signed)).map(Value::int);
    Ok(vm.array_of(&words.collect::<Vec<_>>()).into())
}

/// The operator is a character; `g` is the greatest common divisor.
fn operation(vm: Vm, args: Args) -> Outcome {
    let (a, operator, b) = (load(args.get(0)), args.get(1).as_char() as u8, load(args.get(2)));
    if b"*/%g".contains(&operator) {
        vm.burn(digit_count(&a).saturating_mul(digit_count(&b)) / 32);
    }
    let result = match operator {
        b'/' | b'%' if b.is_zero() => {
            return Err(vm.exception(crate::vm::known::ARITHMETIC_EXCEPTION, "BigInteger divide by zero"));
        }
        b'+' => a + b,
        b'-' => a - b,
        b'*' => a * b,
        b'/' => a / b,
        b'%' => a % b,
        b'&' => a & b,
        b'|' => a | b,
        b'^' => a ^ b,
        _ => a.gcd(&b),
    };
    store(vm, &result)
}
