//! `StringBuilder` and `StringBuffer`, which keep their characters in an array.

use super::strings::bad_char_index;
use crate::library::access::{Words, copy, fields, index, int, replace_array, with_text, words};
use crate::library::known::STRING_INDEX_EXCEPTION;
use crate::vm::{Args, Field, NativeEntry, Outcome, Value, Vm};

pub const NATIVES: &[NativeEntry] = &[
    ("AbstractStringBuilder.append", |vm, args| {
        let [this, value] = args.take();
        let append = move |text: &[u16]| Builder::of(vm, this)?.append(text).map(|()| this);
        with_text(vm, value, append)
    }),
    ("AbstractStringBuilder.replace", |vm, args| {
        let ([this, start, end, text], builder) = (args.take(), Builder::of(vm, args.get(0))?);
        let (start, len) = (start.as_int(), builder.content().len());
        let end = end.as_int().min(len as i32);
        if start < 0 || start > end {
            return Err(vm.exception(STRING_INDEX_EXCEPTION, &format!("start {start}, end {end}, length {len}")));
        }
        builder.splice(start as usize, end as usize, vm.text(text)?).map(|()| this)
    }),
    ("AbstractStringBuilder.get", |vm, args| Ok(Value::char(char_at(vm, args)?.get().as_char()))),
    ("AbstractStringBuilder.setCharAt", |vm, args| {
        char_at(vm, args)?.set(args.get(2));
        Ok(Value::UNIT)
    }),
    ("AbstractStringBuilder.reverse", |vm, args| {
        let builder = Builder::of(vm, args.get(0))?;
        let mut units: Vec<u16> = builder.content().iter().rev().map(|field| field.get().as_char()).collect();
        let mut at = 1;
        while at < units.len() {
            let is_reversed_pair = matches!((units[at - 1], units[at]), (0xDC00..0xE000, 0xD800..0xDC00));
            units.swap(at, at - usize::from(is_reversed_pair));
            at += 1 + usize::from(is_reversed_pair);
        }
        builder.splice(0, units.len(), &units).map(|()| args.get(0))
    }),
    ("AbstractStringBuilder.toString", |vm, args| {
        let content = Builder::of(vm, args.get(0))?.content();
        vm.burn(content.len() / 8);
        let fill =
            |text: &mut [u16]| text.iter_mut().zip(content).for_each(|(unit, field)| *unit = field.get().as_char());
        Ok(vm.string_with(content.len(), fill))
    }),
];

const LEAST_CAPACITY: usize = 15;

struct Builder {
    vm: Vm,
    chars: &'static Field<Value>,
    count: &'static Field<Value>,
}

impl Builder {
    #[inline(always)]
    fn of(vm: Vm, builder: Value) -> Outcome<Builder> {
        let [is_shared, chars, count] = fields(vm, builder)?;
        if is_shared.get().as_bool() {
            vm.lock();
        }
        Ok(Builder { vm, chars, count })
    }

    #[inline(always)]
    fn content(&self) -> Words {
        let chars = words(self.chars.get());
        chars.get(..index(self.count.get())).unwrap_or(chars)
    }

    #[inline(always)]
    fn append(&self, text: &[u16]) -> Outcome<()> {
        let end = self.content().len();
        let Some(room) = words(self.chars.get()).get(end..end + text.len()) else { return self.splice(end, end, text) };
        self.fill(room, text, end + text.len());
        Ok(())
    }

    #[inline(always)]
    fn fill(&self, room: Words, text: &[u16], len: usize) {
        self.vm.burn(text.len() / 8);
        room.iter().zip(text).for_each(|(field, &unit)| field.set(Value::char(unit)));
        self.count.set(int(len));
    }

    /// Puts the text in place of `start..end`. The fields are read once, since another thread may be changing them.
    fn splice(&self, start: usize, end: usize, text: &[u16]) -> Outcome<()> {
        let mut chars = words(self.chars.get());
        let old = chars.get(..index(self.count.get())).unwrap_or(chars);
        let (start, tail) = (start.min(old.len()), old.get(end..).unwrap_or_default());
        let len = start + text.len() + tail.len();
        if len > chars.len() {
            let capacity = len.max(2 * chars.len() + 1).max(LEAST_CAPACITY);
            chars = replace_array(self.vm, self.chars, capacity, |new| copy(self.vm, old, new))?;
        }
        copy(self.vm, tail, &chars[start + text.len()..]);
        self.fill(&chars[start..], text, len);
        Ok(())
    }
}

fn char_at(vm: Vm, args: Args) -> Outcome<&'static Field<Value>> {
    let content = Builder::of(vm, args.get(0))?.content();
    content.get(index(args.get(1))).ok_or_else(|| bad_char_index(vm, args.get(1), content.len()))
}
