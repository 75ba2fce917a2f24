//! A non-moving mark-and-sweep heap. Each OS thread bump-allocates from its own runs of free cells.
//!
//! The rules that the `unsafe` code cites:
//!
//! 1. Every `Value` in a register, a global or an object names a live object or none. Fields are whole words, so a
//!    racing reader sees an old value or a new one, never a mix.
//! 2. Allocation never collects. A collection runs only between slices, when no thread is inside the VM, so a
//!    native's Rust locals need no rooting.
//! 3. What a native keeps across an `await` is found by scanning the bytes of its future for addresses. Values
//!    behind a Rust pointer, as in a `Vec<Value>`, are not found: keep those in a heap array.
//! 4. Free cells are all zeroes, so a new object's fields are null.
//! 5. The words of an object are values, but for those that its class's `Packing` names. Every instance has those
//!    words, and only its record reaches them.

mod allocator;
mod collector;
mod horizon;
mod object;
mod space;

pub use allocator::Allocator;
pub(super) use collector::Marker;
pub use horizon::Horizon;
pub use object::{Object, Shape};
pub(super) use space::Heap;
