//! The functions that HotSpot rounds better than `libm` does, which gives `exp(1.0)` one bit off `E`. Working with
//! pairs of doubles makes them round correctly nearly always, at a twentieth of the download of tables that always do.

use std::f64::consts::{FRAC_PI_2, LN_2, LOG10_E};

/// The sum of two doubles, the second too small to change the first.
#[derive(Clone, Copy)]
struct Wide(f64, f64);

const WIDE_LN_2: Wide = Wide(LN_2, 2.3190468138462996e-17);
const WIDE_LOG10_E: Wide = Wide(LOG10_E, 1.098319650216765e-17);
const WIDE_FRAC_PI_2: Wide = Wide(FRAC_PI_2, 6.123233995736766e-17);
/// What is left of a quarter turn after those two.
const FRAC_PI_2_REST: f64 = -1.4973849048591698e-33;

impl Wide {
    fn sum(a: f64, b: f64) -> Wide {
        let sum = a + b;
        let from_b = sum - a;
        Wide(sum, (a - (sum - from_b)) + (b - from_b))
    }

    /// Dekker's product: halves of 26 bits multiply exactly.
    fn product(a: f64, b: f64) -> Wide {
        let [(a_high, a_low), (b_high, b_low)] = [a, b].map(|x| {
            let high = x * 134_217_729.0 - (x * 134_217_729.0 - x);
            (high, x - high)
        });
        Wide(a * b, a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low)
    }

    fn plus(self, other: Wide) -> Wide {
        let sum = Wide::sum(self.0, other.0);
        Wide::sum(sum.0, sum.1 + self.1 + other.1)
    }

    fn times(self, other: Wide) -> Wide {
        let product = Wide::product(self.0, other.0);
        Wide::sum(product.0, product.1 + self.0 * other.1 + self.1 * other.0)
    }

    fn over(self, other: Wide) -> Wide {
        let quotient = self.0 / other.0;
        Wide::sum(quotient, self.plus(other.times(Wide(-quotient, 0.0))).0 / other.0)
    }

    /// Exact where it matters: a power such as 1e23 lies just halfway between two doubles.
    fn to_the(self, exponent: u16) -> Wide {
        (0..u16::BITS - exponent.leading_zeros()).rev().fold(Wide(1.0, 0.0), |power, bit| {
            if exponent >> bit & 1 == 1 { power.times(power).times(self) } else { power.times(power) }
        })
    }

    /// Less so many times the unit.
    fn less(self, count: f64, unit: Wide) -> Wide {
        self.plus(Wide::product(-count, unit.0)).plus(Wide::product(-count, unit.1))
    }

    /// `1 + x/d(1) * (1 + x/d(2) * (...))`. The inner terms are so small that plain doubles serve.
    fn series(self, divisor: impl Fn(f64) -> f64) -> Wide {
        let inner = (5..18).rev().fold(1.0, |inner, n| 1.0 + inner * (self.0 / divisor(n.into())));
        let widen = |inner: Wide, n: i32| inner.times(self).over(Wide(divisor(n.into()), 0.0)).plus(Wide(1.0, 0.0));
        (1..5).rev().fold(Wide(inner, 0.0), widen)
    }

    /// Its exponential, as a number near one and a power of two.
    fn exp(self) -> (Wide, i32) {
        let twos = (self.0 / LN_2).round_ties_even();
        (self.less(twos, WIDE_LN_2).series(|n| n), twos as i32)
    }

    /// One step of Newton's method from `libm`'s answer.
    fn ln(x: f64) -> Wide {
        let near = libm::log(x);
        let (inverse, twos) = Wide(-near, 0.0).exp();
        inverse.times(Wide(libm::scalbn(x, twos), 0.0)).plus(Wide(-1.0, 0.0)).plus(Wide(near, 0.0))
    }

    /// The sine of `x` and so many quarter turns.
    fn sin(x: f64, quarters: i64) -> Wide {
        let turned = (x / FRAC_PI_2).round_ties_even();
        let angle = Wide(x, 0.0).less(turned, WIDE_FRAC_PI_2).plus(Wide(-turned * FRAC_PI_2_REST, 0.0));
        let (square, quarters) = (angle.times(angle), turned as i64 + quarters);
        let size = match quarters & 1 {
            0 => angle.times(square.series(|n| -2.0 * n * (2.0 * n + 1.0))),
            _ => square.series(|n| -2.0 * n * (2.0 * n - 1.0)),
        };
        if quarters & 2 == 0 { size } else { Wide(-size.0, -size.1) }
    }
}

fn exponential(x: Wide) -> f64 {
    let (near_one, twos) = x.exp();
    libm::scalbn(near_one.0, twos)
}

fn has_logarithm(x: f64) -> bool {
    x > 0.0 && x.is_finite()
}

fn is_modest_angle(x: f64) -> bool {
    (1e-9..1e9).contains(&x.abs())
}

pub fn exp(x: f64) -> f64 {
    if x.abs() < 700.0 { exponential(Wide(x, 0.0)) } else { libm::exp(x) }
}

pub fn ln(x: f64) -> f64 {
    if has_logarithm(x) { Wide::ln(x).0 } else { libm::log(x) }
}

pub fn log10(x: f64) -> f64 {
    if has_logarithm(x) { Wide::ln(x).times(WIDE_LOG10_E).0 } else { libm::log10(x) }
}

pub fn pow(x: f64, y: f64) -> f64 {
    let near = libm::pow(x, y);
    match near.abs() {
        // C makes these powers of one 1, and Java makes them NaN.
        _ if x.abs() == 1.0 && !y.is_finite() => f64::NAN,
        1e-250..1e250 if y >= 1.0 && y == f64::from(y as u16) => Wide(x, 0.0).to_the(y as u16).0,
        1e-300..1e300 if near.abs() != 1.0 => exponential(Wide::ln(x.abs()).times(Wide(y, 0.0))).copysign(near),
        _ => near,
    }
}

pub fn sin(x: f64) -> f64 {
    if is_modest_angle(x) { Wide::sin(x, 0).0 } else { libm::sin(x) }
}

pub fn cos(x: f64) -> f64 {
    if is_modest_angle(x) { Wide::sin(x, 1).0 } else { libm::cos(x) }
}

pub fn tan(x: f64) -> f64 {
    if is_modest_angle(x) { Wide::sin(x, 0).over(Wide::sin(x, 1)).0 } else { libm::tan(x) }
}
