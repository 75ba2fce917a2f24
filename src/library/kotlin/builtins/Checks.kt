package coroscope.internal

// What generated code calls.

internal fun nullCastFailure(type: String): Throwable =
    NullPointerException("null cannot be cast to non-null type $type")

/** Where the JDK's own code can lose an update. It compiles to nothing, or to a point for a schedule. */
internal fun mayBeInterleaved() {}

internal external fun monitorEnter(lock: Any)

internal external fun monitorExit(lock: Any)

/** A copy of [value] in the class [alias], if that is a subclass of its own. */
internal external fun asAlias(value: Any, alias: kotlin.reflect.KClass<*>): Any
