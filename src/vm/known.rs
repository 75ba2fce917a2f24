//! The library classes and methods that Rust refers to. Each layer lists its own after those of the layer above.

use super::{BaseContinuation, JavaThread, Throwable};

/// Declares a `ClassId` constant for each class, numbered from `after`, with `CLASSES` and `CLASSES_END`.
/// `as Record` reserves that record's fields. Every class listed is linked into every program.
#[macro_export]
macro_rules! known_classes {
    (after $start:expr; $($id:ident = $name:literal $(as $record:ty)?;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum ClassIndex { $($id),* }
        $(pub const $id: $crate::bytecode::ClassId = $crate::bytecode::ClassId($start + ClassIndex::$id as u32);)*
        pub const CLASSES: &[$crate::bytecode::KnownClass] = &[$($crate::bytecode::KnownClass {
            name: $name,
            native_fields: 0 $(+ <$record as $crate::vm::Record>::FIELDS)?,
            packing: $crate::bytecode::Packing::NONE $(.with(<$record as $crate::vm::Record>::PACKING, 0))?,
        }),*];
        pub const CLASSES_END: u32 = $start + CLASSES.len() as u32;
    };
}

/// Declares a `Selector` constant for each method, numbered from `after`, with `SELECTORS` and `SELECTORS_END`.
#[macro_export]
macro_rules! known_selectors {
    (after $start:expr; $($id:ident = $name:literal;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum SelectorIndex { $($id),* }
        $(pub const $id: $crate::bytecode::Selector = $crate::bytecode::Selector($start + SelectorIndex::$id as u32);)*
        pub const SELECTORS: &[&str] = &[$($name),*];
        pub const SELECTORS_END: u32 = $start + SELECTORS.len() as u32;
    };
}

known_classes! { after 0;
    ANY = "kotlin.Any";
    UNIT = "kotlin.Unit";
    BOOLEAN = "kotlin.Boolean";
    CHAR = "kotlin.Char";
    BYTE = "kotlin.Byte";
    SHORT = "kotlin.Short";
    INT = "kotlin.Int";
    LONG = "kotlin.Long";
    FLOAT = "kotlin.Float";
    DOUBLE = "kotlin.Double";
    STRING = "kotlin.String";
    ARRAY = "kotlin.Array";
    KOTLIN_CLASS = "kotlin.reflect.KClass";
    JAVA_CLASS = "java.lang.Class";
    COROUTINE_SINGLETONS = "kotlin.coroutines.intrinsics.CoroutineSingletons";
    BASE_CONTINUATION = "kotlin.coroutines.jvm.internal.BaseContinuationImpl" as BaseContinuation;
    ABSTRACT_COROUTINE = "kotlinx.coroutines.AbstractCoroutine";
    RESULT = "kotlin.Result";
    RESULT_FAILURE = "kotlin.Result.Failure";
    THREAD = "java.lang.Thread" as JavaThread;
    THROWABLE = "kotlin.Throwable" as Throwable;
    ERROR = "java.lang.Error";
    ARITHMETIC_EXCEPTION = "java.lang.ArithmeticException";
    ARRAY_INDEX_EXCEPTION = "java.lang.ArrayIndexOutOfBoundsException";
    CLASS_CAST_EXCEPTION = "java.lang.ClassCastException";
    ILLEGAL_ARGUMENT_EXCEPTION = "java.lang.IllegalArgumentException";
    ILLEGAL_STATE_EXCEPTION = "java.lang.IllegalStateException";
    INTERRUPTED_EXCEPTION = "java.lang.InterruptedException";
    NEGATIVE_ARRAY_SIZE_EXCEPTION = "java.lang.NegativeArraySizeException";
    NULL_POINTER_EXCEPTION = "java.lang.NullPointerException";
    INITIALIZER_ERROR = "java.lang.ExceptionInInitializerError";
    NO_CLASS_DEF_ERROR = "java.lang.NoClassDefFoundError";
    STACK_OVERFLOW_ERROR = "java.lang.StackOverflowError";
    LIST_ITERATOR = "java.util.StoredList.Itr";
    STRING_CURSOR = "kotlin.text.StringCursor";
}

known_selectors! { after 0;
    INVOKE_0 = "kotlin.Function0.invoke";
    INVOKE_1 = "kotlin.Function1.invoke";
    INVOKE_2 = "kotlin.Function2.invoke";
    INVOKE_3 = "kotlin.Function3.invoke";
    INVOKE_4 = "kotlin.Function4.invoke";
    INVOKE_5 = "kotlin.Function5.invoke";
    TO_STRING = "kotlin.Any.toString";
    EQUALS = "kotlin.Any.equals";
    HASH_CODE = "kotlin.Any.hashCode";
    RUN = "java.lang.Runnable.run";
    DISPATCH_UNCAUGHT = "java.lang.Thread.dispatchUncaughtException";
    NEXT_OR_MISSING = "kotlin.collections.Iterator.nextOrMissing";
}
