//! Operators and conversions on numbers, as the JVM defines them.

use super::{Outcome, Unpacked, Value, Vm};
use crate::bytecode::{MathOp, Numeric};

macro_rules! integer_math {
    ($vm:ident, $op:ident, $a:expr, $b:expr, $shift:expr, $unsigned:ty, $wrap:expr) => {{
        let (a, b) = ($a, $b);
        Ok($wrap(match $op {
            MathOp::Add => a.wrapping_add(b),
            MathOp::Sub => a.wrapping_sub(b),
            MathOp::Mul => a.wrapping_mul(b),
            MathOp::Div | MathOp::Rem if b == 0 => return Err($vm.division_by_zero()),
            MathOp::Div => a.wrapping_div(b),
            MathOp::Rem => a.wrapping_rem(b),
            MathOp::And => a & b,
            MathOp::Or => a | b,
            MathOp::Xor => a ^ b,
            MathOp::Shl => a.wrapping_shl($shift),
            MathOp::Shr => a.wrapping_shr($shift),
            MathOp::Ushr => (a as $unsigned).wrapping_shr($shift).cast_signed(),
            MathOp::Neg => a.wrapping_neg(),
            MathOp::Inv => !a,
            MathOp::Compare => return Ok(Value::int(a.cmp(&b) as i32)),
            MathOp::Less => return Ok((a < b).into()),
            MathOp::LessOrEqual => return Ok((a <= b).into()),
            MathOp::Equal => return Ok((a == b).into()),
        }))
    }};
}

macro_rules! floating_math {
    ($op:ident, $a:expr, $b:expr, $wrap:expr) => {{
        let (a, b) = ($a, $b);
        Ok($wrap(match $op {
            MathOp::Add => a + b,
            MathOp::Sub => a - b,
            MathOp::Mul => a * b,
            MathOp::Div => a / b,
            MathOp::Rem => a % b,
            MathOp::Neg => -a,
            // A value's only NaN is positive, so it sorts last.
            MathOp::Compare => return Ok(Value::int(a.total_cmp(&b) as i32)),
            MathOp::Less => return Ok((a < b).into()),
            MathOp::LessOrEqual => return Ok((a <= b).into()),
            MathOp::Equal => return Ok((a == b).into()),
            _ => unreachable!("floating point has no bit operators"),
        }))
    }};
}

impl Vm {
    #[inline(always)]
    pub fn math(self, op: MathOp, on: Numeric, a: Value, b: Value) -> Outcome {
        let shift = b.as_int() as u32;
        match on {
            Numeric::Long => integer_math!(self, op, a.as_long(), b.as_long(), shift, u64, |long| self.long(long)),
            Numeric::Double => floating_math!(op, a.as_double(), b.as_double(), Value::double),
            Numeric::Float => floating_math!(op, a.as_float(), b.as_float(), Value::float),
            _ => integer_math!(self, op, a.as_int(), b.as_int(), shift, u32, Value::int),
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn rare_double(self, op: MathOp, a: Value, b: Value) -> Value {
        self.math(op, Numeric::Double, a, b).unwrap_or_default()
    }

    #[inline(always)]
    pub fn convert(self, value: Value, to: Numeric) -> Value {
        if value.is_int() { self.convert_integer(value.as_int().into(), to) } else { self.convert_other(value, to) }
    }

    fn convert_other(self, value: Value, to: Numeric) -> Value {
        let real = match value.unpack() {
            Unpacked::Long(long) => return self.convert_integer(long, to),
            Unpacked::Float(float) => f64::from(float),
            Unpacked::Double(double) => double,
            _ => return self.convert_integer(value.as_int().into(), to),
        };
        match to {
            Numeric::Double => Value::double(real),
            Numeric::Float => Value::float(real as f32),
            Numeric::Long => self.long(real as i64),
            _ => self.convert_integer((real as i32).into(), to),
        }
    }

    #[inline(always)]
    fn convert_integer(self, integer: i64, to: Numeric) -> Value {
        match to {
            Numeric::Byte => Value::byte(integer as i8),
            Numeric::Short => Value::short(integer as i16),
            Numeric::Char => Value::char(integer as u16),
            Numeric::Int => Value::int(integer as i32),
            Numeric::Long => self.long(integer),
            Numeric::Float => Value::float(integer as f32),
            Numeric::Double => Value::double(integer as f64),
        }
    }
}
