//! `kotlin.math`, and the bits of numbers. `libm` computes the same on every host, so a seed gives one trace.

mod rounded;

use crate::bytecode::Numeric;
use crate::vm::{Args, NativeEntry, Outcome, Unpacked, Value, Vm, known};

macro_rules! unary {
    ($name:literal, $function:path) => {
        ($name, |vm, args| real(vm, args, |_, x| $function(x)))
    };
}

pub const NATIVES: &[NativeEntry] = &[
    unary!("sin", rounded::sin),
    unary!("cos", rounded::cos),
    unary!("tan", rounded::tan),
    unary!("asin", libm::asin),
    unary!("acos", libm::acos),
    unary!("atan", libm::atan),
    unary!("sinh", libm::sinh),
    unary!("cosh", libm::cosh),
    unary!("tanh", libm::tanh),
    unary!("asinh", libm::asinh),
    unary!("acosh", libm::acosh),
    unary!("atanh", libm::atanh),
    unary!("sqrt", f64::sqrt),
    unary!("cbrt", libm::cbrt),
    unary!("exp", rounded::exp),
    unary!("expm1", libm::expm1),
    unary!("ln", rounded::ln),
    unary!("ln1p", libm::log1p),
    unary!("log10", rounded::log10),
    unary!("ceil", f64::ceil),
    unary!("floor", f64::floor),
    unary!("truncate", f64::trunc),
    unary!("round", f64::round_ties_even),
    ("atan2", |vm, args| real(vm, args, libm::atan2)),
    ("hypot", |vm, args| real(vm, args, libm::hypot)),
    ("withSign", |vm, args| real(vm, args, f64::copysign)),
    ("pow", |vm, args| real(vm, args, rounded::pow)),
    ("nextTowards", |_, args| match args.get(0).unpack() {
        Unpacked::Float(from) => Ok(Value::float(libm::nextafterf(from, args.get(1).as_float()))),
        _ => Ok(libm::nextafter(args.get(0).as_double(), args.get(1).as_double()).into()),
    }),
    ("Double.toBits", |vm, args| Ok(vm.long(args.get(0).as_double().to_bits() as i64))),
    ("Float.toBits", |_, args| Ok(args.get(0).as_int().into())),
    ("doubleFromBits", |_, args| Ok(f64::from_bits(args.get(0).as_long() as u64).into())),
    ("floatFromBits", |_, args| Ok(Value::float(args.get(0).as_float()))),
    ("countOneBits", |_, args| count_bits(args, u32::count_ones, u64::count_ones)),
    ("countLeadingZeroBits", |_, args| count_bits(args, u32::leading_zeros, u64::leading_zeros)),
    ("lastOfProgression", last_of_progression),
];

/// Works on the last two arguments, since `java.lang.Math` passes itself first.
#[inline(always)]
fn real(vm: Vm, args: Args, function: fn(f64, f64) -> f64) -> Outcome {
    let (before, last) = (args.get(args.count().wrapping_sub(2)), args.get(args.count().wrapping_sub(1)));
    vm.burn(1);
    Ok(match last.unpack() {
        Unpacked::Float(last) => Value::float(function(before.as_float().into(), last.into()) as f32),
        _ => function(before.as_double(), last.as_double()).into(),
    })
}

fn count_bits(args: Args, of_int: fn(u32) -> u32, of_long: fn(u64) -> u32) -> Outcome {
    let value = args.get(0);
    Ok(Value::int(if value.is_int() { of_int(value.as_int() as u32) } else { of_long(value.as_long() as u64) } as i32))
}

fn last_of_progression(vm: Vm, args: Args) -> Outcome {
    let [start, end, step] = args.take().map(|value| vm.convert(value, Numeric::Long).as_long());
    if step == 0 || (step > 0) != (start < end) {
        return Ok(args.get(1));
    }
    let overshoot = (start.abs_diff(end) % step.unsigned_abs()) as i64;
    let kind = match args.get(0).class() {
        Some(known::LONG) => Numeric::Long,
        Some(known::CHAR) => Numeric::Char,
        _ => Numeric::Int,
    };
    Ok(vm.convert(vm.long(end - overshoot * step.signum()), kind))
}
