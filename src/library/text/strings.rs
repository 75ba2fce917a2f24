//! `String`, which is UTF-16.

use super::chars::{code_point_at, fold_case, is_whitespace};
use crate::library::access::{fields, index, int, new_string, words};
use crate::library::known::STRING_INDEX_EXCEPTION;
use crate::unicode;
use crate::vm::{Args, NativeEntry, Outcome, Thrown, Value, Vm, known, next_in_string};

pub const NATIVES: &[NativeEntry] = &[
    ("String.length", |vm, args| Ok(int(vm.text(args.get(0))?.len()))),
    ("String.get", |vm, args| {
        let unit = vm.text(args.get(0))?.get(index(args.get(1)));
        let message = || format!("String index out of range: {}", args.get(1).as_int());
        unit.map(|&unit| Value::char(unit)).ok_or_else(|| vm.exception(STRING_INDEX_EXCEPTION, &message()))
    }),
    ("String.codePointAt", |vm, args| {
        let text = vm.text(args.get(0))?;
        let code =
            code_point_at(text, index(args.get(1))).ok_or_else(|| bad_char_index(vm, args.get(1), text.len()))?;
        Ok(Value::int(code as i32))
    }),
    ("String.subSequence", |vm, args| {
        let ([_, start, end], text) = (args.take(), vm.text(args.get(0))?);
        let message = || format!("begin {}, end {}, length {}", start.as_int(), end.as_int(), text.len());
        let part =
            text.get(index(start)..index(end)).ok_or_else(|| vm.exception(STRING_INDEX_EXCEPTION, &message()))?;
        if part.len() == text.len() { Ok(args.get(0)) } else { new_string(vm, part) }
    }),
    ("String.compareTo", |vm, args| Ok(compare_units(scanned(vm, args.get(0))?, vm.text(args.get(1))?).into())),
    ("compareIgnoringCase", |vm, args| {
        let folded = |value| Outcome::Ok(scanned(vm, value)?.iter().map(|&unit| fold_case(unit)).collect::<Vec<_>>());
        Ok(compare_units(&folded(args.get(0))?, &folded(args.get(1))?).into())
    }),
    ("String.uppercase", |vm, args| map_text(vm, args, u8::to_ascii_uppercase, unicode::uppercase)),
    ("String.lowercase", |vm, args| map_text(vm, args, u8::to_ascii_lowercase, unicode::lowercase)),
    ("findText", |vm, args| {
        let (search, from) = (Search::new(vm, args.get(0), args.get(3))?, args.get(2).as_int().max(0) as usize);
        Ok(position(search.find(vm.text(args.get(1))?, from.min(search.text.len()))?))
    }),
    ("findTextBackwards", |vm, args| {
        let (search, part) = (Search::new(vm, args.get(0), args.get(3))?, vm.text(args.get(1))?);
        let end = args.get(2).as_int().saturating_add(1).max(0) as usize;
        let end = end.min(search.text.len() + 1);
        let found = search.first_of(part, (0..end).rev())?;
        vm.burn((end - found.unwrap_or(0)) / 8);
        Ok(position(found))
    }),
    ("hasTextAt", |vm, args| {
        Ok(Search::new(vm, args.get(0), args.get(3))?.has_at(vm.text(args.get(2))?, index(args.get(1)))?.into())
    }),
    ("StringCursor.nextOrMissing", |vm, args| {
        fields::<2>(vm, args.get(0))?;
        next_in_string(args.get(0)).ok_or_else(|| vm.bad_cast(Value::NULL, known::STRING))
    }),
    ("trimText", |vm, args| {
        let (text, is_kept) = (scanned(vm, args.get(0))?, |&unit: &u16| !is_whitespace(unit));
        let rest = &text[text.iter().position(is_kept).unwrap_or(text.len())..];
        let kept = &rest[..rest.iter().rposition(is_kept).map_or(0, |last| last + 1)];
        if kept.len() == text.len() { Ok(args.get(0)) } else { new_string(vm, kept) }
    }),
    ("splitText", split),
    ("replaceText", replace),
    ("repeatText", |vm, args| {
        let (text, times) = (vm.text(args.get(0))?, index(args.get(1)));
        vm.reserve(times, 2 * size_of_val(text))?;
        new_string(vm, &text.repeat(times))
    }),
    ("CharArray.concatToString", |vm, args| {
        new_string(vm, &words(args.get(0)).iter().map(|field| field.get().as_char()).collect::<Vec<_>>())
    }),
    ("ByteArray.decodeToString", |vm, args| {
        let bytes: Vec<u8> = words(args.get(0)).iter().map(|field| field.get().as_int() as u8).collect();
        Ok(vm.string_from(&String::from_utf8_lossy(&bytes)))
    }),
    ("encodeUtf8", |vm, args| {
        let chars = char::decode_utf16(scanned(vm, args.get(0))?.iter().copied());
        let text: String = chars.map(|char| char.unwrap_or('?')).collect();
        let array = vm.filled_array(args.get(1).class().unwrap_or(known::ARRAY), text.len() as i32, Value::NULL)?;
        array.elements().iter().zip(text.bytes()).for_each(|(field, byte)| field.set(Value::byte(byte as i8)));
        Ok(array.into())
    }),
];

/// The units of a string that is about to be read through.
pub fn scanned(vm: Vm, value: Value) -> Outcome<&'static [u16]> {
    vm.text(value).inspect(|text| vm.burn(text.len() / 16))
}

pub fn bad_char_index(vm: Vm, at: Value, len: usize) -> Thrown {
    vm.exception(STRING_INDEX_EXCEPTION, &format!("index {}, length {len}", at.as_int()))
}

/// As `String.compareTo`: the difference of the first units that differ, or else of the lengths.
pub fn compare_units(a: &[u16], b: &[u16]) -> i32 {
    let different = a.iter().zip(b).find(|(a, b)| a != b);
    different.map_or(a.len() as i32 - b.len() as i32, |(&a, &b)| i32::from(a) - i32::from(b))
}

fn position(at: Option<usize>) -> Value {
    at.map_or(Value::int(-1), int)
}

/// Lone surrogates stay as they are.
fn map_text(vm: Vm, args: Args, change_ascii: fn(&u8) -> u8, change: fn(&str) -> String) -> Outcome {
    // The text is held twice as UTF-8 and twice as UTF-16, and may grow.
    vm.reserve(vm.text(args.get(0))?.len(), 12)?;
    let text = scanned(vm, args.get(0))?;
    if text.iter().all(|&unit| unit < 0x80) {
        let fill =
            |new: &mut [u16]| new.iter_mut().zip(text).for_each(|(new, &old)| *new = change_ascii(&(old as u8)).into());
        return Ok(vm.string_with(text.len(), fill));
    }
    let (mut changed, mut run) = (Vec::new(), String::new());
    for char in char::decode_utf16(text.iter().copied()) {
        match char {
            Ok(char) => run.push(char),
            Err(lone) => {
                changed.extend(change(&std::mem::take(&mut run)).encode_utf16().chain([lone.unpaired_surrogate()]))
            }
        }
    }
    changed.extend(change(&run).encode_utf16());
    new_string(vm, &changed)
}

struct Search {
    vm: Vm,
    text: &'static [u16],
    ignores_case: bool,
}

impl Search {
    fn new(vm: Vm, text: Value, ignores_case: Value) -> Outcome<Search> {
        Ok(Search { vm, text: vm.text(text)?, ignores_case: ignores_case.as_bool() })
    }

    /// Most places fail at their first unit.
    #[inline(always)]
    fn has_at(&self, part: &[u16], at: usize) -> Outcome<bool> {
        let differs = !self.ignores_case && part.first().is_some_and(|first| self.text.get(at) != Some(first));
        if differs { Ok(false) } else { self.has_whole_at(part, at) }
    }

    fn has_whole_at(&self, part: &[u16], at: usize) -> Outcome<bool> {
        /// The callers' own accounts cover a shorter match.
        const LONG_MATCH: usize = 32;
        let Some(there) = self.text.get(at..).and_then(|rest| rest.get(..part.len())) else { return Ok(false) };
        let is_same = |&(&a, &b): &(&u16, &u16)| a == b || self.ignores_case && fold_case(a) == fold_case(b);
        let same = there.iter().zip(part).take_while(is_same).count();
        if same >= LONG_MATCH {
            self.vm.toil(if self.ignores_case { same } else { same / 8 })?;
        }
        Ok(same == part.len())
    }

    #[inline]
    fn first_of(&self, part: &[u16], places: impl Iterator<Item = usize>) -> Outcome<Option<usize>> {
        for at in places {
            if self.has_at(part, at)? {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    fn find(&self, part: &[u16], from: usize) -> Outcome<Option<usize>> {
        let found = self.first_of(part, from..self.text.len() + 1)?;
        self.vm.burn(found.unwrap_or(self.text.len()).saturating_sub(from) / 8);
        Ok(found)
    }

    /// Visits the stretches between occurrences of any of the delimiters, at most `limit` of them.
    fn split(&self, delimiters: &[&[u16]], limit: usize, mut visit: impl FnMut(&[u16]) -> Outcome<()>) -> Outcome<()> {
        self.vm.toil((self.text.len() / 4).saturating_mul(delimiters.len()))?;
        let (mut parts, mut start, mut at) = (1, 0, 0);
        'text: while at <= self.text.len() && parts < limit {
            for delimiter in delimiters {
                if self.has_at(delimiter, at)? {
                    visit(&self.text[start..at])?;
                    (parts, start) = (parts + 1, at + delimiter.len());
                    at += delimiter.len().max(1);
                    continue 'text;
                }
            }
            at += 1;
        }
        visit(&self.text[start..])
    }
}

fn split(vm: Vm, args: Args) -> Outcome {
    let delimiters = words(args.get(1)).iter().map(|field| vm.text(field.get())).collect::<Outcome<Vec<_>>>()?;
    let mut parts = Vec::new();
    Search::new(vm, args.get(0), args.get(2))?.split(&delimiters, index(args.get(3)), |part| {
        parts.push(vm.string(part));
        vm.reserve(parts.len(), 5 * size_of::<Value>())
    })?;
    Ok(vm.array_of(&parts).into())
}

fn replace(vm: Vm, args: Args) -> Outcome {
    let (new, mut gap, mut text) = (vm.text(args.get(2))?, &[][..], Vec::new());
    Search::new(vm, args.get(0), args.get(3))?.split(&[vm.text(args.get(1))?], usize::MAX, |part| {
        vm.reserve(text.len() + gap.len() + part.len(), 2 * size_of::<u16>())?;
        text.extend_from_slice(std::mem::replace(&mut gap, new));
        text.extend_from_slice(part);
        Ok(())
    })?;
    new_string(vm, &text)
}
