//! The decimal digits that JDK 17 gives a `Double` or a `Float`.
//!
//! They always read back as the same number, but are not always the fewest that would: `2e23` prints as
//! `1.9999999999999998E23`. So the shortest-digits routines of Rust cannot stand in for this.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Num, ToPrimitive};
use std::f64::consts::LOG2_10;
use std::num::Wrapping;

pub struct Decimal {
    /// For the sign, and for NaN and the infinities, which have no digits.
    pub value: f64,
    /// Each from 0 to 9.
    digits: Vec<u8>,
    /// How many digits stand before the decimal point; it may be negative, or more than there are.
    pub point: i32,
}

impl Decimal {
    pub fn of_double(value: f64) -> Decimal {
        Decimal::new(value, f64::MANTISSA_DIGITS as i32, f64::MIN_EXP, false)
    }

    pub fn of_float(value: f32) -> Decimal {
        Decimal::new(value.into(), f32::MANTISSA_DIGITS as i32, f32::MIN_EXP, false)
    }

    /// The digits that `%f` and `%e` round.
    pub fn for_format(value: f64) -> Decimal {
        Decimal::new(value, f64::MANTISSA_DIGITS as i32, f64::MIN_EXP, true)
    }

    /// Reads plain notation, such as `-12.50`.
    pub fn of_plain_text(text: &str) -> Decimal {
        let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).map(|byte| byte - b'0').collect::<Vec<_>>();
        let (all, whole) = (digits(text), digits(text.split('.').next().unwrap_or(text)).len());
        let zeros = all.iter().take_while(|&&digit| digit == 0).count();
        let point = if zeros == all.len() { 1 } else { whole as i32 - zeros as i32 };
        Decimal { value: if text.starts_with('-') { -1.0 } else { 1.0 }, digits: all[zeros..].to_vec(), point }
    }

    fn new(value: f64, precision: i32, least_exponent: i32, wants_two_digits: bool) -> Decimal {
        let mut decimal = Decimal { value, digits: Vec::with_capacity(20), point: 1 };
        if value == 0.0 || !value.is_finite() {
            return decimal;
        }
        let (fraction, exponent) = libm::frexp(value.abs());
        let binary = Binary {
            mantissa: (fraction * (1u64 << 53) as f64) as u64,
            exponent: exponent - 1,
            precision: precision - (least_exponent - exponent).max(0),
        };
        if binary.fraction_bits() == 0 && binary.exponent <= 62 {
            decimal.take_integer(value.abs() as u64, binary.exponent - binary.precision - 1);
        } else {
            decimal.take_fraction(&binary, wants_two_digits);
        }
        decimal
    }

    /// Rounds away as many digits as the `unsure_bits` at the end are worth.
    fn take_integer(&mut self, integer: u64, unsure_bits: i32) {
        let unit = 10u64.pow((1u64 << unsure_bits.max(0)).ilog10());
        let text = ((integer + unit / 2) / unit * unit).to_string();
        self.point = text.len() as i32;
        self.digits = text.trim_end_matches('0').bytes().map(|byte| byte - b'0').collect();
    }

    /// Steele and White's method: the value is `rest / unit`, and a neighbour lies twice `margin / unit` away.
    fn take_fraction(&mut self, binary: &Binary, wants_two_digits: bool) {
        let Binary { mantissa, exponent, precision } = *binary;
        let leading = mantissa as f64 / (1u64 << 52) as f64;
        let estimate = ((leading - 1.5) * 0.289529654 + 0.176091259 + f64::from(exponent) * LOG10_2).floor() as i32;
        let (rest_fives, unit_fives) = ((-estimate).max(0), estimate.max(0));
        let scaled = rest_fives + binary.fraction_bits() + exponent;
        let margin_twos = scaled - precision - i32::from(binary.used_bits() == 1);
        let (rest_twos, unit_twos) = (scaled - (binary.used_bits() - 1), unit_fives + binary.fraction_bits());
        let common = rest_twos.min(unit_twos).min(margin_twos);
        // Each is a factor, times powers of five and of two.
        let numbers = [
            (mantissa >> mantissa.trailing_zeros(), rest_fives, rest_twos),
            (1, unit_fives, unit_twos),
            (1, rest_fives, margin_twos),
        ]
        .map(|(factor, fives, twos)| (factor, fives as u32, (twos - common) as u32));
        let bits_of_fives =
            |fives: i32| if fives == 0 { 0 } else { (f64::from(fives) * LOG2_10 - f64::from(fives)) as i32 + 1 };
        let rest_bits = binary.used_bits() + rest_twos - common + bits_of_fives(rest_fives);
        let bits = rest_bits.max(unit_twos - common + 1 + bits_of_fives(unit_fives + 1));
        self.point = estimate + 1;
        // The JDK uses the narrowest type that fits at the start, and its later overflows show in the digits.
        let small = || numbers.map(|(factor, fives, twos)| (5u64.pow(fives) * factor) << twos);
        let big = || numbers.map(|(factor, fives, twos)| (BigInt::from(5).pow(fives) * factor) << twos);
        match bits {
            ..32 => self.generate(small().map(|number| Wrapping(number as i32)), false, wants_two_digits),
            32..64 => self.generate(small().map(|number| Wrapping(number as i64)), false, wants_two_digits),
            _ => self.generate(big(), true, wants_two_digits),
        }
    }

    fn generate<N>(&mut self, [mut rest, unit, mut margin]: [N; 3], ties_are_high: bool, wants_two_digits: bool)
    where
        N: Num + Clone + Ord + FromPrimitive + ToPrimitive,
    {
        let tenfold = |number: N| number * N::from_u8(10).unwrap_or_else(N::zero);
        let ten_units = tenfold(unit.clone());
        let mut is_first = true;
        let (low, high) = loop {
            let digit = (rest.clone() / unit.clone()).to_u8().unwrap_or(0);
            (rest, margin) = (tenfold(rest % unit.clone()), tenfold(margin));
            let (overflowed, reach) = (!is_first && margin <= N::zero(), rest.clone() + margin.clone());
            let low = overflowed || rest < margin;
            let high = overflowed || reach > ten_units || ties_are_high && reach == ten_units;
            if is_first && digit == 0 && !high {
                self.point -= 1
            } else {
                self.digits.push(digit)
            }
            let goes_on = is_first && (wants_two_digits || !(-2..9).contains(&self.point));
            if (low || high) && !goes_on {
                break (low, high);
            }
            is_first = false;
        };
        let excess = rest.clone() + rest - ten_units;
        let is_odd = self.digits.last().is_some_and(|digit| digit % 2 == 1);
        if high && (!low || excess > N::zero() || excess.is_zero() && is_odd) {
            self.round_up();
        }
    }

    fn round_up(&mut self) {
        let nines = self.digits.iter().rev().take_while(|&&digit| digit == 9).count();
        let kept = self.digits.len() - nines;
        self.digits[kept..].fill(0);
        if kept == 0 {
            self.digits.insert(0, 1);
            self.digits.truncate(nines.max(1));
            self.point += 1;
        } else {
            self.digits[kept - 1] += 1;
        }
    }

    /// Keeps so many digits, rounding half up.
    pub fn round(&mut self, count: i32) {
        let goes_up = count >= 0 && self.digit(count) >= '5';
        self.digits.truncate(count.max(0) as usize);
        if goes_up {
            self.round_up();
        }
    }

    fn digit(&self, at: i32) -> char {
        char::from(b'0' + usize::try_from(at).ok().and_then(|at| self.digits.get(at)).unwrap_or(&0))
    }

    fn written(&self, point: i32, decimals: i32) -> String {
        let places = point.min(1) - 1..point + decimals;
        let mut text = String::with_capacity(places.len() + 1);
        for at in places {
            if at == point {
                text.push('.');
            }
            text.push(self.digit(at));
        }
        text
    }

    /// Without a sign.
    pub fn fixed(mut self, decimals: i32) -> String {
        self.round(self.point + decimals);
        self.written(self.point, decimals)
    }

    /// Without a sign: `1.50e+03`.
    pub fn scientific(mut self, decimals: i32) -> String {
        self.round(decimals + 1);
        format!("{}e{:+03}", self.written(1, decimals), self.point - 1)
    }
}

/// As the JDK has it, a little short of `std::f64::consts::LOG10_2`.
#[allow(clippy::approx_constant)]
const LOG10_2: f64 = 0.301029995663981;

/// `mantissa` has its top bit at 52, which is worth two to the `exponent`.
#[derive(Clone, Copy)]
struct Binary {
    mantissa: u64,
    exponent: i32,
    precision: i32,
}

impl Binary {
    fn used_bits(&self) -> i32 {
        53 - self.mantissa.trailing_zeros() as i32
    }

    fn fraction_bits(&self) -> i32 {
        (self.used_bits() - self.exponent - 1).max(0)
    }
}

/// As `toString`.
impl std::fmt::Display for Decimal {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let sign = if self.value.is_sign_negative() { "-" } else { "" };
        let written = |point: i32| self.written(point, (self.digits.len() as i32 - point).max(1));
        match self.point {
            _ if self.value.is_nan() => write!(out, "NaN"),
            _ if self.value.is_infinite() => write!(out, "{sign}Infinity"),
            -2..8 => write!(out, "{sign}{}", written(self.point)),
            point => write!(out, "{sign}{}E{}", written(1), point - 1),
        }
    }
}
