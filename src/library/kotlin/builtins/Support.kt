package kotlin

import kotlin.reflect.KMutableProperty0
import kotlin.reflect.KMutableProperty1
import kotlin.reflect.KProperty
import kotlin.reflect.KProperty0
import kotlin.reflect.KProperty1

// What desugared code calls, and the functions that the checker itself gives a meaning.

/** The entries of an enum class, in order. */
external fun <reified T : Enum<T>> enumValues(): Array<T>

/** The entry of an enum class with this name. */
inline fun <reified T : Enum<T>> enumValueOf(name: String): T = entryNamed(enumValues<T>(), T::class.qualifiedName, name)

operator fun <V> KProperty0<V>.getValue(thisRef: Any?, property: KProperty<*>): V = get()
operator fun <V> KMutableProperty0<V>.setValue(thisRef: Any?, property: KProperty<*>, value: V): Unit = set(value)
operator fun <T, V> KProperty1<T, V>.getValue(thisRef: T, property: KProperty<*>): V = get(thisRef)
operator fun <T, V> KMutableProperty1<T, V>.setValue(thisRef: T, property: KProperty<*>, value: V): Unit =
    set(thisRef, value)

internal fun <E : Enum<E>> entryNamed(values: Array<E>, className: String?, name: String): E {
    for (entry in values) if (entry.name == name) return entry
    throw IllegalArgumentException("No enum constant $className.$name")
}

/** A new array of the first one's class, with the elements of all: what `*array` among arguments needs. */
internal external fun <A> joinArrays(arrays: Array<A>): A

/** `==` on floating-point numbers that may be null: by IEEE 754, unlike `equals`. */
internal fun numbersAreEqual(a: Number?, b: Number?): Boolean =
    if (a == null || b == null) a === b else a.toDouble() == b.toDouble()

/** `===` on two primitives that were boxed apart. The JVM keeps one box for each small value. */
internal fun shareCachedBox(a: Any?, b: Any?): Boolean =
    a == b && (a is Boolean || a is Char && a.code < 128 || a is Number && a !is Double && a !is Float && a.toLong() in -128L..127L)

/** `hashCode()`, and 0 for null. */
internal external fun hashOf(value: Any?): Int

internal fun nullAssertionFailure(): Throwable = NullPointerException()

internal fun nullResult(method: String): Throwable = NullPointerException("$method(...) must not be null")

internal fun nullUnboxed(box: String, primitive: String, variable: String): Throwable =
    NullPointerException("Cannot invoke \"$box.${primitive.lowercase()}Value()\" because \"$variable\" is null")

internal fun initializerFailure(cause: Exception): Throwable = ExceptionInInitializerError(cause)

internal fun noBranchMatched(): Throwable = NoWhenBranchMatchedException()

internal fun uninitializedProperty(name: String): Throwable =
    UninitializedPropertyAccessException("lateinit property $name has not been initialized")
