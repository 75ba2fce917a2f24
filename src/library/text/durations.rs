//! How a `kotlin.time.Duration` is written.

use crate::library::access::fields;
use crate::vm::{Args, NativeEntry, Outcome, Vm};

pub const NATIVES: &[NativeEntry] = &[
    ("Duration.toString", |vm, args| Ok(vm.string_from(&Span::of(vm, args)?.in_mixed_units()))),
    ("Duration.toIsoString", |vm, args| Ok(vm.string_from(&Span::of(vm, args)?.in_iso_8601()))),
];

const SECOND: u64 = 1_000_000_000;
/// The amount that stands for infinity.
const ENDLESS: u64 = (1 << 62) - 1;

struct Span {
    sign: &'static str,
    is_infinite: bool,
    seconds: u64,
    nanos: u64,
}

impl Span {
    fn of(vm: Vm, args: Args) -> Outcome<Span> {
        let [amount, unit] = fields(vm, args.get(0))?.each_ref().map(|field| field.get().as_long());
        let (size, unit) = (amount.unsigned_abs(), (unit as u64).clamp(1, SECOND));
        let sign = if amount < 0 { "-" } else { "" };
        Ok(Span {
            sign,
            is_infinite: size == ENDLESS,
            seconds: size / (SECOND / unit),
            nanos: size % (SECOND / unit) * unit,
        })
    }

    fn in_mixed_units(&self) -> String {
        let Span { sign, is_infinite, seconds, nanos } = *self;
        if is_infinite {
            return format!("{sign}Infinity");
        }
        let last = match nanos {
            _ if seconds > 0 || nanos == 0 => with_fraction(seconds % 60, nanos, 9, false) + "s",
            1_000_000.. => with_fraction(nanos / 1_000_000, nanos % 1_000_000, 6, false) + "ms",
            1_000.. => with_fraction(nanos / 1_000, nanos % 1_000, 3, false) + "us",
            _ => format!("{nanos}ns"),
        };
        let parts = [
            format!("{}d", seconds / 86_400),
            format!("{}h", seconds / 3_600 % 24),
            format!("{}m", seconds / 60 % 60),
            last,
        ];
        let is_zero = |part: &String| part.len() == 2 && part.starts_with('0');
        let Some(first) = parts.iter().position(|part| !is_zero(part)) else { return "0s".to_owned() };
        let shown = &parts[first..=parts.iter().rposition(|part| !is_zero(part)).unwrap_or(first)];
        if shown.len() > 1 && !sign.is_empty() {
            format!("-({})", shown.join(" "))
        } else {
            format!("{sign}{}", shown.join(" "))
        }
    }

    fn in_iso_8601(&self) -> String {
        let Span { sign, is_infinite, seconds, nanos } = *self;
        if is_infinite {
            return format!("{sign}PT9999999999999H");
        }
        let (hours, minutes, has_seconds) = (seconds / 3_600, seconds / 60 % 60, seconds % 60 + nanos > 0);
        let mut text = format!("{sign}PT");
        if hours > 0 {
            text += &format!("{hours}H");
        }
        if minutes > 0 || has_seconds && hours > 0 {
            text += &format!("{minutes}M");
        }
        if has_seconds || seconds == 0 {
            text += &(with_fraction(seconds % 60, nanos, 9, true) + "S");
        }
        text
    }
}

/// Decimals come in threes, except that the ordinary form may have just one or two.
fn with_fraction(whole: u64, fraction: u64, width: usize, is_iso: bool) -> String {
    let decimals = format!("{fraction:0width$}");
    match decimals.trim_end_matches('0').len() {
        0 => whole.to_string(),
        used @ ..3 if !is_iso => format!("{whole}.{}", &decimals[..used]),
        used => format!("{whole}.{}", &decimals[..used.next_multiple_of(3)]),
    }
}
