//! Stepping through a list or a string, as most `for` loops do. The library declares the iterators' fields.
//!
//! Racing threads can leave the fields in any state, so every slot is looked up with a bounds check.

use super::{Value, Vm, footprint, known};
use crate::bytecode::Selector;

/// `Value::ABSENT` at the end. None where the list has been changed meanwhile.
#[inline(always)]
pub fn next_in_list(iterator: Value) -> Option<Value> {
    let [list, expected, cursor, last] = iterator.object()?.first_words()?;
    let [mod_count, slots, start, count] = list.get().object()?.first_words()?;
    let at = cursor.get().as_int();
    if at >= count.get().as_int() || mod_count.get().as_int() != expected.get().as_int() {
        return (at == count.get().as_int()).then_some(Value::ABSENT);
    }
    let element = slots.get().field(start.get().as_int().wrapping_add(at))?.get();
    last.set(Value::int(at));
    cursor.set(Value::int(at + 1));
    Some(element)
}

/// `Value::ABSENT` at the end.
#[inline(always)]
pub fn next_in_string(iterator: Value) -> Option<Value> {
    let [text, cursor] = iterator.object()?.first_words()?;
    let at = cursor.get().as_int();
    let Some(&unit) = text.get().object()?.text()?.get(at as usize) else { return Some(Value::ABSENT) };
    cursor.set(Value::int(at + 1));
    Some(Value::char(unit))
}

impl Vm {
    /// What the call would give, for the same tick; None where it must be made.
    #[inline(always)]
    pub(super) fn step(self, receiver: Value, selector: Selector) -> Option<Value> {
        let (class, fuel) = (receiver.object()?.class(), self.fuel.get());
        let may_skip_call = || selector == known::NEXT_OR_MISSING && fuel > 0 && !footprint::is_recording();
        let next = match class {
            known::LIST_ITERATOR if may_skip_call() => next_in_list(receiver)?,
            known::STRING_CURSOR if may_skip_call() => next_in_string(receiver)?,
            _ => return None,
        };
        self.fuel.set(fuel - 1);
        Some(next)
    }
}
