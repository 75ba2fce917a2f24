//! One OS thread's share of the heap.

use super::space::{Heap, LARGEST_CELL, Run, SIZE_CLASSES, WORD, cell_bytes, size_class};
use super::{Object, Shape};
use crate::bytecode::ClassId;
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;

pub struct Allocator {
    runs: [Cell<Run>; SIZE_CLASSES],
    epoch: Cell<usize>,
}

impl Default for Allocator {
    fn default() -> Allocator {
        Allocator { runs: std::array::from_fn(|_| Cell::default()), epoch: Cell::new(0) }
    }
}

impl Allocator {
    /// Called before each slice: a sweep hands unused cells back to the heap.
    pub(in crate::vm) fn catch_up(&self, heap: &Heap) {
        let epoch = heap.epoch.load(Relaxed);
        if self.epoch.replace(epoch) != epoch {
            self.runs.iter().for_each(|run| run.set(Run::default()));
        }
    }

    pub(super) fn runs(&self) -> [Run; SIZE_CLASSES] {
        std::array::from_fn(|size_class| self.runs[size_class].get())
    }

    /// None when the run for this size is used up.
    #[inline(always)]
    pub(in crate::vm) fn try_allocate(&self, class: ClassId, shape: Shape, len: usize) -> Option<&'static Object> {
        let words = 1 + Object::body_words(shape, len);
        let size_class = size_class(words);
        let cells = self.runs.get(size_class)?;
        let run = cells.get();
        if run.next == run.end {
            return None;
        }
        cells.set(Run { next: run.next + cell_bytes(size_class), ..run });
        // SAFETY: a run's cells are zeroed (rule 4), ours alone, and of at least this size.
        Some(unsafe { Object::create(run.next, class, shape, len) })
    }

    pub(in crate::vm) fn allocate(&self, heap: &Heap, class: ClassId, shape: Shape, len: usize) -> &'static Object {
        let words = 1 + Object::body_words(shape, len);
        if words > LARGEST_CELL {
            // SAFETY: the memory is zeroed, new, and of this size.
            return unsafe { Object::create(heap.take_large(words * WORD), class, shape, len) };
        }
        loop {
            if let Some(object) = self.try_allocate(class, shape, len) {
                return object;
            }
            self.runs[size_class(words)].set(heap.take_run(size_class(words)));
        }
    }
}

impl Object {
    /// # Safety
    /// The string was just allocated, and nothing else has seen it.
    #[expect(clippy::mut_from_ref, reason = "the header and the text are separate memory")]
    pub(in crate::vm) unsafe fn unwritten_text(&self) -> &mut [u16] {
        let len = self.text().map_or(0, <[u16]>::len);
        // SAFETY: the caller's promise.
        unsafe { std::slice::from_raw_parts_mut(self.body(), len) }
    }

    /// # Safety
    /// The object was just allocated with `Shape::Long`, and nothing else has seen it.
    pub(in crate::vm) unsafe fn write_long(&self, value: i64) {
        // SAFETY: the caller's promise.
        unsafe { self.body::<i64>().write(value) }
    }
}
