//! The memory of a heap: blocks of equal cells, and large objects on their own.

use crate::threads::SpinLock;
use std::alloc::{Layout, alloc, alloc_zeroed, dealloc, handle_alloc_error};
use std::collections::BTreeMap;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicUsize, fence};

pub(super) const WORD: usize = 8;
pub(super) const BLOCK: usize = 16 * 1024;
pub(super) const CHUNK: usize = 256 * BLOCK;
/// The largest cell, in words.
pub(super) const LARGEST_CELL: usize = 256;
pub(super) const SIZE_CLASSES: usize = 47;
/// A run that allocates less than this never collects.
pub(super) const LEAST_THRESHOLD: usize = 8 << 20;

/// Exact up to 32 words, then in steps of 16.
pub(super) const fn size_class(words: usize) -> usize {
    if words <= 32 { words } else { 30 + words.div_ceil(16) }
}

pub(super) const fn cell_bytes(size_class: usize) -> usize {
    WORD * if size_class <= 32 { size_class } else { (size_class - 30) * 16 }
}

/// Zeroed cells of one size, from `next` up to `end`.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub next: usize,
    pub end: usize,
}

/// The first word of each block.
#[repr(C, align(8))]
pub(super) struct BlockHeader {
    /// 0 while the block is unused.
    pub size_class: u32,
    pub any_marked: bool,
}

pub(super) struct Space {
    /// In address order.
    pub chunks: Vec<usize>,
    pub first_chunk: usize,
    /// The part of the newest chunk that was never touched.
    pub untouched: Run,
    pub free_blocks: Vec<usize>,
    pub free_runs: [Vec<Run>; SIZE_CLASSES],
    /// Address to size in bytes.
    pub large: BTreeMap<usize, usize>,
    pub threshold: usize,
}

pub struct Heap {
    pub(super) space: SpinLock<Space>,
    /// What survived the last collection, plus all that was handed out since.
    pub(super) used: AtomicUsize,
    pub(super) wants_collection: AtomicBool,
    /// Counts collections, after each of which the allocators' runs are void.
    pub(super) epoch: AtomicUsize,
}

fn layout(bytes: usize, align: usize) -> Layout {
    Layout::from_size_align(bytes, align).expect("sizes are checked against the memory limit")
}

impl Heap {
    pub fn new() -> Heap {
        let space = Space {
            chunks: Vec::new(),
            first_chunk: 0,
            untouched: Run::default(),
            free_blocks: Vec::new(),
            free_runs: std::array::from_fn(|_| Vec::new()),
            large: BTreeMap::new(),
            threshold: LEAST_THRESHOLD,
        };
        Heap { space: SpinLock::new(space), used: 0.into(), wants_collection: false.into(), epoch: 0.into() }
    }

    pub fn used_bytes(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn wants_collection(&self) -> bool {
        self.wants_collection.load(Relaxed)
    }

    pub fn request_collection(&self) {
        self.wants_collection.store(true, Relaxed);
    }

    /// For memory that is not the heap's own, but counts towards its limit.
    #[cold]
    pub fn count_outside(&self, bytes: usize) {
        self.count(&self.space.lock(), bytes);
    }

    fn count(&self, space: &Space, bytes: usize) {
        if self.used.fetch_add(bytes, Relaxed) + bytes > space.threshold {
            self.request_collection();
        }
    }

    pub(super) fn take_run(&self, size_class: usize) -> Run {
        let mut space = self.space.lock();
        if let Some(run) = space.free_runs[size_class].pop() {
            self.count(&space, run.end - run.next);
            return run;
        }
        self.count(&space, BLOCK);
        let block = space.take_block();
        drop(space);
        // SAFETY: the block is ours alone, and no collection runs before this thread's slice ends (rule 2).
        unsafe {
            (block as *mut u8).write_bytes(0, BLOCK);
            (*(block as *mut BlockHeader)).size_class = size_class as u32;
        }
        // In wasm a field is written with no ordering, so a racing reader may find an object before its header. It
        // must then see zeroes, and not what the block held before (rule 1).
        fence(SeqCst);
        cells_of(block, size_class)
    }

    pub(super) fn take_large(&self, bytes: usize) -> usize {
        let layout = layout(bytes, WORD);
        // SAFETY: the size is not zero.
        let address = unsafe { alloc_zeroed(layout) } as usize;
        if address == 0 {
            handle_alloc_error(layout);
        }
        let mut space = self.space.lock();
        space.large.insert(address, bytes);
        self.count(&space, bytes);
        address
    }
}

pub(super) fn cells_of(block: usize, size_class: usize) -> Run {
    let (first, cell) = (block + size_of::<BlockHeader>(), cell_bytes(size_class));
    Run { next: first, end: first + (block + BLOCK - first) / cell * cell }
}

/// # Safety
/// It came from `take_large` with this size, and nothing refers to it.
pub(super) unsafe fn free_large(address: usize, bytes: usize) {
    // SAFETY: the caller's promise.
    unsafe { dealloc(address as *mut u8, layout(bytes, WORD)) }
}

/// A search makes thousands of short runs, and memory that is new to the process is slow to touch. 0 for none.
static SPARE_CHUNKS: [AtomicUsize; 4] = [const { AtomicUsize::new(0) }; 4];

fn new_chunk() -> usize {
    let layout = layout(CHUNK, BLOCK);
    // SAFETY: the size is not zero.
    let chunk = unsafe { alloc(layout) } as usize;
    if chunk == 0 {
        handle_alloc_error(layout);
    }
    chunk
}

impl Space {
    fn take_block(&mut self) -> usize {
        if let Some(block) = self.free_blocks.pop() {
            return block;
        }
        if self.untouched.next == self.untouched.end {
            let spare = SPARE_CHUNKS.iter().map(|spare| spare.swap(0, SeqCst)).find(|&chunk| chunk != 0);
            let chunk = spare.unwrap_or_else(new_chunk);
            if self.chunks.is_empty() {
                self.first_chunk = chunk;
            }
            self.chunks.insert(self.chunks.partition_point(|&other| other < chunk), chunk);
            self.untouched = Run { next: chunk, end: chunk + CHUNK };
        }
        self.untouched.next += BLOCK;
        self.untouched.next - BLOCK
    }

    /// Whether the address lies in a block that has a header.
    pub fn in_touched_block(&self, address: usize) -> bool {
        let after = self.chunks.partition_point(|&chunk| chunk <= address);
        after > 0
            && address - self.chunks[after - 1] < CHUNK
            && !(self.untouched.next..self.untouched.end).contains(&address)
    }
}

impl Drop for Space {
    fn drop(&mut self) {
        let is_kept = |chunk| SPARE_CHUNKS.iter().any(|spare| spare.compare_exchange(0, chunk, SeqCst, SeqCst).is_ok());
        self.chunks.retain(|&chunk| !is_kept(chunk));
        // SAFETY: the run is over, and each piece is freed with the layout that it was allocated with.
        unsafe {
            self.chunks.iter().for_each(|&chunk| dealloc(chunk as *mut u8, layout(CHUNK, BLOCK)));
            self.large.iter().for_each(|(&address, &bytes)| free_large(address, bytes));
        }
    }
}
