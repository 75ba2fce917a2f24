package kotlin.jvm

import kotlin.reflect.KClass

/** Makes each write of a field visible to all threads at once. */
annotation class Volatile

/** Holds the monitor of `this` while the function runs. */
annotation class Synchronized

annotation class JvmStatic
annotation class JvmField
annotation class JvmInline
annotation class JvmOverloads
annotation class JvmSynthetic
annotation class JvmMultifileClass
annotation class JvmSuppressWildcards(val suppress: Boolean = true)
annotation class JvmName(val name: String)
annotation class Transient
annotation class Throws(vararg val exceptionClasses: KClass<out Throwable>)
