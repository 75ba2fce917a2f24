//! Reads text such as `-1.5e3` as the nearest `Double` or `Float`. The standard library's way adds 13 kB to the download.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

/// No number that lies halfway between two `Double`s has as many significant digits.
const MOST_DIGITS: usize = 800;

pub fn double(text: &str) -> Option<f64> {
    nearest(text, f64::MANTISSA_DIGITS as i32, f64::MIN_EXP)
}

pub fn float(text: &str) -> Option<f32> {
    nearest(text, f32::MANTISSA_DIGITS as i32, f32::MIN_EXP).map(|exact| exact as f32)
}

fn nearest(text: &str, precision: i32, least_exponent: i32) -> Option<f64> {
    let (sign, text) = signed(text);
    let (digits, tens) = decimal(text)?;
    let size = match tens + digits.len() as i64 {
        _ if digits.is_empty() => 0.0,
        ..-330 => 0.0,
        310.. => f64::INFINITY,
        _ => {
            let (bits, twos) = binary(&digits, tens as i32);
            let width = (u128::BITS - bits.leading_zeros()) as i32;
            let dropped = (width - precision).max(least_exponent - precision - twos).clamp(0, 127);
            let (kept, twice_rest) = (bits >> dropped, (bits & ((1 << dropped) - 1)) << 1);
            let goes_up = twice_rest + kept % 2 > 1 << dropped && dropped > 0;
            libm::scalbn((kept as u64 + u64::from(goes_up)) as f64, twos + dropped)
        }
    };
    Some(f64::from(sign) * size)
}

fn signed(text: &str) -> (i32, &str) {
    text.strip_prefix('-').map_or((1, text.strip_prefix('+').unwrap_or(text)), |rest| (-1, rest))
}

/// The significant digits, and the power of ten that the last is worth.
fn decimal(text: &str) -> Option<(Vec<u8>, i64)> {
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let ((whole, fraction), (sign, exponent)) = (number.split_once('.').unwrap_or((number, "")), signed(exponent));
    let mut digits = [whole.as_bytes(), fraction.as_bytes()].concat();
    if ![&digits, exponent.as_bytes()].iter().all(|part| !part.is_empty() && part.iter().all(u8::is_ascii_digit)) {
        return None;
    }
    let exponent = exponent.bytes().fold(0, |sum, digit| (sum * 10 + i64::from(digit - b'0')).min(1 << 40));
    digits.drain(..digits.iter().take_while(|&&digit| digit == b'0').count());
    let point = i64::from(sign) * exponent + digits.len() as i64 - fraction.len() as i64;
    while digits.pop_if(|digit| *digit == b'0').is_some() {}
    if digits.len() > MOST_DIGITS {
        digits.truncate(MOST_DIGITS);
        digits.push(b'1');
    }
    let tens = point - digits.len() as i64;
    Some((digits, tens))
}

/// The leading bits, and the power of two that the last is worth. If any are cut off, at least 60 are left, and the
/// last is set.
fn binary(digits: &[u8], tens: i32) -> (u128, i32) {
    if let (..20, Some(fives)) = (digits.len(), 5u64.checked_pow(tens.unsigned_abs()).map(u128::from)) {
        let number = u128::from(digits.iter().fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0')));
        if tens >= 0 {
            return (number * fives, tens);
        }
        let shift = number.leading_zeros();
        let quotient = (number << shift) / fives;
        return (quotient | u128::from(quotient * fives != number << shift), tens - shift as i32);
    }
    let fives = |count: i32| BigInt::from(5).pow(count.max(0) as u32);
    let (number, divisor) = (BigInt::parse_bytes(digits, 10).unwrap_or_default() * fives(tens), fives(-tens));
    let shift = 62 + divisor.bits() as i32 - number.bits() as i32;
    let (number, divisor) = (number << shift.max(0), divisor << (-shift).max(0));
    let quotient = (number.clone() / divisor.clone()).to_i64().unwrap_or_default();
    (quotient as u128 | u128::from(!(number % divisor).is_zero()), tens - shift)
}
