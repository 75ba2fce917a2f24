//! The patterns of `DateTimeFormatter` and `SimpleDateFormat`, in English and in UTC.

use crate::vm::{Args, NativeEntry, Outcome, Vm};

pub const NATIVES: &[NativeEntry] =
    &[("currentNanos", |vm, _| Ok(vm.long((vm.read_clock() / 1_000 * 1_000) as i64))), ("formatTime", format)];

const MONTHS: &str = "January February March April May June July August September October November December";
/// The first day of 1970 was a Thursday.
const WEEKDAYS: &str = "Thursday Friday Saturday Sunday Monday Tuesday Wednesday";

/// Year, month and day. Years that start in March have their leap day last, which makes the division even.
fn civil_date(epoch_day: i64) -> (i64, i64, i64) {
    const DAYS_IN_400_YEARS: i64 = 146_097;
    let days = epoch_day + 719_468;
    let (era, day) = (days.div_euclid(DAYS_IN_400_YEARS), days.rem_euclid(DAYS_IN_400_YEARS));
    let year = (day - day / 1_460 + day / 36_524 - day / 146_096) / 365;
    let day = day - (365 * year + year / 4 - year / 100);
    let since_march = (5 * day + 2) / 153;
    (era * 400 + year + since_march / 10, (since_march + 2) % 12 + 1, day - (153 * since_march + 2) / 5 + 1)
}

fn format(vm: Vm, args: Args) -> Outcome {
    let (pattern, is_legacy) = (String::from_utf16_lossy(vm.text(args.get(0))?), args.get(3).as_bool());
    match written(&pattern, args.get(1).as_long(), args.get(2).as_long(), is_legacy) {
        Ok(text) => Ok(vm.string_from(&text)),
        Err(letter) if is_legacy => Err(vm.illegal_argument(&format!("Illegal pattern character '{letter}'"))),
        Err(letter) => Err(vm.illegal_argument(&format!("Unknown pattern letter: {letter}"))),
    }
}

/// What `%t` and that letter give in `String.format`.
pub fn conversion(letter: char, seconds: i64, nanos: i64) -> Option<String> {
    const PATTERNS: &str = "HHH Ihh kH lh Mmm Sss LSSS NSSSSSSSSS BMMMM bMMM AEEEE aEEE Yyyyy yyy mMM ddd ed \
                            RHH:mm THH:mm:ss DMM/dd/yy Fyyyy-MM-dd";
    written(PATTERNS.split(' ').find_map(|entry| entry.strip_prefix(letter))?, seconds, nanos, false).ok()
}

/// An error is a letter that means nothing.
fn written(pattern: &str, seconds: i64, nanos: i64, is_legacy: bool) -> Result<String, char> {
    let (epoch_day, time) = (seconds.div_euclid(86_400), seconds.rem_euclid(86_400));
    let ((year, month, day), hour) = (civil_date(epoch_day), time / 3_600);
    let pattern: Vec<char> = pattern.chars().collect();
    let (mut text, mut is_quoted) = (String::new(), false);
    for run in pattern.chunk_by(char::eq) {
        let (letter, count) = (run[0], run.len());
        let number = |number: i64| format!("{number:0width$}", width = count.min(32));
        let name = |names: &'static str, at: i64| {
            let name = names.split(' ').nth(at as usize).unwrap_or_default();
            name.chars().take(if count < 4 { 3 } else { usize::MAX }).collect()
        };
        text += &match letter {
            '\'' => {
                is_quoted ^= count % 2 == 1;
                "'".repeat(count / 2)
            }
            _ if is_quoted || !letter.is_ascii_alphabetic() => run.iter().collect(),
            'y' | 'u' | 'Y' => number(if count == 2 { year % 100 } else { year }),
            'M' | 'L' if count > 2 => name(MONTHS, month - 1),
            'M' | 'L' => number(month),
            'd' => number(day),
            'E' => name(WEEKDAYS, epoch_day.rem_euclid(7)),
            'a' => if hour < 12 { "AM" } else { "PM" }.to_owned(),
            'H' => number(hour),
            'k' => number((hour + 23) % 24 + 1),
            'K' => number(hour % 12),
            'h' => number((hour + 11) % 12 + 1),
            'm' => number(time / 60 % 60),
            's' => number(time % 60),
            'S' if is_legacy => number(nanos / 1_000_000),
            'S' => format!("{nanos:09}").chars().take(count).collect(),
            'n' => number(nanos),
            'z' => "UTC".to_owned(),
            'Z' => "+0000".to_owned(),
            'X' => "Z".to_owned(),
            _ => return Err(letter),
        };
    }
    Ok(text)
}
