//! The classes and methods of `kotlin.coroutines`, `kotlinx.coroutines` and Android that the runtime refers to.

use crate::{known_classes, known_selectors, vm};

known_classes! { after vm::known::CLASSES_END;
    RUNTIME_EXCEPTION = "java.lang.RuntimeException";
    UNSUPPORTED_OPERATION_EXCEPTION = "java.lang.UnsupportedOperationException";
}

known_selectors! { after vm::known::SELECTORS_END;
    RESUME_WITH = "kotlin.coroutines.Continuation.resumeWith";
}
