//! A Kotlin value is one word. Its top 16 bits say what it is:
//!
//! | top bits | the rest |
//! | --- | --- |
//! | 0 | the address of an object, or null |
//! | 1 | a `Tag` and a 32-bit payload |
//! | 2 | a `Long` that fits 48 bits; larger ones are objects |
//! | 3 and up | a `Double` as it is; 0.0 and the few just above it would have lower bits, and stand among the NaNs |

use super::heap::{Object, Shape};
use super::known;
use crate::bytecode::{ClassId, Constant};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[repr(transparent)]
pub struct Value(pub(super) u64);

const TAGGED: u64 = 1 << 48;
/// A wasm memory is built to stay below 2 GB, so that a browser can compare with this bound without loading it.
const ADDRESSES: u64 = if cfg!(target_arch = "wasm32") { i32::MAX as u64 } else { TAGGED };
const SMALL_LONG: u64 = 2 << 48;
const LEAST_DOUBLE: u64 = 3 << 48;
const MOVED_DOUBLES: u64 = 0xFFF9 << 48;

/// The number of a tag is that of its class.
#[derive(Clone, Copy)]
#[repr(u32)]
enum Tag {
    Int = known::INT.0,
    Boolean = known::BOOLEAN.0,
    Char = known::CHAR.0,
    Byte = known::BYTE.0,
    Short = known::SHORT.0,
    Float = known::FLOAT.0,
    Unit = known::UNIT.0,
    KotlinClass = known::KOTLIN_CLASS.0,
    JavaClass = known::JAVA_CLASS.0,
    Suspended = known::COROUTINE_SINGLETONS.0,
    Marker = known::ANY.0,
}

const _: () = assert!(Tag::Suspended as u32 <= 0xF);

/// A value taken apart, for natives that accept any.
#[derive(Clone, Copy)]
pub enum Unpacked {
    Null,
    Boolean(bool),
    Char(u16),
    Byte(i8),
    Short(i16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(&'static [u16]),
    Other,
}

impl Value {
    pub const NULL: Value = Value(0);
    pub const UNIT: Value = Value::tagged(Tag::Unit, 0);
    pub const TRUE: Value = Value::boolean(true);
    pub const FALSE: Value = Value::boolean(false);
    /// `COROUTINE_SUSPENDED`.
    pub const SUSPENDED: Value = Value::tagged(Tag::Suspended, 0);
    /// An omitted argument. Natives may also use it for "no value", since a snippet cannot hold it.
    pub const ABSENT: Value = Value::marker(0);
    /// What a native returns when its result is that of the call it has just asked for.
    pub(super) const PENDING: Value = Value::marker(1);

    /// A word that is no Kotlin value.
    pub(super) const fn marker(number: u32) -> Value {
        Value::tagged(Tag::Marker, number)
    }

    const fn tagged(tag: Tag, payload: u32) -> Value {
        Value(TAGGED | (tag as u64) << 32 | payload as u64)
    }

    const fn has(self, tag: Tag) -> bool {
        self.0 >> 32 == Value::tagged(tag, 0).0 >> 32
    }

    pub const fn int(value: i32) -> Value {
        Value::tagged(Tag::Int, value as u32)
    }

    pub const fn boolean(value: bool) -> Value {
        Value::tagged(Tag::Boolean, value as u32)
    }

    pub const fn char(value: u16) -> Value {
        Value::tagged(Tag::Char, value as u32)
    }

    pub const fn byte(value: i8) -> Value {
        Value::tagged(Tag::Byte, value as u32)
    }

    pub const fn short(value: i16) -> Value {
        Value::tagged(Tag::Short, value as u32)
    }

    pub const fn float(value: f32) -> Value {
        let bits = value.to_bits();
        Value::tagged(Tag::Float, if bits << 1 > f32::INFINITY.to_bits() << 1 { 0x7FC0_0000 } else { bits })
    }

    /// All NaNs become one, so that equal words mean `equals`, and no NaN reads as an address.
    pub const fn double(value: f64) -> Value {
        // On the bits, since an optimiser takes one floating-point NaN for any other.
        let bits = value.to_bits();
        Value(match bits {
            ..LEAST_DOUBLE => bits + MOVED_DOUBLES,
            _ if bits << 1 > f64::INFINITY.to_bits() << 1 => 0x7FF8 << 48,
            _ => bits,
        })
    }

    /// None where the number needs an object; `Vm::long` takes any.
    pub const fn small_long(value: i64) -> Option<Value> {
        if (value << 16) >> 16 == value { Some(Value(SMALL_LONG | (value as u64 & (TAGGED - 1)))) } else { None }
    }

    /// `T::class`.
    pub const fn kotlin_class(class: ClassId) -> Value {
        Value::tagged(Tag::KotlinClass, class.0)
    }

    /// `T::class.java`.
    pub const fn java_class(class: ClassId) -> Value {
        Value::tagged(Tag::JavaClass, class.0)
    }

    /// None where the constant needs an object.
    pub(super) fn immediate(constant: &Constant) -> Option<Value> {
        Some(match *constant {
            Constant::Null => Value::NULL,
            Constant::Unit => Value::UNIT,
            Constant::Absent => Value::ABSENT,
            Constant::Boolean(value) => Value::boolean(value),
            Constant::Byte(value) => Value::byte(value),
            Constant::Short(value) => Value::short(value),
            Constant::Char(value) => Value::char(value),
            Constant::Int(value) => Value::int(value),
            Constant::Float(value) => Value::float(value),
            Constant::Double(value) => Value::double(value),
            Constant::Long(value) => Value::small_long(value)?,
            Constant::String(_) => return None,
        })
    }

    pub const fn is_null(self) -> bool {
        self.0 == 0
    }

    pub const fn is_int(self) -> bool {
        self.has(Tag::Int)
    }

    pub fn non_null(self) -> Option<Value> {
        (!self.is_null()).then_some(self)
    }

    /// Also reads a `Char`, `Byte` or `Short`, and null as 0. Like the other `as_` methods, it trusts the checker
    /// for the type: a value of another gives a meaningless number and does no harm.
    pub const fn as_int(self) -> i32 {
        self.0 as i32
    }

    pub const fn as_bool(self) -> bool {
        self.0 as u32 != 0
    }

    pub const fn as_char(self) -> u16 {
        self.0 as u16
    }

    pub const fn as_float(self) -> f32 {
        f32::from_bits(self.0 as u32)
    }

    /// Arithmetic on the words themselves, which spares moving them between a processor's two kinds of register. None
    /// where the result is tiny or NaN, as it is for an operand that stands among the NaNs.
    #[inline(always)]
    pub(super) fn on_plain_doubles(self, other: Value, operator: impl FnOnce(f64, f64) -> f64) -> Option<f64> {
        Some(operator(f64::from_bits(self.0), f64::from_bits(other.0))).filter(|it| it.abs() >= f64::MIN_POSITIVE)
    }

    pub const fn as_double(self) -> f64 {
        f64::from_bits(if self.0 >= MOVED_DOUBLES { self.0 - MOVED_DOUBLES } else { self.0 })
    }

    #[inline]
    pub fn as_long(self) -> i64 {
        match self.object() {
            Some(object) => object.long(),
            None => (self.0 as i64) << 16 >> 16,
        }
    }

    /// The class that a `KClass` or a `Class` stands for.
    pub const fn as_class(self) -> ClassId {
        ClassId(self.0 as u32)
    }

    #[inline(always)]
    pub fn object(self) -> Option<&'static Object> {
        // SAFETY: heap rule 1: a word in this range is the address of a live object.
        (self.0.wrapping_sub(1) < ADDRESSES - 1).then(|| unsafe {
            std::hint::assert_unchecked((self.0 as usize as i32 > 0) | !cfg!(target_arch = "wasm32"));
            &*(self.0 as usize as *const Object)
        })
    }

    #[inline(always)]
    pub(super) fn address_or_zero(self) -> usize {
        if self.0 < ADDRESSES { self.0 as usize } else { 0 }
    }

    /// The UTF-16 units of a `String`.
    #[inline]
    pub fn text(self) -> Option<&'static [u16]> {
        self.object()?.text()
    }

    /// None for null.
    #[inline(always)]
    pub fn class(self) -> Option<ClassId> {
        match self.object() {
            Some(object) => Some(object.class()),
            None => self.immediate_class(),
        }
    }

    #[inline(always)]
    pub(super) fn immediate_class(self) -> Option<ClassId> {
        match self.0 >> 48 {
            0 => None,
            1 => Some(ClassId((self.0 >> 32) as u32 & 0xF)),
            2 => Some(known::LONG),
            _ => Some(known::DOUBLE),
        }
    }

    #[inline]
    pub fn unpack(self) -> Unpacked {
        match self.class() {
            None => Unpacked::Null,
            Some(known::BOOLEAN) => Unpacked::Boolean(self.as_bool()),
            Some(known::CHAR) => Unpacked::Char(self.as_char()),
            Some(known::BYTE) => Unpacked::Byte(self.as_int() as i8),
            Some(known::SHORT) => Unpacked::Short(self.as_int() as i16),
            Some(known::INT) => Unpacked::Int(self.as_int()),
            Some(known::LONG) => Unpacked::Long(self.as_long()),
            Some(known::FLOAT) => Unpacked::Float(self.as_float()),
            Some(known::DOUBLE) => Unpacked::Double(self.as_double()),
            Some(_) => self.text().map_or(Unpacked::Other, Unpacked::String),
        }
    }

    /// `self == other` where no `equals` needs calling: `self` is null, a primitive or a string. A long string
    /// takes the call too, which spends fuel.
    #[inline]
    pub fn plainly_equals(self, other: Value) -> Option<bool> {
        const LONG_TEXT: usize = 4096;
        let Some(object) = self.object() else { return Some(self == other) };
        match object.shape() {
            Shape::Words => None,
            Shape::Text => (object.len() < LONG_TEXT).then(|| self == other || object.text() == other.text()),
            Shape::Long => Some(other.class() == Some(known::LONG) && object.long() == other.as_long()),
        }
    }
}

impl From<i32> for Value {
    fn from(value: i32) -> Value {
        Value::int(value)
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Value {
        Value::boolean(value)
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Value {
        Value::double(value)
    }
}

impl From<()> for Value {
    fn from((): ()) -> Value {
        Value::UNIT
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::NULL, Into::into)
    }
}
