//! The storage of `StoredList`, which is behind ArrayList, LinkedList and the deques.
//!
//! Racing threads can leave its fields in any state, so every slot is looked up with a bounds check.

use crate::library::access::{Words, copy, copy_of, element, fields, increment, index, int, replace_array, words};
use crate::library::known::{
    ADD_IN_STEPS, CONCURRENT_MODIFICATION_EXCEPTION, NO_SUCH_ELEMENT_EXCEPTION, OUT_OF_BOUNDS,
};
use crate::vm::{Args, Field, NativeEntry, Outcome, Value, Vm, next_in_list};

pub const NATIVES: &[NativeEntry] = &[
    ("StoredList.get", |vm, args| with_element(vm, args, Field::get)),
    ("StoredList.set", |vm, args| with_element(vm, args, |element| element.replace(args.get(2)))),
    ("StoredList.plainIndexOf", |vm, args| {
        let (list, sought) = (List::of(vm, args.get(0))?, args.get(1));
        if sought.plainly_equals(sought).is_none() {
            return Ok(Value::NULL);
        }
        let mut elements = list.room().iter().take(list.len());
        let found = elements.position(|element| sought.plainly_equals(element.get()) == Some(true));
        vm.toil(found.unwrap_or(list.len()) / 4 * (1 + sought.text().map_or(0, <[u16]>::len) / 16))?;
        Ok(found.map_or(Value::int(-1), int))
    }),
    ("StoredList.store", |vm, args| {
        List::of(vm, args.get(0))?.slot(index(args.get(1)))?.set(args.get(2));
        Ok(Value::UNIT)
    }),
    ("StoredList.storeAll", |vm, args| {
        let (at, added) = (index(args.get(1)), words(args.get(2)));
        copy(vm, added, List::of(vm, args.get(0))?.part(at, at.saturating_add(added.len()))?);
        Ok(Value::UNIT)
    }),
    ("StoredList.loadAll", |vm, args| {
        let list = List::of(vm, args.get(0))?;
        copy_of(vm, list.room().get(..list.len()).unwrap_or(list.room()))
    }),
    ("StoredList.add", |vm, args| {
        if !vm.spend_unbroken(TICKS_TO_ADD) {
            return vm.call(ADD_IN_STEPS, args.take::<2>()).tail();
        }
        let list = List::of(vm, args.get(0))?;
        let at = list.len();
        list.store_last(args.get(0), at, args.get(1))?;
        list.count.set(int(at.wrapping_add(1)));
        Ok(Value::TRUE)
    }),
    ("StoredList.storeLast", |vm, args| {
        List::of(vm, args.get(0))?.store_last(args.get(0), index(args.get(1)), args.get(2)).map(Value::from)
    }),
    ("StoredList.openGap", |vm, args| List::of(vm, args.get(0))?.open_gap(index(args.get(1)), index(args.get(2)))),
    ("StoredList.closeGap", |vm, args| List::of(vm, args.get(0))?.close_gap(index(args.get(1)), index(args.get(2)))),
    ("Itr.hasNext", |vm, args| {
        let [list, _expected, cursor] = fields(vm, args.get(0))?;
        Ok((index(cursor.get()) != List::of(vm, list.get())?.len()).into())
    }),
    ("Itr.next", |vm, args| next(vm, args, false)),
    ("Itr.nextOrMissing", |vm, args| next(vm, args, true)),
];

const LEAST_CAPACITY: usize = 6;
/// Those of `addInSteps`.
const TICKS_TO_ADD: i32 = 3;

struct List {
    vm: Vm,
    mod_count: &'static Field<Value>,
    slots: &'static Field<Value>,
    start: &'static Field<Value>,
    count: &'static Field<Value>,
}

impl List {
    #[inline(always)]
    fn of(vm: Vm, list: Value) -> Outcome<List> {
        let [mod_count, slots, start, count] = fields(vm, list)?;
        Ok(List { vm, mod_count, slots, start, count })
    }

    #[inline(always)]
    fn len(&self) -> usize {
        index(self.count.get())
    }

    /// The slots from the first element on.
    #[inline(always)]
    fn room(&self) -> Words {
        words(self.slots.get()).get(index(self.start.get())..).unwrap_or_default()
    }

    #[inline(always)]
    fn slot(&self, at: usize) -> Outcome<&'static Field<Value>> {
        element(self.vm, self.room(), at)
    }

    fn part(&self, from: usize, to: usize) -> Outcome<Words> {
        let room = self.room();
        room.get(from..to).ok_or_else(|| self.vm.bad_index(to as i32, room.len()))
    }

    #[cold]
    fn move_to_new_array(&self, start: usize, len: usize) -> Outcome<()> {
        let capacity = start.saturating_add(len).saturating_add(len / 2).max(start + LEAST_CAPACITY);
        replace_array(self.vm, self.slots, capacity, |slots| copy(self.vm, self.room(), &slots[start..start + len]))?;
        self.start.set(int(start));
        Ok(())
    }

    #[inline(always)]
    fn store_last(&self, list: Value, at: usize, element: Value) -> Outcome<()> {
        self.vm.watch_growth(list);
        increment(self.mod_count, 1);
        match self.room().get(at) {
            Some(slot) => slot,
            None => self.move_to_new_array(0, at.saturating_add(1)).and_then(|()| self.slot(at))?,
        }
        .set(element);
        Ok(())
    }

    fn open_gap(&self, at: usize, length: usize) -> Outcome {
        let len = self.len();
        let new_len = len.saturating_add(length);
        if at == 0 && len > 0 {
            if index(self.start.get()) < length {
                self.move_to_new_array(length.saturating_add(len / 2), len)?;
            }
            increment(self.start, -(length as i32));
        } else {
            if new_len > self.room().len() {
                self.move_to_new_array(0, new_len)?;
            }
            copy(self.vm, self.part(at, len)?, self.part(at.saturating_add(length), new_len)?);
        }
        self.resized(new_len)
    }

    fn close_gap(&self, at: usize, length: usize) -> Outcome {
        let len = self.len();
        let new_len = len.saturating_sub(length);
        let clear = |slots: Words| slots.iter().for_each(|slot| slot.set(Value::NULL));
        if at == 0 && new_len > 0 {
            clear(self.part(0, length)?);
            increment(self.start, length as i32);
        } else {
            copy(self.vm, self.part(at.saturating_add(length), len)?, self.part(at, new_len)?);
            clear(self.part(new_len, len)?);
        }
        self.resized(new_len)
    }

    fn resized(&self, len: usize) -> Outcome {
        increment(self.mod_count, 1);
        self.count.set(int(len));
        Ok(Value::UNIT)
    }
}

#[inline(always)]
fn with_element(vm: Vm, args: Args, access: impl FnOnce(&Field<Value>) -> Value) -> Outcome {
    let (list, at) = (List::of(vm, args.get(0))?, index(args.get(1)));
    if at < list.len() { list.slot(at).map(access) } else { vm.call(OUT_OF_BOUNDS, args.take::<2>()).tail() }
}

fn next(vm: Vm, args: Args, may_be_missing: bool) -> Outcome {
    let [list, expected, cursor] = fields(vm, args.get(0))?;
    let list = List::of(vm, list.get())?;
    list.slots.get().object().inspect(|slots| slots.inspect());
    let has_ended = || list.mod_count.get().as_int() == expected.get().as_int() && index(cursor.get()) >= list.len();
    next_in_list(args.get(0)).filter(|&element| may_be_missing || element != Value::ABSENT).ok_or_else(|| {
        vm.bare_exception(if has_ended() { NO_SUCH_ELEMENT_EXCEPTION } else { CONCURRENT_MODIFICATION_EXCEPTION })
    })
}
