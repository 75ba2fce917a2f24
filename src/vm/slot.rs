//! The memory behind a record's field: a whole word, or less where the field's type allows.

use super::Value;
use crate::bytecode::Packing;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64, AtomicUsize, Ordering};

/// Its accesses have no ordering: they are for fields that the runtime lock guards, or that never change.
pub trait Slot {
    fn read(&self) -> Value;
    fn write(&self, value: Value);
    /// What the collector must know of a slot at the start of an object's body.
    const PACKING: Packing;
}

macro_rules! slots {
    ($($(#[$doc:meta])* $name:ident($atomic:ty): $packing:expr, $widen:expr, $narrow:expr;)*) => {$(
        $(#[$doc])*
        #[repr(transparent)]
        pub struct $name(pub(super) $atomic);

        // Wasm has only sequentially consistent atomics, at twenty times the price. Its plain accesses may race, and a
        // 32-bit address cannot tear.
        impl Slot for $name {
            #[inline(always)]
            fn read(&self) -> Value {
                // SAFETY: the pointer is valid and aligned.
                $widen(if cfg!(target_arch = "wasm32") {
                    unsafe { self.0.as_ptr().read_volatile() }
                } else {
                    self.0.load(Ordering::Acquire)
                })
            }

            #[inline(always)]
            fn write(&self, value: Value) {
                if cfg!(target_arch = "wasm32") {
                    // SAFETY: as in `read`.
                    unsafe { self.0.as_ptr().write_volatile($narrow(value)) }
                } else {
                    self.0.store($narrow(value), Ordering::Release)
                }
            }

            const PACKING: Packing = $packing;
        }
    )*};
}

const NUMBER: Packing = Packing { words: 1, links: 0 };

slots! {
    /// Any value. Only such a field can be Kotlin's too.
    Wide(AtomicU64): Packing::NONE, Value, |value: Value| value.0;
    /// An object or null, in half a word where addresses are that short. Any other value becomes null.
    Link(AtomicUsize): Packing { words: 1, links: 1 }, |address| Value(address as u64), Value::address_or_zero;
    Bits32(AtomicU32): NUMBER, |bits| Value::int(bits as i32), |value: Value| value.as_int() as u32;
    Bits16(AtomicU16): NUMBER, |bits: u16| Value::int(bits.into()), |value: Value| value.as_int() as u16;
    /// For a `bool` or a `word_enum!`.
    Bits8(AtomicU8): NUMBER, |bits: u8| Value::int(bits.into()), |value: Value| value.as_int() as u8;
}
