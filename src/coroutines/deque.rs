//! A queue that lives in the heap, for use under the runtime lock.

use super::known;
use crate::record;
use crate::vm::{Array, Field, Object, Ref, Value, Vm};

record! {
    pub struct Deque(known::DEQUE): Object {
        /// A ring whose size is a power of two.
        ring: Option<Ref<Array>> as Link,
        /// It runs on past the ring's end.
        head: u32 as Bits32,
        len: u32 as Bits32,
    }
}

#[inline(always)]
fn slot_in(ring: Ref<Array>, place: u32) -> &'static Field<Value> {
    let slots = ring.elements();
    &slots[place as usize & slots.len().wrapping_sub(1)]
}

impl Deque {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.get() as usize
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Counted from the front.
    #[inline(always)]
    pub fn slot(&self, index: usize) -> &Field<Value> {
        slot_in(self.ring.get().expect("it has had an element"), self.head.get().wrapping_add(index as u32))
    }

    #[inline(always)]
    pub fn front(&self) -> Option<Value> {
        (!self.is_empty()).then(|| self.slot(0).get())
    }

    pub fn iter(&self) -> impl Iterator<Item = Value> {
        (0..self.len()).map(|index| self.slot(index).get())
    }

    #[inline(always)]
    pub fn push_back(&self, vm: Vm, value: impl Into<Value>) {
        let len = self.len.get();
        let ring = self.ring.get().filter(|ring| ring.elements().len() > len as usize).unwrap_or_else(|| self.grow(vm));
        slot_in(ring, self.head.get().wrapping_add(len)).set(value.into());
        self.len.set(len + 1);
    }

    #[cold]
    fn grow(&self, vm: Vm) -> Ref<Array> {
        let ring = vm.array((2 * self.len()).max(4));
        ring.elements().iter().zip(self.iter()).for_each(|(field, value)| field.set(value));
        self.ring.set(Some(ring));
        self.head.set(0);
        ring
    }

    #[inline(always)]
    pub fn pop_front(&self) -> Option<Value> {
        let len = self.len.get().checked_sub(1)?;
        let (ring, head) = (self.ring.get()?, self.head.get());
        self.head.set(head.wrapping_add(1));
        self.len.set(len);
        Some(slot_in(ring, head).replace(Value::NULL))
    }

    pub fn pop_back(&self) -> Option<Value> {
        let len = self.len.get().checked_sub(1)?;
        self.len.set(len);
        Some(self.slot(len as usize).replace(Value::NULL))
    }

    /// Takes out the first that matches.
    pub fn remove_first(&self, matches: impl FnMut(Value) -> bool) -> Option<Value> {
        let index = self.iter().position(matches)?;
        let found = self.slot(index).get();
        (0..index).rev().for_each(|earlier| self.slot(earlier + 1).set(self.slot(earlier).get()));
        self.pop_front();
        Some(found)
    }
}
