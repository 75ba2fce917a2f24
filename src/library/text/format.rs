//! `String.format`, as `java.util.Formatter` does it in an English locale.

use super::Decimal;
use crate::bytecode::ClassId;
use crate::library::access::{new_string, push_text, words};
use crate::library::known::*;
use crate::unicode;
use crate::vm::{NativeEntry, Outcome, Thrown, Unpacked, Value, Vm, known, push_ascii};
use num_bigint::BigInt;

pub const NATIVES: &[NativeEntry] =
    &[("formatText", |vm, args| vm.frame(format(vm, vm.text(args.get(0))?.to_vec(), args.get(1))).tail())];

/// `%[index$][flags][width][.precision]conversion`
struct Specifier<'a> {
    /// Without the percent sign.
    source: &'a [u16],
    index: Option<usize>,
    flags: &'a [u16],
    width: Option<usize>,
    precision: Option<usize>,
    conversion: char,
    /// The letter after `%t`.
    time_field: Option<char>,
}

async fn format(vm: Vm, pattern: Vec<u16>, arguments: Value) -> Outcome {
    let (mut text, mut rest) = (Vec::with_capacity(pattern.len() + 64), &pattern[..]);
    let (mut ordinary, mut last) = (0.., usize::MAX);
    while let Some(at) = rest.iter().position(|&unit| unit == u16::from(b'%')) {
        text.extend(&rest[..at]);
        let specifier = Specifier::parse(vm, &rest[at + 1..])?;
        rest = &rest[at + 1 + specifier.source.len()..];
        let start = text.len();
        vm.reserve(specifier.width.max(specifier.precision).unwrap_or(0).saturating_add(start), 8)?;
        match specifier.conversion {
            '%' => push_ascii(&mut text, "%"),
            'n' => push_ascii(&mut text, "\n"),
            _ => {
                if !specifier.has(b'<') {
                    last = specifier.index.or_else(|| ordinary.next()).unwrap_or(0);
                }
                let message = || format!("Format specifier '{}'", specifier.written());
                let missing = || vm.exception(MISSING_ARGUMENT_EXCEPTION, &message());
                specifier.convert(vm, words(arguments).get(last).ok_or_else(missing)?.get(), &mut text).await?
            }
        };
        let pad_at = if specifier.has(b'-') { text.len() } else { start };
        pad(&mut text, start + specifier.width.unwrap_or(0), pad_at, b' ');
    }
    text.extend(rest);
    new_string(vm, &text)
}

/// Inserts as much `filler` as makes the text `len` long.
fn pad(text: &mut Vec<u16>, len: usize, at: usize, filler: u8) {
    let Some(count @ 1..) = len.checked_sub(text.len()) else { return };
    text.resize(len, 0);
    text.copy_within(at..len - count, at + count);
    text[at..at + count].fill(filler.into());
}

/// Splits off the leading units that are among `allowed`.
fn take<'a>(rest: &mut &'a [u16], allowed: &[u8]) -> &'a [u16] {
    let count = rest.iter().take_while(|&&unit| allowed.iter().any(|&byte| unit == u16::from(byte))).count();
    rest.split_off(..count).unwrap_or_default()
}

fn letter(unit: &u16) -> char {
    char::from_u32((*unit).into()).unwrap_or('?')
}

impl Specifier<'_> {
    /// From just after the percent sign.
    fn parse(vm: Vm, units: &[u16]) -> Outcome<Specifier<'_>> {
        const DIGITS: &[u8] = b"0123456789";
        let unknown = |char: char| vm.exception(UNKNOWN_CONVERSION_EXCEPTION, &format!("Conversion = '{char}'"));
        let malformed = || unknown(units.first().map_or('%', letter));
        let number = |digits: &[u16]| {
            let number = super::numbers::parse_long(digits, 10).and_then(|number| i32::try_from(number).ok());
            number.map(|number| number as usize).ok_or_else(malformed)
        };
        let mut rest = units;
        let position = take(&mut rest, DIGITS);
        let index = match take(&mut rest, b"$").len() {
            1 => Some(number(position)?.wrapping_sub(1)),
            _ => {
                rest = units;
                None
            }
        };
        let flags = take(&mut rest, b"-#+ 0,(<");
        let width = Some(take(&mut rest, DIGITS)).filter(|digits| !digits.is_empty()).map(number).transpose()?;
        let precision = match take(&mut rest, b".").len() {
            0 => None,
            1 => Some(number(take(&mut rest, DIGITS))?),
            _ => return Err(malformed()),
        };
        let conversion = rest.split_off_first().map(letter).filter(|&char| char.is_ascii_alphabetic() || char == '%');
        let conversion = conversion.ok_or_else(malformed)?;
        let time_field = rest.first().map(letter).filter(|char| char.is_ascii() && matches!(conversion, 't' | 'T'));
        let source = &units[..units.len() - rest.len() + usize::from(time_field.is_some())];
        let specifier = Specifier { source, index, flags, width, precision, conversion, time_field };
        let (allowed_flags, allows_precision) = match conversion {
            's' | 'S' | 'b' | 'B' | 'h' | 'H' => ("-", true),
            'c' | 'C' | '%' | 'n' => ("-", false),
            't' | 'T' if time_field.is_some() => ("-", false),
            'd' => ("-+ 0,(", false),
            'o' | 'x' | 'X' => ("-#0", false),
            'e' | 'E' => ("-#+ 0(", true),
            'f' | 'g' | 'G' => ("-#+ 0,(", true),
            _ => return Err(unknown(conversion)),
        };
        let refuse = |class: ClassId, message: String| Err(vm.exception(class, &message));
        if specifier.width.is_none() && (specifier.has(b'-') || specifier.has(b'0') && allowed_flags.contains('0')) {
            refuse(MISSING_WIDTH_EXCEPTION, specifier.written())
        } else if let Some(precision) = specifier.precision.filter(|_| !allows_precision) {
            refuse(FORMAT_PRECISION_EXCEPTION, precision.to_string())
        } else if let Some(flag) = flags.iter().map(letter).find(|&flag| flag != '<' && !allowed_flags.contains(flag)) {
            refuse(FORMAT_FLAGS_EXCEPTION, format!("Conversion = {}, Flags = {flag}", conversion.to_ascii_lowercase()))
        } else {
            Ok(specifier)
        }
    }

    fn written(&self) -> String {
        format!("%{}", String::from_utf16_lossy(self.source))
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.iter().any(|&unit| unit == u16::from(flag))
    }

    fn mismatch(&self, vm: Vm, value: Value) -> Thrown {
        let class = &vm.class(value.class().unwrap_or(known::ANY)).jvm_name;
        vm.exception(
            FORMAT_CONVERSION_EXCEPTION,
            &format!("{} != {class}", self.time_field.unwrap_or(self.conversion.to_ascii_lowercase())),
        )
    }

    async fn convert(&self, vm: Vm, value: Value, text: &mut Vec<u16>) -> Outcome<()> {
        let (conversion, start) = (self.conversion.to_ascii_lowercase(), text.len());
        let is_a = |name: &str| value.class().is_some_and(|class| vm.class(class).jvm_name == name);
        match (conversion, value.unpack()) {
            ('b', Unpacked::Null | Unpacked::Boolean(false)) => push_ascii(text, "false"),
            ('b', _) => push_ascii(text, "true"),
            ('s', _) | (_, Unpacked::Null) | ('c', Unpacked::Char(_)) => push_text(vm, value, text).await?,
            ('h', _) => push_ascii(text, &format!("{:x}", vm.call(known::HASH_CODE, [value]).await?.as_int())),
            ('c', Unpacked::Int(code)) => {
                text.extend_from_slice(char::from_u32(code as u32).unwrap_or('?').encode_utf16(&mut [0; 2]))
            }
            ('d' | 'o' | 'x', Unpacked::Byte(number)) => self.integer(number.into(), 8, text),
            ('d' | 'o' | 'x', Unpacked::Short(number)) => self.integer(number.into(), 16, text),
            ('d' | 'o' | 'x', Unpacked::Int(number)) => self.integer(number.into(), 32, text),
            ('d' | 'o' | 'x', Unpacked::Long(number)) => self.integer(number, 64, text),
            ('d' | 'o' | 'x', _) if is_a("java.math.BigInteger") => {
                self.big_integer(&vm.display(value).await?.parse().unwrap_or_default(), text)
            }
            ('e' | 'f' | 'g', Unpacked::Float(number)) => self.real(Decimal::for_format(number.into()), text),
            ('e' | 'f' | 'g', Unpacked::Double(number)) => self.real(Decimal::for_format(number), text),
            ('e' | 'f' | 'g', _) if is_a("java.math.BigDecimal") => {
                let shown = vm.display(value).await?;
                let (digits, exponent) = shown.split_once('E').unwrap_or((&shown, "0"));
                let mut decimal = Decimal::of_plain_text(digits);
                decimal.point += exponent.parse::<i16>().map_or(0, i32::from);
                self.real(decimal, text)
            }
            ('t', _) => push_ascii(text, &self.time(vm, value)?),
            _ => return Err(self.mismatch(vm, value)),
        };
        if let Some(precision) = self.precision.filter(|_| matches!(conversion, 's' | 'b' | 'h') || value.is_null()) {
            text.truncate(start + precision);
        }
        if conversion != self.conversion {
            let capitals = unicode::uppercase(&String::from_utf16_lossy(&text[start..]));
            text.truncate(start);
            text.extend(capitals.encode_utf16());
        }
        Ok(())
    }

    /// Of milliseconds since 1970, a `Date`, or a moment of `java.time`.
    fn time(&self, vm: Vm, value: Value) -> Outcome<String> {
        let field = |at: usize| words(value).get(at).map_or(0, |field| field.get().as_long());
        let of_millis = |millis: i64| (millis.div_euclid(1_000), millis.rem_euclid(1_000) * 1_000_000);
        let (seconds, nanos) = match value.class().map_or("", |class| &vm.class(class).jvm_name) {
            "java.lang.Long" => of_millis(value.as_long()),
            "java.util.Date" => of_millis(field(0)),
            "java.time.LocalTime" | "java.time.LocalDate" | "java.time.LocalDateTime" | "java.time.ZonedDateTime" => {
                (field(0), field(1))
            }
            _ => return Err(self.mismatch(vm, value)),
        };
        let letter = self.time_field.unwrap_or_default();
        let unknown = || vm.exception(UNKNOWN_CONVERSION_EXCEPTION, &format!("Conversion = 't{letter}'"));
        super::dates::conversion(letter, seconds, nanos).ok_or_else(unknown)
    }

    /// Octal and hexadecimal show a negative number's two's complement.
    fn integer(&self, number: i64, bits: u32, text: &mut Vec<u16>) {
        match self.conversion {
            'd' => self.signed(number < 0, "", itoa::Buffer::new().format(number.unsigned_abs()), text),
            _ => self.big_integer(&(number as u64 & u64::MAX >> (64 - bits)).into(), text),
        }
    }

    fn big_integer(&self, number: &BigInt, text: &mut Vec<u16>) {
        let (radix, prefix) = match self.conversion {
            'd' => (10, ""),
            'o' => (8, "0"),
            _ => (16, "0x"),
        };
        let digits = number.magnitude().to_str_radix(radix);
        self.signed(number.sign() == num_bigint::Sign::Minus, if self.has(b'#') { prefix } else { "" }, &digits, text)
    }

    fn real(&self, mut decimal: Decimal, text: &mut Vec<u16>) {
        let (value, precision) = (decimal.value, self.precision.unwrap_or(6) as i32);
        let digits = match self.conversion.to_ascii_lowercase() {
            _ if value.is_nan() => return push_ascii(text, "NaN"),
            _ if value.is_infinite() => "Infinity".to_owned(),
            'f' => decimal.fixed(precision),
            'e' => decimal.scientific(precision),
            _ => {
                let precision = precision.max(1);
                decimal.round(precision);
                match decimal.point {
                    point if (-3..=precision).contains(&point) => decimal.fixed(precision - point),
                    _ => decimal.scientific(precision - 1),
                }
            }
        };
        self.signed(value.is_sign_negative(), "", &digits, text)
    }

    /// Adds the sign, the grouping commas and the leading zeros.
    fn signed(&self, is_negative: bool, prefix: &str, digits: &str, text: &mut Vec<u16>) {
        let (open, close) = match is_negative {
            true if self.has(b'(') => ("(", ")"),
            true => ("-", ""),
            false if self.has(b'+') => ("+", ""),
            false if self.has(b' ') => (" ", ""),
            false => ("", ""),
        };
        let end = text.len() + self.width.filter(|_| self.has(b'0') && digits != "Infinity").unwrap_or(0);
        push_ascii(text, open);
        push_ascii(text, prefix);
        let zeros_at = text.len();
        let whole = if self.has(b',') { digits.bytes().take_while(u8::is_ascii_digit).count() } else { 0 };
        for (at, digit) in digits.bytes().enumerate() {
            if at > 0 && at < whole && (whole - at) % 3 == 0 {
                text.push(b','.into());
            }
            text.push(digit.into());
        }
        push_ascii(text, close);
        pad(text, end, zeros_at, b'0');
    }
}
