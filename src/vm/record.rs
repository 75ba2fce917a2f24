//! Records: Rust's typed view of an object's leading fields.

use super::{Object, Slot, Value, Wide};
use crate::bytecode::{ClassId, Packing};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};

/// A part of an object that holds a `T`. It starts as null, which reads as 0, false or None.
#[repr(transparent)]
pub struct Field<T, S = Wide>(S, PhantomData<T>);

impl<T: Word, S: Slot> Field<T, S> {
    #[inline(always)]
    pub fn get(&self) -> T {
        // SAFETY: only `set` and `store` write here, with a `T`.
        unsafe { T::decode(self.0.read()) }
    }

    #[inline(always)]
    pub fn set(&self, value: T) {
        self.0.write(value.encode());
    }

    #[inline(always)]
    pub fn replace(&self, value: T) -> T {
        let old = self.get();
        self.set(value);
        old
    }
}

impl<T: Word> Field<T> {
    pub(super) fn new(value: T) -> Field<T> {
        Field(Wide(AtomicU64::new(value.encode().0)), PhantomData)
    }

    /// A sequentially consistent read, for what snippet threads may race on.
    #[inline(always)]
    pub fn load(&self) -> T {
        // SAFETY: as in `get`.
        unsafe { T::decode(Value(self.0.0.load(Ordering::SeqCst))) }
    }

    #[inline(always)]
    pub fn store(&self, value: T) {
        self.0.0.store(value.encode().0, Ordering::SeqCst);
    }

    /// Compares by identity. A field that was never written holds null, not 0.
    pub fn compare_and_set(&self, expected: T, value: T) -> bool {
        self.0.0.compare_exchange(expected.encode().0, value.encode().0, Ordering::SeqCst, Ordering::SeqCst).is_ok()
    }
}

impl<T, S: Slot> Field<Option<T>, S>
where
    Option<T>: Word,
{
    #[inline(always)]
    pub fn take(&self) -> Option<T> {
        self.replace(None)
    }
}

impl Field<i32> {
    /// Not atomic. Gives the new value.
    #[inline(always)]
    pub fn add(&self, amount: i32) -> i32 {
        let sum = self.get().wrapping_add(amount);
        self.set(sum);
        sum
    }
}

/// What a field can hold.
pub trait Word: Copy {
    fn encode(self) -> Value;
    /// # Safety
    /// The value is null or came from `encode`.
    unsafe fn decode(value: Value) -> Self;
}

macro_rules! words {
    ($($type:ty: $encode:expr, $decode:expr;)*) => {$(
        impl Word for $type {
            #[inline(always)]
            fn encode(self) -> Value {
                $encode(self)
            }
            #[inline(always)]
            unsafe fn decode(value: Value) -> Self {
                $decode(value)
            }
        }
    )*};
}

/// A time in nanoseconds, exact for a century. It is kept as the bits of a `Double`, which no address looks like.
const TIME_OFFSET: u64 = 3 << 48;

words! {
    Value: std::convert::identity, std::convert::identity;
    Option<Value>: Value::from, Value::non_null;
    i32: Value::int, Value::as_int;
    u32: |number| Value::int(number as i32), |value: Value| value.as_int() as u32;
    u16: |number: u16| Value::int(number.into()), Value::as_char;
    bool: Value::boolean, Value::as_bool;
    u64: |time: u64| Value(time.saturating_add(TIME_OFFSET)), |value: Value| value.0.saturating_sub(TIME_OFFSET);
}

/// Declares an enum that a `Field` can hold. A new object's field holds the first variant.
#[macro_export]
macro_rules! word_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[repr(u8)]
        $vis enum $name { $($(#[$doc])* $variant),* }

        impl $crate::vm::Word for $name {
            #[inline(always)]
            fn encode(self) -> $crate::vm::Value {
                $crate::vm::Value::int(self as i32)
            }
            #[inline(always)]
            unsafe fn decode(value: $crate::vm::Value) -> Self {
                // SAFETY: the number is a variant's, or the 0 of the first.
                unsafe { std::mem::transmute(value.as_int() as u8) }
            }
        }
    };
}

/// # Safety
/// The type is a header followed by `Field`s, which every instance of `CLASS` has, packed as said. Use `record!`.
pub unsafe trait Record: Sized + 'static {
    const CLASS: ClassId;
    const PACKING: Packing = Packing::NONE;
    /// In words.
    const FIELDS: u16 = (size_of::<Self>() / size_of::<Value>() - 1) as u16;
}

// SAFETY: every object has a header.
unsafe impl Record for Object {
    const CLASS: ClassId = super::known::ANY;
}

/// A reference to an object. It is valid for as long as the heap's rules keep the object alive.
pub type Ref<T> = &'static T;

impl<T: Record> From<&T> for Value {
    #[inline(always)]
    fn from(record: &T) -> Value {
        Value(std::ptr::from_ref(record) as usize as u64)
    }
}

impl<T: Record> Word for Option<Ref<T>> {
    #[inline(always)]
    fn encode(self) -> Value {
        self.into()
    }
    #[inline(always)]
    unsafe fn decode(value: Value) -> Self {
        // SAFETY: the caller's promise.
        unsafe { (value.0 as usize as *const T).as_ref() }
    }
}

impl<T: Record> Word for Ref<T> {
    #[inline(always)]
    fn encode(self) -> Value {
        self.into()
    }
    #[inline(always)]
    unsafe fn decode(value: Value) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Option::decode(value) }.expect("the field is set before it is read")
    }
}

/// Declares a record: `pub struct Name(CLASS): Base { field: Type, ... }`, where `Base` is `Object` or the record of
/// a superclass, to which it dereferences. List the class in `known_classes!` with `as Name`. A record that only
/// Rust ever sees names `known::ANY`, and cannot be cast to.
///
/// A record that has a class can save room with `field: Type as Slot`. Neighbouring narrow slots share a word.
#[macro_export]
macro_rules! record {
    ($($(#[$meta:meta])* $vis:vis struct $name:ident($class:expr): $base:ty {
        $($(#[$doc:meta])* $field_vis:vis $field:ident: $type:ty $(as $slot:ident)?),* $(,)?
    })*) => {$(
        $(#[$meta])*
        #[repr(C)]
        $vis struct $name {
            base: $base,
            $($(#[$doc])* $field_vis $field: $crate::vm::Field<$type $(, $crate::vm::$slot)?>,)*
        }

        // SAFETY: it is laid out as required, and casts check the class and the number of fields.
        unsafe impl $crate::vm::Record for $name {
            const CLASS: $crate::bytecode::ClassId = $class;
            const PACKING: $crate::bytecode::Packing = <$base as $crate::vm::Record>::PACKING $($(.with(
                <$crate::vm::$slot as $crate::vm::Slot>::PACKING,
                std::mem::offset_of!($name, $field) - size_of::<$crate::vm::Object>(),
            ))?)*;
        }

        impl std::ops::Deref for $name {
            type Target = $base;
            #[inline(always)]
            fn deref(&self) -> &$base {
                &self.base
            }
        }
    )*};
}

impl Object {
    /// Identity.
    #[inline(always)]
    pub fn is(&self, other: &Object) -> bool {
        std::ptr::eq(self, other)
    }

    #[inline(always)]
    pub fn value(&self) -> Value {
        self.into()
    }
}
