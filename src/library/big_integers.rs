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
        let text = vm.text(args.get(0))?;
        vm.toil(if radix(args.get(1)).is_power_of_two() { text.len() } else { conversion_cost(text.len() / 10) })?;
        let text = String::from_utf16_lossy(text);
        let number = BigInt::parse_bytes(text.as_bytes(), radix(args.get(1))).filter(|_| !text.contains('_'));
        number.map_or(Ok(Value::NULL), |number| store(vm, &number))
    }),
    ("bigToText", |vm, args| {
        let number = load(vm, args.get(0));
        // In a power of two, each digit can be read off the bits.
        let is_linear = radix(args.get(1)).is_power_of_two();
        vm.toil(if is_linear { digit_count(&number) } else { conversion_cost(digit_count(&number)) })?;
        vm.reserve(digit_count(&number), 5 * 32)?;
        Ok(vm.string_from(&number.to_str_radix(radix(args.get(1)))))
    }),
    (
        "bigToLong",
        |vm, args| Ok(vm.long((load(vm, args.get(0)) & BigInt::from(u64::MAX)).to_u64().unwrap_or(0) as i64)),
    ),
    ("bigBitLength", |vm, args| {
        let number = load(vm, args.get(0));
        Ok(Value::int(if number.is_negative() { !number } else { number }.bits() as i32))
    }),
    ("bigCompare", |vm, args| Ok(Value::int(load(vm, args.get(0)).cmp(&load(vm, args.get(1))) as i32))),
    ("bigShift", |vm, args| match args.get(1).as_int() {
        bits @ 0.. => vm.reserve(bits as usize / 32, 16).and_then(|()| store(vm, &(load(vm, args.get(0)) << bits))),
        bits => store(vm, &(load(vm, args.get(0)) >> bits.unsigned_abs())),
    }),
    ("bigOperation", operation),
];

fn digit_count(number: &BigInt) -> usize {
    (number.bits() / 32) as usize
}

fn conversion_cost(digits: usize) -> usize {
    (digits / 8).saturating_pow(2)
}

/// In ticks, beyond reading and writing the numbers, which have so many digits.
fn cost(operator: u8, a: usize, b: usize) -> usize {
    let (short, long) = (a.min(b), a.max(b));
    match operator {
        b'*' => long.saturating_mul((short / 32).min(short.isqrt())),
        b'/' | b'%' => (a.saturating_sub(b) / 32).saturating_mul(b),
        b'g' => long.saturating_mul(short / 32).saturating_add(short.saturating_pow(2)),
        _ => 0,
    }
}

fn load(vm: Vm, array: Value) -> BigInt {
    vm.burn(words(array).len() / 4);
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
    let (a, operator, b) = (load(vm, args.get(0)), args.get(1).as_char() as u8, load(vm, args.get(2)));
    vm.toil(cost(operator, digit_count(&a), digit_count(&b)))?;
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
        _ if a.is_zero() || b.is_zero() => (a + b).abs(),
        // The library's way takes the square of the longer one's length.
        _ if a.bits() > b.bits() => (a % &b).gcd(&b),
        _ => (b % &a).gcd(&a),
    };
    store(vm, &result)
}
