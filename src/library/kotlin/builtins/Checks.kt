package coroscope.internal

// What generated code calls.

internal fun nullCastFailure(type: String): Throwable =
    NullPointerException("null cannot be cast to non-null type $type")

internal external fun monitorEnter(lock: Any)

internal external fun monitorExit(lock: Any)
