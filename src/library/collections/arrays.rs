//! What works on an array of any kind.

use crate::library::access::{Words, copy, copy_of, element, fields, increment, index, int, words};
use crate::library::known::NO_SUCH_ELEMENT_EXCEPTION;
use crate::vm::{Args, NativeEntry, Outcome, Value, Vm, known};

pub const NATIVES: &[NativeEntry] = &[
    ("filledArray", |vm, args| {
        let [sample, size, element] = args.take();
        let class = sample.class().unwrap_or(known::ARRAY);
        Ok(vm.filled_array(class, size.as_int(), element)?.into())
    }),
    ("joinArrays", join),
    ("arraySizeOr", |vm, args| Ok(array(vm, args.get(0)).map_or(args.get(1), |array| int(array.len())))),
    ("fillRange", |vm, args| {
        let [array, value, from, to] = args.take();
        range(vm, array, from, to)?.iter().for_each(|field| field.set(value));
        Ok(Value::UNIT)
    }),
    ("System.arraycopy", array_copy),
    ("ArrayList.size", |vm, args| Ok(int(viewed(vm, args)?.len()))),
    ("Arrays.load", |vm, args| Ok(element(vm, viewed(vm, args)?, index(args.get(1)))?.load())),
    ("Arrays.loadAll", |vm, args| copy_of(vm, viewed(vm, args)?)),
    ("Arrays.exchange", |vm, args| Ok(element(vm, viewed(vm, args)?, index(args.get(1)))?.replace(args.get(2)))),
    ("ArrayCursor.hasNext", |vm, args| {
        let [array, cursor] = fields(vm, args.get(0))?;
        Ok((index(cursor.get()) < words(array.get()).len()).into())
    }),
    ("ArrayCursor.next", |vm, args| next(vm, args)?.ok_or_else(|| vm.bare_exception(NO_SUCH_ELEMENT_EXCEPTION))),
    ("ArrayCursor.nextOrMissing", |vm, args| Ok(next(vm, args)?.unwrap_or(Value::ABSENT))),
];

#[inline(always)]
fn next(vm: Vm, args: Args) -> Outcome<Option<Value>> {
    let [array, cursor] = fields(vm, args.get(0))?;
    Ok(words(array.get()).get(index(cursor.get())).inspect(|_| increment(cursor, 1)).map(|next| next.load()))
}

fn array(vm: Vm, value: Value) -> Option<Words> {
    vm.class(value.class()?).jvm_name.starts_with('[').then(|| words(value))
}

/// Guards the writes that a snippet can aim at any object.
fn checked(vm: Vm, value: Value) -> Outcome<Words> {
    array(vm, value).ok_or_else(|| vm.bad_cast(value, known::ARRAY))
}

/// The array behind a list that is a view of one.
fn viewed(vm: Vm, args: Args) -> Outcome<Words> {
    let [_mod_count, array] = fields(vm, args.get(0))?;
    Ok(words(array.get()))
}

/// Part of an array, checked as `java.util.Arrays` checks it.
pub fn range(vm: Vm, array: Value, from: Value, to: Value) -> Outcome<Words> {
    let (all, start, end) = (checked(vm, array)?, from.as_int(), to.as_int());
    if start > end {
        return Err(vm.illegal_argument(&format!("fromIndex({start}) > toIndex({end})")));
    }
    let part = all.get(index(from)..index(to)).ok_or_else(|| {
        let message = format!("Array index out of range: {}", if start < 0 { start } else { end });
        vm.exception(known::ARRAY_INDEX_EXCEPTION, &message)
    })?;
    vm.burn(part.len() / 8);
    Ok(part)
}

fn join(vm: Vm, args: Args) -> Outcome {
    let parts: Vec<Value> = words(args.get(0)).iter().map(|part| part.get()).collect();
    let len = parts.iter().fold(0usize, |len, &part| len.saturating_add(words(part).len()));
    vm.reserve(len, size_of::<Value>())?;
    let joined = vm.array_as(parts.first().and_then(|part| part.class()).unwrap_or(known::ARRAY), len);
    let mut rest = joined.elements();
    for part in parts.into_iter().map(words) {
        copy(vm, part, rest);
        rest = &rest[part.len()..];
    }
    Ok(joined.into())
}

fn array_copy(vm: Vm, args: Args) -> Outcome {
    let [_, source, from, destination, to, length] = args.take();
    let failure = |problem: String| vm.exception(known::ARRAY_INDEX_EXCEPTION, &format!("arraycopy: {problem}"));
    let part = |array: Value, start: Value, role: &str| {
        let (all, end) = (checked(vm, array)?, i64::from(start.as_int()) + i64::from(length.as_int()));
        let problem = if start.as_int() < 0 {
            format!("{role} index {}", start.as_int())
        } else if length.as_int() < 0 {
            return Err(failure(format!("length {} is negative", length.as_int())));
        } else if let Some(part) = all.get(index(start)..end as usize) {
            return Ok(part);
        } else {
            format!("last {role} index {end}")
        };
        let name = array.class().and_then(|class| vm.class(class).simple_name.as_deref()?.strip_suffix("Array"));
        let kind = name.filter(|name| !name.is_empty()).map_or("object array".to_owned(), str::to_ascii_lowercase);
        Err(failure(format!("{problem} out of bounds for {kind}[{}]", all.len())))
    };
    copy(vm, part(source, from, "source")?, part(destination, to, "destination")?);
    Ok(Value::UNIT)
}
