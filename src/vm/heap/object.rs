//! The layout of an object: a header word, then its fields, elements, characters or bits.

use crate::bytecode::ClassId;
use crate::vm::{Field, Value};
use std::sync::atomic::AtomicU32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Fields, or the elements of an array of any kind.
    Words = 1,
    Text = 2,
    /// A `Long` too large for a `Value`.
    Long = 3,
}

const SHAPE_BITS: u32 = 0b11;
const MARK: u32 = 0b100;
const CLASS_SHIFT: u32 = 3;

/// A header of zero is a free cell.
#[repr(C, align(8))]
pub struct Object {
    /// Class, mark and shape. Only the collector changes it, while every thread is stopped.
    kind: AtomicU32,
    /// How many words it has; or, inverted, how many UTF-16 units or other things. So one test tells whether it has a word.
    len: i32,
}

impl Object {
    /// How many words follow the header.
    pub(super) const fn body_words(shape: Shape, len: usize) -> usize {
        match shape {
            Shape::Text => len.div_ceil(4),
            Shape::Words | Shape::Long => len,
        }
    }

    /// # Safety
    /// `cell` is zeroed, unshared, and large enough for the header and `body_words`.
    #[inline(always)]
    pub(super) unsafe fn create(cell: usize, class: ClassId, shape: Shape, len: usize) -> &'static Object {
        let (object, len) = (cell as *mut Object, if shape == Shape::Words { len as i32 } else { !(len as i32) });
        // SAFETY: the caller's promise.
        unsafe {
            object.write(Object { kind: AtomicU32::new(class.0 << CLASS_SHIFT | shape as u32), len });
            &*object
        }
    }

    #[inline(always)]
    fn kind(&self) -> u32 {
        // SAFETY: heap rule 2: nothing writes a header while a thread runs. An atomic load is slower in wasm.
        unsafe { self.kind.as_ptr().read() }
    }

    #[inline(always)]
    pub fn address(&self) -> usize {
        std::ptr::from_ref(self) as usize
    }

    #[inline(always)]
    pub(super) fn body<T>(&self) -> *mut T {
        std::ptr::with_exposed_provenance_mut::<Object>(self.address()).wrapping_add(1).cast()
    }

    #[inline(always)]
    pub fn class(&self) -> ClassId {
        ClassId(self.kind() >> CLASS_SHIFT)
    }

    #[inline(always)]
    pub fn shape(&self) -> Shape {
        match self.kind() & SHAPE_BITS {
            1 => Shape::Words,
            2 => Shape::Text,
            _ => Shape::Long,
        }
    }

    #[inline(always)]
    pub(in crate::vm) fn len(&self) -> usize {
        self.len.max(!self.len) as usize
    }

    #[inline(always)]
    pub(in crate::vm) fn has_words(&self, count: u16) -> bool {
        i32::from(count) <= self.len
    }

    #[inline(always)]
    pub fn word(&self, index: i32) -> Option<&Field<Value>> {
        // SAFETY: as in `words`.
        (index >= 0 && index < self.len).then(|| unsafe {
            let word = self.body::<Field<Value>>().add(index as usize);
            std::hint::assert_unchecked(!word.is_null());
            &*word
        })
    }

    /// The fields or elements; none for a string. Their number never changes.
    #[inline(always)]
    pub fn words(&self) -> &[Field<Value>] {
        let len = self.len.max(0) as usize;
        // SAFETY: that many words follow the header, and `Field` allows shared mutation.
        unsafe { std::slice::from_raw_parts(self.body(), len) }
    }

    #[inline(always)]
    pub fn first_words<const N: usize>(&self) -> Option<&[Field<Value>; N]> {
        // SAFETY: as in `words`.
        (self.len >= N as i32).then(|| unsafe { &*self.body() })
    }

    #[inline]
    pub fn text(&self) -> Option<&[u16]> {
        // SAFETY: that many units follow the header, and they never change once the string is shared.
        (self.shape() == Shape::Text).then(|| unsafe { std::slice::from_raw_parts(self.body(), !self.len as usize) })
    }

    pub(in crate::vm) fn long(&self) -> i64 {
        // SAFETY: the shape says that one such word follows the header.
        if self.shape() == Shape::Long { unsafe { self.body::<i64>().read() } } else { 0 }
    }

    pub(super) fn is_free(&self) -> bool {
        self.kind() == 0
    }

    pub(super) fn is_marked(&self) -> bool {
        self.kind() & MARK != 0
    }

    pub(super) fn set_marked(&self, marked: bool) {
        // SAFETY: heap rule 2: only the collector is running.
        unsafe { self.kind.as_ptr().write(if marked { self.kind() | MARK } else { self.kind() & !MARK }) }
    }
}
