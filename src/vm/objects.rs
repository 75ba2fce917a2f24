//! Making objects, strings and arrays, and asking what a value is.

use super::heap::Shape;
use super::{Field, Halt, Limit, Object, Outcome, Record, Ref, Unpacked, Value, Vm, known};
use crate::bytecode::{Class, ClassId};
use crate::record;
use std::cell::RefMut;
use std::sync::atomic::Ordering::Relaxed;

record! {
    /// An array of any kind.
    pub struct Array(known::ANY): Object {}
}

impl Array {
    #[inline(always)]
    pub fn elements(&self) -> &[Field<Value>] {
        self.words()
    }
}

impl Value {
    /// A field or an element; None where there is no such thing.
    #[inline(always)]
    pub(super) fn field(self, index: i32) -> Option<&'static Field<Value>> {
        self.object()?.word(index)
    }

    /// None unless it is an object that is as long as the record.
    ///
    /// # Safety
    /// If it is one, its fields hold what the record says.
    #[inline(always)]
    pub(super) unsafe fn record<T: Record>(self) -> Option<Ref<T>> {
        let object = self.object().filter(|object| T::FIELDS == 0 || object.has_words(T::FIELDS))?;
        // SAFETY: the caller's promise.
        Some(unsafe { &*std::ptr::from_ref(object).cast() })
    }
}

impl Vm {
    #[inline(always)]
    pub(super) fn allocate(self, class: ClassId, shape: Shape, len: usize) -> Ref<Object> {
        self.carrier().allocator.try_allocate(class, shape, len).unwrap_or_else(|| self.refill(class, shape, len))
    }

    #[cold]
    fn refill(self, class: ClassId, shape: Shape, len: usize) -> Ref<Object> {
        let object = self.carrier().allocator.allocate(&self.machine.heap, class, shape, len);
        if self.machine.heap.wants_collection() {
            self.interrupt_slice();
        }
        object
    }

    /// Garbage counts as used until it is collected.
    pub fn free_bytes(self) -> usize {
        Limit::MEMORY_BYTES.saturating_sub(self.machine.heap.used_bytes())
    }

    /// `System.gc()`: there is a collection before this thread's next call.
    pub fn collect_garbage(self) {
        self.machine.heap.request_collection();
        self.interrupt_slice();
    }

    /// Call this before building something whose size a snippet chose. It ends the run if that cannot fit.
    #[inline]
    pub fn reserve(self, count: usize, bytes_each: usize) -> Outcome<()> {
        let room = Limit::MEMORY_BYTES.saturating_sub(self.machine.live_bytes.load(Relaxed));
        if count.saturating_mul(bytes_each) > room { Err(self.halt(Halt::Limit(Limit::Memory))) } else { Ok(()) }
    }

    /// An instance whose fields have their default values. No constructor runs.
    #[inline(always)]
    pub fn instantiate(self, class: ClassId) -> Ref<Object> {
        self.instantiate_with(class, 0)
    }

    #[inline(always)]
    fn instantiate_with(self, class: ClassId, least_fields: usize) -> Ref<Object> {
        let loaded = self.loaded(class);
        let object = self.allocate(class, Shape::Words, loaded.fields.max(least_fields));
        for &(field, value) in &loaded.defaults {
            object.words()[field].set(value);
        }
        object
    }

    /// A new record. No constructor runs.
    #[inline(always)]
    pub fn create<T: Record>(self) -> Ref<T> {
        self.create_as(T::CLASS)
    }

    /// A new record of a subclass.
    #[inline(always)]
    pub fn create_as<T: Record>(self, class: ClassId) -> Ref<T> {
        const { assert!(T::CLASS.0 != known::ANY.0 || T::PACKING.words == 0, "the collector goes by the class") };
        debug_assert!(self.extends(class, T::CLASS), "{} is not that record", self.class(class).jvm_name);
        // SAFETY: it has the record's fields, all null.
        unsafe { &*std::ptr::from_ref(self.instantiate_with(class, T::FIELDS.into())).cast() }
    }

    /// The instance of an `external object`.
    #[inline(always)]
    pub fn singleton(self, class: ClassId) -> Value {
        self.machine.singletons[class.0 as usize]
    }

    /// The record of an `external object`.
    #[inline(always)]
    pub fn the<T: Record>(self) -> Ref<T> {
        // SAFETY: the singleton is of the record's class.
        unsafe { self.singleton(T::CLASS).record() }.expect("the class is an external object with this record")
    }

    #[inline(always)]
    pub fn long(self, value: i64) -> Value {
        match Value::small_long(value) {
            Some(small) => small,
            None => self.large_long(value),
        }
    }

    #[inline(never)]
    fn large_long(self, value: i64) -> Value {
        let object = self.allocate(known::LONG, Shape::Long, 1);
        // SAFETY: just allocated.
        unsafe { object.write_long(value) };
        object.into()
    }

    /// A string of `len` units, which `fill` writes.
    #[inline]
    pub fn string_with(self, len: usize, fill: impl FnOnce(&mut [u16])) -> Value {
        let object = self.allocate(known::STRING, Shape::Text, len);
        // SAFETY: just allocated.
        fill(unsafe { object.unwritten_text() });
        object.into()
    }

    pub fn string(self, units: &[u16]) -> Value {
        self.string_with(units.len(), |text| text.copy_from_slice(units))
    }

    /// What `"$value"` gives, unless that takes a call of `toString`. The buffer is this thread's only one.
    #[inline]
    pub fn short_text(self, value: Value) -> Option<RefMut<'static, Vec<u16>>> {
        let mut text = self.0.text_buffer.borrow_mut();
        text.clear();
        push_plain_text(value, &mut text).then_some(text)
    }

    pub fn string_from(self, text: &str) -> Value {
        let fill = |units: &mut [u16]| units.iter_mut().zip(text.encode_utf16()).for_each(|(unit, from)| *unit = from);
        self.string_with(if text.is_ascii() { text.len() } else { text.encode_utf16().count() }, fill)
    }

    /// An `Array` of nulls, for a length that is known to fit.
    #[inline]
    pub fn array(self, len: usize) -> Ref<Array> {
        self.array_as(known::ARRAY, len)
    }

    #[inline]
    pub fn array_as(self, class: ClassId, len: usize) -> Ref<Array> {
        // SAFETY: the record has no fields.
        unsafe { &*std::ptr::from_ref(self.allocate(class, Shape::Words, len)).cast() }
    }

    /// An array of a size that a snippet chose.
    pub fn filled_array(self, class: ClassId, size: i32, element: Value) -> Outcome<Ref<Array>> {
        let len = usize::try_from(size)
            .map_err(|_| self.exception(known::NEGATIVE_ARRAY_SIZE_EXCEPTION, &size.to_string()))?;
        self.reserve(len, size_of::<Value>())?;
        self.burn(len / 16);
        let array = self.array_as(class, len);
        if !element.is_null() {
            array.elements().iter().for_each(|field| field.set(element));
        }
        Ok(array)
    }

    pub fn array_of(self, values: &[Value]) -> Ref<Array> {
        let array = self.array(values.len());
        array.elements().iter().zip(values).for_each(|(field, &value)| field.set(value));
        array
    }

    pub fn class(self, class: ClassId) -> &'static Class {
        &self.program().classes[class.0 as usize]
    }

    #[inline(always)]
    pub fn extends(self, class: ClassId, supertype: ClassId) -> bool {
        self.loaded(class).extends(supertype)
    }

    /// Kotlin's `is`.
    #[inline(always)]
    pub fn is(self, value: Value, class: ClassId) -> bool {
        match value.object() {
            Some(object) => self.extends(object.class(), class),
            None => self.immediate_is(value, class),
        }
    }

    /// `is` for the interpreter, where numbers are as common as objects.
    #[inline(always)]
    pub(super) fn is_quickly(self, value: Value, class: ClassId) -> bool {
        match value.object() {
            Some(object) => object.class() == class || self.extends(object.class(), class),
            None => value.immediate_class().is_some_and(|own| own == class || self.extends(own, class)),
        }
    }

    fn immediate_is(self, value: Value, class: ClassId) -> bool {
        value.class().is_some_and(|own| self.extends(own, class))
    }

    /// Kotlin's `as?`.
    #[inline(always)]
    pub fn cast<T: Record>(self, value: Value) -> Option<Ref<T>> {
        const { assert!(T::CLASS.0 != known::ANY.0 || T::FIELDS == 0, "no class tells this record from others") };
        let object = value.object()?;
        // SAFETY: only Rust writes the native fields of that class, through this record.
        self.extends(object.class(), T::CLASS).then(|| unsafe { value.record() }).flatten()
    }

    /// `cast` for a class that has no subclasses, which spares looking at supertypes.
    #[inline(always)]
    pub fn cast_exact<T: Record>(self, value: Value) -> Option<Ref<T>> {
        self.cast_exact_as(value, T::CLASS)
    }

    /// The same for one of the record's subclasses.
    #[inline(always)]
    pub fn cast_exact_as<T: Record>(self, value: Value, class: ClassId) -> Option<Ref<T>> {
        debug_assert!(self.extends(class, T::CLASS));
        // SAFETY: as in `cast`.
        value.object().filter(|object| object.class() == class).and_then(|_| unsafe { value.record() })
    }

    /// Kotlin's `as`.
    #[inline(always)]
    pub fn expect<T: Record>(self, value: Value) -> Outcome<Ref<T>> {
        self.cast(value).ok_or_else(|| self.bad_cast(value, T::CLASS))
    }

    /// `expect`, for a native that only looks at state which threads share.
    #[inline(always)]
    pub fn read<T: Record>(self, value: Value) -> Outcome<Ref<T>> {
        value.object().inspect(|object| object.touch_to_read());
        self.expect(value)
    }

    /// The units of an argument that is a `String`.
    #[inline]
    pub fn text(self, value: Value) -> Outcome<&'static [u16]> {
        value.text().ok_or_else(|| self.bad_cast(value, known::STRING))
    }

    /// A `kotlin.Result`.
    pub fn wrap_result(self, outcome: Outcome) -> Value {
        let holding = |class, value| {
            let object = self.allocate(class, Shape::Words, 1);
            object.words()[0].set(value);
            object.value()
        };
        holding(known::RESULT, outcome.unwrap_or_else(|exception| holding(known::RESULT_FAILURE, exception.into())))
    }

    pub fn unwrap_result(self, result: Value) -> Outcome {
        let content = |value: Value| value.object().and_then(|object| object.words().first()).map(Field::get);
        let value = content(result).ok_or_else(|| self.bad_cast(result, known::RESULT))?;
        match content(value) {
            Some(exception) if value.class() == Some(known::RESULT_FAILURE) => Err(self.expect_thrown(exception)?),
            _ => Ok(value),
        }
    }
}

pub fn push_ascii(text: &mut Vec<u16>, ascii: &str) {
    text.extend(ascii.bytes().map(u16::from));
}

/// Appends what `"$value"` gives, unless that takes a call of `toString`.
#[inline]
pub fn push_plain_text(value: Value, text: &mut Vec<u16>) -> bool {
    let mut push = |ascii: &str| push_ascii(text, ascii);
    match value.unpack() {
        Unpacked::String(units) => text.extend_from_slice(units),
        Unpacked::Char(unit) => text.push(unit),
        Unpacked::Null => push("null"),
        Unpacked::Boolean(value) => push(if value { "true" } else { "false" }),
        Unpacked::Byte(_) | Unpacked::Short(_) | Unpacked::Int(_) => push(itoa::Buffer::new().format(value.as_int())),
        Unpacked::Long(value) => push(itoa::Buffer::new().format(value)),
        Unpacked::Float(_) | Unpacked::Double(_) | Unpacked::Other => return false,
    }
    true
}
