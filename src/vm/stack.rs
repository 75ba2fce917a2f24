//! A thread's stack: frames of code and frames of natives, their registers, and the memory of their futures.

use super::heap::Marker;
use super::{Outcome, Value};
use crate::bytecode::{Function, Instruction, Reg};
use std::alloc::Layout;
use std::ptr::NonNull;

/// Past this many frames a call throws `StackOverflowError`.
pub(super) const MOST_FRAMES: usize = 22_000;
/// Registers that always exist above the top frame, where natives put the arguments of their calls.
pub(super) const SPARE_REGISTERS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// None for a native, whose future is the last in `Stack::natives` while this frame is on top.
    pub function: Option<&'static Function>,
    /// The next instruction.
    pub pc: *const Instruction,
    pub base: u32,
    pub registers: u16,
    /// Where the result of its current call goes.
    pub dst: Reg,
}

impl Frame {
    #[inline(always)]
    pub fn of(function: &'static Function, pc: *const Instruction, registers: u16, base: usize) -> Frame {
        Frame { function: Some(function), pc, base: base as u32, registers, dst: 0 }
    }

    /// The index of the instruction that it is in.
    pub fn current(&self, function: &Function) -> usize {
        ((self.pc as usize - function.code.as_ptr() as usize) / size_of::<Instruction>()).saturating_sub(1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct NativeFrame {
    pub future: NonNull<dyn Future<Output = Outcome>>,
    pub needs_lock: bool,
    /// The arena as it was before the future.
    pub mark: ArenaMark,
}

pub(super) struct Stack {
    pub frames: Vec<Frame>,
    /// How many frames there can be before a call has to look closer.
    frame_room: usize,
    pub natives: Vec<NativeFrame>,
    pub registers: Vec<Value>,
    /// From `Reply::then`: frames to go beneath the pending request, innermost first.
    pub deferred: Vec<NativeFrame>,
}

impl Default for Stack {
    fn default() -> Stack {
        let registers = vec![Value::NULL; 2 * SPARE_REGISTERS];
        Stack { frames: Vec::new(), frame_room: 0, natives: Vec::new(), registers, deferred: Vec::new() }
    }
}

impl Stack {
    #[inline(always)]
    pub fn top(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.base as usize + usize::from(frame.registers))
    }

    #[inline(always)]
    pub fn bytes(&self) -> usize {
        self.registers.capacity() * size_of::<Value>()
            + self.frames.capacity() * size_of::<Frame>()
            + self.natives.capacity() * size_of::<NativeFrame>()
    }

    /// False where the stack is full. The arguments are already in the registers from `base`.
    #[inline(always)]
    pub fn push_code(&mut self, function: &'static Function, base: usize) -> bool {
        self.push_frame(Frame::of(function, function.code.as_ptr(), function.registers, base)).is_some()
    }

    /// Gives the frame's place.
    #[inline(always)]
    pub fn push_frame(&mut self, frame: Frame) -> Option<NonNull<Frame>> {
        let (top, depth) = (frame.base as usize + usize::from(frame.registers), self.frames.len());
        let roomy = top + SPARE_REGISTERS <= self.registers.len() && depth < self.frame_room;
        if !roomy && !self.grow(top) {
            return None;
        }
        // SAFETY: `frame_room` is within the capacity, which never shrinks.
        unsafe {
            let place = NonNull::new_unchecked(self.frames.as_mut_ptr().add(depth));
            place.write(frame);
            self.frames.set_len(depth + 1);
            Some(place)
        }
    }

    #[cold]
    fn grow(&mut self, top: usize) -> bool {
        const MOST_REGISTERS: usize = 4 << 20;
        let fits = self.frames.len() < MOST_FRAMES && top < MOST_REGISTERS;
        if fits {
            if top + SPARE_REGISTERS > self.registers.len() {
                self.registers.resize(2 * (top + SPARE_REGISTERS), Value::NULL);
            }
            self.frames.reserve(1);
            self.frame_room = self.frames.capacity().min(MOST_FRAMES);
        }
        fits
    }

    #[inline(always)]
    pub fn push_native(&mut self, native: NativeFrame) {
        let top = self.top() as u32;
        self.frames.push(Frame { function: None, pc: std::ptr::null(), base: top, registers: 0, dst: 0 });
        self.natives.push(native);
    }

    pub fn mark_roots(&mut self, marker: &mut Marker) {
        // A frame starts with whatever earlier frames left in its registers, so those above the top are cleared
        // here, before what they name is freed (heap rule 1).
        let top = self.top();
        let (used, unused) = self.registers.split_at_mut(top);
        used.iter().for_each(|&value| marker.mark(value));
        unused.fill(Value::NULL);
        for native in &self.natives {
            // SAFETY: the future is alive, word-aligned, and not being polled. Its padding holds whatever the
            // arena held before, which at worst keeps garbage.
            unsafe {
                let words = size_of_val(native.future.as_ref()) / size_of::<usize>();
                let start = native.future.cast::<usize>();
                (0..words).for_each(|index| marker.mark_if_address(start.add(index).read_volatile()));
            }
        }
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        // SAFETY: each future is alive and is never polled again; a fiber drops its stack before its arena.
        self.natives.iter().rev().for_each(|native| unsafe { native.future.drop_in_place() });
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ArenaMark {
    chunk: u32,
    used: u32,
}

/// Memory for futures, which come and go in stack order and must not move.
#[derive(Default)]
pub(super) struct Arena {
    chunks: Vec<Vec<u64>>,
    pub bytes: usize,
    pub mark: ArenaMark,
}

impl Arena {
    #[inline(always)]
    pub fn allocate(&mut self, layout: Layout) -> NonNull<u64> {
        let words = layout.size().div_ceil(size_of::<u64>());
        let fits = |chunk: &Vec<u64>| self.mark.used as usize + words <= chunk.len();
        if !self.chunks.get(self.mark.chunk as usize).is_some_and(fits) {
            self.open_chunk(words);
        }
        let chunk = self.chunks[self.mark.chunk as usize].as_mut_ptr();
        // SAFETY: the chunk has room from `used` on.
        let place = unsafe { NonNull::new_unchecked(chunk.add(self.mark.used as usize)) };
        self.mark.used += words as u32;
        place
    }

    #[cold]
    fn open_chunk(&mut self, words: usize) {
        const FIRST_CHUNK_WORDS: usize = 512;
        let next = if self.chunks.is_empty() { 0 } else { self.mark.chunk as usize + 1 };
        if self.chunks.get(next).is_none_or(|chunk| chunk.len() < words) {
            self.chunks.truncate(next);
            self.chunks.push(vec![0; words.max(FIRST_CHUNK_WORDS << next.min(6))]);
            self.bytes = self.chunks.iter().map(|chunk| size_of_val(&chunk[..])).sum();
        }
        self.mark = ArenaMark { chunk: next as u32, used: 0 };
    }
}
