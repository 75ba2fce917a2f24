//! A queue that lives in the heap, for use under the runtime lock.

use super::known;
use crate::record;
use crate::vm::{Array, Field, Object, Ref, Value, Vm};

record! {
    pub struct Deque(known::DEQUE): Object {
        /// A ring whose size is a power of two.
        ring: Option<Ref<Array>> as Link,
        head: u32 as Bits32,
        len: u32 as Bits32,
    }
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

    #[inline(always)]
    fn ring(&self) -> &[Field<Value>] {
        self.ring.get().map_or(&[], |ring| ring.elements())
    }

    /// Counted from the front.
    #[inline(always)]
    pub fn slot(&self, index: usize) -> &Field<Value> {
        let ring = self.ring();
        &ring[(self.head.get() as usize + index) & ring.len().wrapping_sub(1)]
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
        let len = self.len();
        if len == self.ring().len() {
            self.grow(vm);
        }
        self.slot(len).set(value.into());
        self.len.set(len as u32 + 1);
    }

    #[cold]
    fn grow(&self, vm: Vm) {
        let ring = vm.array((2 * self.len()).max(4));
        ring.elements().iter().zip(self.iter()).for_each(|(field, value)| field.set(value));
        self.ring.set(Some(ring));
        self.head.set(0);
    }

    #[inline(always)]
    pub fn pop_front(&self) -> Option<Value> {
        let len = self.len.get().checked_sub(1)?;
        let value = self.slot(0).replace(Value::NULL);
        self.head.set((self.head.get() + 1) & (self.ring().len() as u32 - 1));
        self.len.set(len);
        Some(value)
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
