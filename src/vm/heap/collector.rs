//! Marking and sweeping. All of it runs while every thread is stopped (rule 2).

use super::space::{BLOCK, BlockHeader, CHUNK, Heap, LARGEST_CELL, LEAST_THRESHOLD, Run, Space};
use super::space::{cell_bytes, cells_of, free_large};
use super::{Object, Shape};
use crate::bytecode::Packing;
use crate::vm::{Link, Slot, Value};
use std::sync::atomic::Ordering::Relaxed;

pub struct Marker<'a> {
    space: &'a Space,
    /// By class.
    packings: &'a [Packing],
    unscanned: Vec<&'static Object>,
}

/// # Safety
/// The address lies in a touched block.
unsafe fn header_of(address: usize) -> &'static mut BlockHeader {
    // SAFETY: blocks are aligned to their size, and only the collector is running.
    unsafe { &mut *((address & !(BLOCK - 1)) as *mut BlockHeader) }
}

/// # Safety
/// A cell or a large object starts at the address.
unsafe fn cell_at(address: usize) -> &'static Object {
    // SAFETY: the caller's promise; a free cell reads as a header of zero.
    unsafe { &*(address as *const Object) }
}

impl Marker<'_> {
    pub fn mark(&mut self, value: Value) {
        self.visit(value);
    }

    #[inline(always)]
    fn visit(&mut self, value: Value) {
        if let Some(object) = value.object().filter(|object| !object.is_marked()) {
            object.set_marked(true);
            let len = object.text().map_or(object.words().len(), <[u16]>::len);
            if Object::body_words(object.shape(), len) < LARGEST_CELL {
                // SAFETY: an object this small lives in a block.
                unsafe { header_of(object.address()) }.any_marked = true;
            }
            if object.shape() == Shape::Words {
                self.unscanned.push(object);
            }
        }
    }

    /// Marks the object that the word points into, if it happens to (rule 3).
    pub fn mark_if_address(&mut self, word: usize) {
        let start = if self.space.in_touched_block(word) {
            // SAFETY: just checked.
            let size_class = unsafe { header_of(word) }.size_class as usize;
            if size_class == 0 {
                return;
            }
            let cells = cells_of(word & !(BLOCK - 1), size_class);
            (cells.next..cells.end).contains(&word).then(|| word - (word - cells.next) % cell_bytes(size_class))
        } else {
            let below = self.space.large.range(..=word).next_back();
            below.filter(|&(start, bytes)| word - start < *bytes).map(|(&start, _)| start)
        };
        // SAFETY: `start` was computed as the start of a cell.
        if let Some(object) = start.map(|start| unsafe { cell_at(start) }).filter(|cell| !cell.is_free()) {
            self.mark(object.into());
        }
    }

    /// Marks all that the roots so far lead to.
    pub fn finish(&mut self) {
        while let Some(object) = self.unscanned.pop() {
            let Packing { mut words, mut links } = self.packings[object.class().0 as usize];
            while links != 0 {
                // SAFETY: rule 5.
                self.visit(unsafe { &*object.body::<Link>().add(links.trailing_zeros() as usize) }.read());
                links &= links - 1;
            }
            for word in object.words() {
                if words & 1 == 0 {
                    self.visit(word.get());
                }
                words >>= 1;
            }
        }
    }

    /// After `finish`, whether the value outlives this collection.
    pub fn survives(&self, value: Value) -> bool {
        value.object().is_none_or(Object::is_marked)
    }
}

impl Heap {
    /// Frees all that `mark_roots` does not lead to, and gives the number of bytes still in use, with those `outside`.
    ///
    /// # Safety
    /// No thread is inside the VM, and `mark_roots` marks every root.
    pub unsafe fn collect(
        &self,
        limit: usize,
        outside: usize,
        packings: &[Packing],
        mark_roots: impl FnOnce(&mut Marker),
    ) -> usize {
        let mut space = self.space.lock();
        let mut marker = Marker { space: &space, packings, unscanned: Vec::new() };
        mark_roots(&mut marker);
        marker.finish();
        let live = space.sweep_blocks() + space.sweep_large() + outside;
        // Growing threefold keeps marking to a small share of the work, whatever the heap's size.
        space.threshold = live.saturating_mul(3).min(limit).max(live + LEAST_THRESHOLD);
        self.used.store(live, Relaxed);
        self.epoch.fetch_add(1, Relaxed);
        self.wants_collection.store(false, Relaxed);
        live
    }
}

impl Space {
    fn sweep_blocks(&mut self) -> usize {
        self.free_runs.iter_mut().for_each(Vec::clear);
        let untouched = self.untouched.next..self.untouched.end;
        let mut live = 0;
        for block in self.chunks.iter().flat_map(|&chunk| (chunk..chunk + CHUNK).step_by(BLOCK)) {
            if untouched.contains(&block) {
                continue;
            }
            // SAFETY: just checked.
            let header = unsafe { header_of(block) };
            let size_class = header.size_class as usize;
            if std::mem::take(&mut header.any_marked) {
                live += sweep_cells(block, size_class, &mut self.free_runs[size_class]);
            } else if size_class != 0 {
                header.size_class = 0;
                self.free_blocks.push(block);
            }
        }
        live
    }

    fn sweep_large(&mut self) -> usize {
        self.large.retain(|&address, &mut bytes| {
            // SAFETY: the map holds the starts of large objects, and an unmarked one is unreachable.
            unsafe {
                let survives = cell_at(address).is_marked();
                if survives {
                    cell_at(address).set_marked(false)
                } else {
                    free_large(address, bytes)
                }
                survives
            }
        });
        self.large.values().sum()
    }
}

/// Zeroes the dead cells of a block and lists them as runs. Gives the number of bytes that live on.
fn sweep_cells(block: usize, size_class: usize, runs: &mut Vec<Run>) -> usize {
    let (cells, size) = (cells_of(block, size_class), cell_bytes(size_class));
    let mut free = |next: usize, end: usize| {
        if next < end {
            // SAFETY: these cells are unreachable.
            unsafe { (next as *mut u8).write_bytes(0, end - next) };
            runs.push(Run { next, end });
        }
    };
    let (mut dead_from, mut live) = (cells.next, 0);
    for address in (cells.next..cells.end).step_by(size) {
        // SAFETY: the steps are of this block's cell size.
        let cell = unsafe { cell_at(address) };
        if cell.is_marked() {
            cell.set_marked(false);
            free(dead_from, address);
            dead_from = address + size;
            live += size;
        }
    }
    free(dead_from, cells.end);
    live
}
