//! `String.format`, as `java.util.Formatter` does it in an English locale.

use super::Decimal;
use crate::bytecode::ClassId;
use crate::library::access::{new_string, text_of, words};
use crate::library::known::*;
use crate::unicode;
use crate::vm::{NativeEntry, Outcome, Thrown, Unpacked, Value, Vm, known};
use num_bigint::BigInt;

pub const NATIVES: &[NativeEntry] =
    &[("formatText", |vm, args| vm.frame(format(vm, vm.text(args.get(0))?.to_vec(), args.get(1))).tail())];

/// `%[index$][flags][width][.precision]conversion`
struct Specifier {
    /// For messages.
    written: String,
    index: Option<usize>,
    flags: String,
    width: Option<usize>,
    precision: Option<usize>,
    conversion: char,
    /// The letter after `%t`.
    time_field: Option<char>,
}

async fn format(vm: Vm, pattern: Vec<u16>, arguments: Value) -> Outcome {
    let (mut text, mut rest) = (Vec::new(), &pattern[..]);
    let (mut ordinary, mut last) = (0.., usize::MAX);
    while let Some(at) = rest.iter().position(|&unit| unit == u16::from(b'%')) {
        text.extend(&rest[..at]);
        let specifier = Specifier::parse(vm, &rest[at + 1..])?;
        rest = &rest[at + specifier.written.len()..];
        vm.reserve(specifier.width.max(specifier.precision).unwrap_or(0).saturating_add(text.len()), 8)?;
        let piece = match specifier.conversion {
            '%' => vec![b'%'.into()],
            'n' => vec![b'\n'.into()],
            _ => {
                if !specifier.has('<') {
                    last = specifier.index.or_else(|| ordinary.next()).unwrap_or(0);
                }
                let missing =
                    || vm.exception(MISSING_ARGUMENT_EXCEPTION, &format!("Format specifier '{}'", specifier.written));
                specifier.convert(vm, words(arguments).get(last).ok_or_else(missing)?.get()).await?
            }
        };
        let padding = vec![u16::from(b' '); specifier.width.unwrap_or(0).saturating_sub(piece.len())];
        text.extend(if specifier.has('-') { [piece, padding] } else { [padding, piece] }.concat());
    }
    text.extend(rest);
    new_string(vm, &text)
}

impl Specifier {
    /// From just after the percent sign.
    fn parse(vm: Vm, units: &[u16]) -> Outcome<Specifier> {
        let chars = || units.iter().map(|&unit| char::from_u32(unit.into()).unwrap_or('?'));
        let options: String = chars().take_while(|&char| char.is_ascii_digit() || "$-#+ ,(<.".contains(char)).collect();
        let unknown = |char: char| vm.exception(UNKNOWN_CONVERSION_EXCEPTION, &format!("Conversion = '{char}'"));
        let malformed = || unknown(chars().next().unwrap_or('%'));
        let conversion = chars().nth(options.len()).filter(|&char| char.is_ascii_alphabetic() || char == '%');
        let conversion = conversion.ok_or_else(malformed)?;
        let number = |digits: &str| digits.parse::<u32>().map(|number| number as usize).map_err(|_| malformed());
        let (index, rest) = options.split_once('$').map_or((None, &*options), |(index, rest)| (Some(index), rest));
        let (rest, precision) = rest.split_once('.').map_or((rest, None), |(rest, precision)| (rest, Some(precision)));
        let (flags, width) = rest.split_at(rest.find(|char| matches!(char, '1'..='9')).unwrap_or(rest.len()));
        let time_field = chars().nth(options.len() + 1).filter(|char| char.is_ascii() && "tT".contains(conversion));
        let specifier = Specifier {
            time_field,
            written: format!("%{options}{conversion}{}", String::from_iter(time_field)),
            index: index.map(number).transpose()?.map(|index| index.wrapping_sub(1)),
            flags: flags.to_owned(),
            width: (!width.is_empty()).then(|| number(width)).transpose()?,
            precision: precision.map(number).transpose()?,
            conversion,
        };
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
        if specifier.width.is_none() && (specifier.has('-') || specifier.has('0') && allowed_flags.contains('0')) {
            refuse(MISSING_WIDTH_EXCEPTION, specifier.written)
        } else if let Some(precision) = specifier.precision.filter(|_| !allows_precision) {
            refuse(FORMAT_PRECISION_EXCEPTION, precision.to_string())
        } else if let Some(flag) = flags.chars().find(|&flag| flag != '<' && !allowed_flags.contains(flag)) {
            refuse(FORMAT_FLAGS_EXCEPTION, format!("Conversion = {}, Flags = {flag}", conversion.to_ascii_lowercase()))
        } else {
            Ok(specifier)
        }
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn mismatch(&self, vm: Vm, value: Value) -> Thrown {
        let class = &vm.class(value.class().unwrap_or(known::ANY)).jvm_name;
        vm.exception(
            FORMAT_CONVERSION_EXCEPTION,
            &format!("{} != {class}", self.time_field.unwrap_or(self.conversion.to_ascii_lowercase())),
        )
    }

    async fn convert(&self, vm: Vm, value: Value) -> Outcome<Vec<u16>> {
        let conversion = self.conversion.to_ascii_lowercase();
        let is_a = |name: &str| value.class().is_some_and(|class| vm.class(class).jvm_name == name);
        let units = |text: String| text.encode_utf16().collect::<Vec<u16>>();
        let mut text = match (conversion, value.unpack()) {
            ('b', Unpacked::Null | Unpacked::Boolean(false)) => units(false.to_string()),
            ('b', _) => units(true.to_string()),
            ('s', _) | (_, Unpacked::Null) | ('c', Unpacked::Char(_)) => text_of(vm, value).await?,
            ('h', _) => units(format!("{:x}", vm.call(known::HASH_CODE, [value]).await?.as_int())),
            ('c', Unpacked::Int(code)) => units(char::from_u32(code as u32).unwrap_or('?').to_string()),
            ('d' | 'o' | 'x', Unpacked::Byte(number)) => units(self.integer(number.into(), 8)),
            ('d' | 'o' | 'x', Unpacked::Short(number)) => units(self.integer(number.into(), 16)),
            ('d' | 'o' | 'x', Unpacked::Int(number)) => units(self.integer(number.into(), 32)),
            ('d' | 'o' | 'x', Unpacked::Long(number)) => units(self.integer(number, 64)),
            ('d' | 'o' | 'x', _) if is_a("java.math.BigInteger") => {
                units(self.big_integer(&vm.display(value).await?.parse().unwrap_or_default()))
            }
            ('e' | 'f' | 'g', Unpacked::Float(number)) => units(self.real(Decimal::for_format(number.into()))),
            ('e' | 'f' | 'g', Unpacked::Double(number)) => units(self.real(Decimal::for_format(number))),
            ('e' | 'f' | 'g', _) if is_a("java.math.BigDecimal") => {
                let text = vm.display(value).await?;
                let (digits, exponent) = text.split_once('E').unwrap_or((&text, "0"));
                let mut decimal = Decimal::of_plain_text(digits);
                decimal.point += exponent.parse::<i16>().map_or(0, i32::from);
                units(self.real(decimal))
            }
            ('t', _) => units(self.time(vm, value)?),
            _ => return Err(self.mismatch(vm, value)),
        };
        if matches!(conversion, 's' | 'b' | 'h') || value.is_null() {
            text.truncate(self.precision.unwrap_or(usize::MAX));
        }
        Ok(if conversion == self.conversion {
            text
        } else {
            units(unicode::uppercase(&String::from_utf16_lossy(&text)))
        })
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
    fn integer(&self, number: i64, bits: u32) -> String {
        let unsigned = number as u64 & u64::MAX >> (64 - bits);
        self.big_integer(&if self.conversion == 'd' { number.into() } else { unsigned.into() })
    }

    fn big_integer(&self, number: &BigInt) -> String {
        let (radix, prefix) = match self.conversion {
            'd' => (10, ""),
            'o' => (8, "0"),
            _ => (16, "0x"),
        };
        let digits = number.magnitude().to_str_radix(radix);
        self.signed(number.sign() == num_bigint::Sign::Minus, if self.has('#') { prefix } else { "" }, &digits)
    }

    fn real(&self, mut decimal: Decimal) -> String {
        let (value, precision) = (decimal.value, self.precision.unwrap_or(6) as i32);
        let digits = match self.conversion.to_ascii_lowercase() {
            _ if value.is_nan() => return "NaN".to_owned(),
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
        self.signed(value.is_sign_negative(), "", &digits)
    }

    /// Adds the sign, the grouping commas and the leading zeros.
    fn signed(&self, is_negative: bool, prefix: &str, digits: &str) -> String {
        let (open, close) = match is_negative {
            true if self.has('(') => ("(", ")"),
            true => ("-", ""),
            false if self.has('+') => ("+", ""),
            false if self.has(' ') => (" ", ""),
            false => ("", ""),
        };
        let whole = if self.has(',') { digits.bytes().take_while(u8::is_ascii_digit).count() } else { 0 };
        let mut grouped = String::new();
        for (at, digit) in digits.chars().enumerate() {
            grouped.extend((at > 0 && at < whole && (whole - at) % 3 == 0).then_some(',').into_iter().chain([digit]));
        }
        let width = self.width.filter(|_| self.has('0') && digits != "Infinity").unwrap_or(0);
        let zeros = "0".repeat(width.saturating_sub(open.len() + prefix.len() + grouped.len() + close.len()));
        format!("{open}{prefix}{zeros}{grouped}{close}")
    }
}
