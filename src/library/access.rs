//! Reading what Kotlin declared. Nothing here trusts a value's class: a wrong one gives an exception or nonsense,
//! never a bad access.

use crate::vm::{Field, Object, Outcome, Value, Vm, known, push_plain_text};

pub type Words = &'static [Field<Value>];

/// The elements of an array; none for null.
#[inline(always)]
pub fn words(array: Value) -> Words {
    let Some(object) = array.object() else { return &[] };
    object.inspect();
    object.words()
}

/// The first N fields of an object, in the order of their declarations.
#[inline(always)]
pub fn fields<const N: usize>(vm: Vm, object: Value) -> Outcome<&'static [Field<Value>; N]> {
    let fields = object.object().inspect(|object| object.inspect()).and_then(Object::first_words);
    fields.ok_or_else(|| vm.bad_cast(object, known::ANY))
}

/// An index or a count. A negative one reads as too large for any array.
#[inline(always)]
pub fn index(value: Value) -> usize {
    value.as_int() as u32 as usize
}

#[inline(always)]
pub fn int(number: usize) -> Value {
    Value::int(number as i32)
}

#[inline(always)]
pub fn increment(field: &Field<Value>, by: i32) {
    field.set(Value::int(field.get().as_int().wrapping_add(by)));
}

#[inline(always)]
pub fn element(vm: Vm, array: Words, at: usize) -> Outcome<&'static Field<Value>> {
    array.get(at).ok_or_else(|| vm.bad_index(at as i32, array.len()))
}

/// Copies as many as both have, even where they overlap.
pub fn copy(vm: Vm, from: &[Field<Value>], to: &[Field<Value>]) {
    vm.burn(from.len().min(to.len()) / 8);
    let pairs = from.iter().zip(to);
    if from.as_ptr() < to.as_ptr() {
        pairs.rev().for_each(|(from, to)| to.set(from.get()));
    } else {
        pairs.for_each(|(from, to)| to.set(from.get()));
    }
}

/// A new `Array` with these elements.
pub fn copy_of(vm: Vm, elements: Words) -> Outcome {
    let array = vm.filled_array(known::ARRAY, elements.len() as i32, Value::NULL)?;
    copy(vm, elements, array.elements());
    Ok(array.into())
}

/// Puts a new array of nulls in the field.
pub fn replace_array(vm: Vm, field: &Field<Value>, len: usize, fill: impl FnOnce(Words)) -> Outcome<Words> {
    vm.reserve(len, size_of::<Value>())?;
    let array = vm.array(len);
    fill(array.elements());
    field.set(array.into());
    Ok(array.elements())
}

/// A string whose length a snippet chose.
pub fn new_string(vm: Vm, units: &[u16]) -> Outcome {
    vm.reserve(units.len(), size_of::<u16>())?;
    vm.burn(units.len() / 32);
    Ok(vm.string(units))
}

/// Kotlin's `"$value"`, handed to `then`, whose result is the native's.
#[inline]
pub fn with_text(vm: Vm, value: Value, then: impl FnOnce(&[u16]) -> Outcome + 'static) -> Outcome {
    if let Some(text) = value.text() {
        return then(text);
    }
    if let Some(text) = vm.short_text(value) {
        return then(&text);
    }
    vm.frame(async move { then(&text_of(vm, value).await?) }).tail()
}

/// Kotlin's `"$value"`.
pub async fn text_of(vm: Vm, value: Value) -> Outcome<Vec<u16>> {
    let mut text = Vec::new();
    push_text(vm, value, &mut text).await?;
    Ok(text)
}

pub async fn push_text(vm: Vm, value: Value, text: &mut Vec<u16>) -> Outcome<()> {
    if !push_plain_text(value, text) {
        push_plain_text(vm.call(known::TO_STRING, [value]).await?, text);
    }
    Ok(())
}
