//! The edge of the heap at some moment, which tells the objects that were made since from the older ones.

use super::space::{CHUNK, Heap, Run, SIZE_CLASSES, size_class};
use super::{Allocator, Object};

#[derive(Clone)]
pub struct Horizon {
    runs: [Run; SIZE_CLASSES],
    untouched: Run,
    first_chunk: usize,
}

impl Default for Horizon {
    fn default() -> Horizon {
        Horizon { runs: [Run::default(); SIZE_CLASSES], untouched: Run::default(), first_chunk: 0 }
    }
}

impl Horizon {
    pub(in crate::vm) fn of(heap: &Heap, allocator: &Allocator) -> Horizon {
        let space = heap.space.lock();
        Horizon { runs: allocator.runs(), untouched: space.untouched, first_chunk: space.first_chunk }
    }

    /// False where it cannot tell.
    pub fn is_beyond(&self, object: &Object) -> bool {
        let holds = |run: &Run| (run.next..run.end).contains(&object.address());
        let words = 1 + Object::body_words(object.shape(), object.len());
        holds(&self.untouched) || self.runs.get(size_class(words)).is_some_and(holds)
    }

    /// A number that does not depend on where the heap lies. Outside the first chunk, like objects share one.
    pub fn place(&self, object: &Object) -> u64 {
        match object.address().wrapping_sub(self.first_chunk) {
            offset @ ..CHUNK => offset as u64,
            _ => u64::from(object.class().0.wrapping_mul(0x9E37_79B9) ^ object.len() as u32) | CHUNK as u64,
        }
    }
}
