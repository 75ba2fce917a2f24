//! The classes and methods of the standard library that its natives refer to.

use crate::{coroutines, known_classes, known_selectors};

known_classes! { after super::concurrent::known::CLASSES_END;
    STACK_TRACE_ELEMENT = "java.lang.StackTraceElement";
    STRING_INDEX_EXCEPTION = "java.lang.StringIndexOutOfBoundsException";
    NO_SUCH_ELEMENT_EXCEPTION = "java.util.NoSuchElementException";
    CONCURRENT_MODIFICATION_EXCEPTION = "java.util.ConcurrentModificationException";
    FORMAT_CONVERSION_EXCEPTION = "java.util.IllegalFormatConversionException";
    FORMAT_PRECISION_EXCEPTION = "java.util.IllegalFormatPrecisionException";
    FORMAT_FLAGS_EXCEPTION = "java.util.FormatFlagsConversionMismatchException";
    MISSING_ARGUMENT_EXCEPTION = "java.util.MissingFormatArgumentException";
    MISSING_WIDTH_EXCEPTION = "java.util.MissingFormatWidthException";
    UNKNOWN_CONVERSION_EXCEPTION = "java.util.UnknownFormatConversionException";
    PATTERN_SYNTAX_EXCEPTION = "java.util.regex.PatternSyntaxException";
}

known_selectors! { after coroutines::known::SELECTORS_END;
    LOCALIZED_MESSAGE = "kotlin.Throwable.getLocalizedMessage";
    FILL_IN_STACK_TRACE = "kotlin.Throwable.fillInStackTrace";
    CAUSE = "kotlin.Throwable.cause";
    OUT_OF_BOUNDS = "java.util.AbstractList.outOfBounds";
    ADD_IN_STEPS = "java.util.StoredList.addInSteps";
    COMPARE = "java.util.Comparator.compare";
}
