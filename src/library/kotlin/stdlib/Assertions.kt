package kotlin.test

import kotlin.reflect.KClass

annotation class Test
annotation class Ignore
annotation class BeforeTest
annotation class AfterTest

fun fail(message: String? = null, cause: Throwable? = null): Nothing = throw AssertionError(message, cause)
internal fun prefixed(message: String?, problem: String): String = if (message == null) problem else "$message. $problem"
private inline fun insist(holds: Boolean, message: String?, problem: () -> String) { if (!holds) fail(prefixed(message, problem())) }

fun assertTrue(actual: Boolean, message: String? = null) { contract { returns() implies actual }; if (!actual) fail(message ?: "Expected value to be true.") }
fun assertFalse(actual: Boolean, message: String? = null) { contract { returns() implies !actual }; if (actual) fail(message ?: "Expected value to be false.") }
inline fun assertTrue(message: String? = null, block: () -> Boolean) { assertTrue(block(), message) }
inline fun assertFalse(message: String? = null, block: () -> Boolean) { assertFalse(block(), message) }
@OnlyInputTypes fun <T> assertEquals(expected: T, actual: T, message: String? = null) { insist(actual == expected, message) { "Expected <$expected>, actual <$actual>." } }
fun assertEquals(expected: Double, actual: Double, absoluteTolerance: Double, message: String? = null) {
    insist(expected.toBits() == actual.toBits() || abs(expected - actual) <= absoluteTolerance, message) { "Expected <$expected> with absolute tolerance <$absoluteTolerance>, actual <$actual>." }
}
@OnlyInputTypes fun <T> assertNotEquals(illegal: T, actual: T, message: String? = null) { insist(actual != illegal, message) { "Illegal value: <$actual>." } }
@OnlyInputTypes fun <T> assertSame(expected: T, actual: T, message: String? = null) { insist(actual === expected, message) { "Expected <$expected>, actual <$actual> is not same." } }
@OnlyInputTypes fun <T> assertNotSame(illegal: T, actual: T, message: String? = null) { insist(actual !== illegal, message) { "Expected not same as <$actual>." } }
fun assertNull(actual: Any?, message: String? = null) { insist(actual == null, message) { "Expected value to be null, but was: <$actual>." } }
fun <T : Any> assertNotNull(actual: T?, message: String? = null): T { contract { returns() implies (actual != null) }; return actual ?: fail(prefixed(message, "Expected value to be not null.")) }
inline fun <T : Any, R> assertNotNull(actual: T?, message: String? = null, block: (T) -> R) { contract { returns() implies (actual != null) }; block(assertNotNull(actual, message)) }
inline fun <reified T> assertIs(value: Any?, message: String? = null): T {
    contract { returns() implies (value is T) }
    return if (value is T) value else fail(prefixed(message, "Expected value to be of type <${typeName(T::class)}>, actual <${if (value == null) null else value::class}>."))
}
inline fun <reified T> assertIsNot(value: Any?, message: String? = null) { if (value is T) fail(prefixed(message, "Expected value to not be of type <${typeName(T::class)}>.")) }
internal fun typeName(type: KClass<*>): String = type.toString().removePrefix("class ")
inline fun <T> expect(expected: T, block: () -> T) { assertEquals(expected, block()) }

fun <T> assertContains(iterable: Iterable<T>, element: T, message: String? = null) { insist(element in iterable, message) { "Expected the collection to contain the element.\nCollection <$iterable>, element <$element>." } }
fun assertContains(range: IntRange, value: Int, message: String? = null) { insist(value in range, message) { "Expected the range <$range> to contain the value <$value>." } }
fun <K, V> assertContains(map: Map<K, V>, key: K, message: String? = null) { insist(key in map, message) { "Expected the map to contain the key.\nMap <$map>, key <$key>." } }
fun assertContains(charSequence: CharSequence, other: CharSequence, ignoreCase: Boolean = false, message: String? = null) {
    insist(charSequence.contains(other, ignoreCase), message) { "Expected the char sequence to contain the substring.\nCharSequence <$charSequence>, substring <$other>, ignoreCase <$ignoreCase>." }
}
fun <T> assertContentEquals(expected: Iterable<T>?, actual: Iterable<T>?, message: String? = null) { sameContent("Iterable", expected?.toList(), actual?.toList(), message) }
fun <T> assertContentEquals(expected: Sequence<T>?, actual: Sequence<T>?, message: String? = null) { sameContent("Sequence", expected?.toList(), actual?.toList(), message) }
fun <T> assertContentEquals(expected: Array<T>?, actual: Array<T>?, message: String? = null) { sameContent("Array", expected?.asList(), actual?.asList(), message) }
fun assertContentEquals(expected: IntArray?, actual: IntArray?, message: String? = null) { sameContent("Array", expected?.asList(), actual?.asList(), message) }
private fun sameContent(kind: String, expected: List<Any?>?, actual: List<Any?>?, message: String?) {
    insist(expected == actual, message) {
        if (expected == null) return@insist "Expected <null> $kind, actual <$actual>."
        if (actual == null) return@insist "Expected non-null $kind <$expected>, actual <null>."
        val both = if (kind == "Array") "\nExpected <$expected>, actual <$actual>." else ""
        val at = expected.zip(actual).indexOfFirst { it.first != it.second }
        if (kind == "Array" && expected.size != actual.size) "Array sizes differ. Expected size is ${expected.size}, actual size is ${actual.size}.$both"
        else if (at >= 0) "$kind elements differ at index $at. Expected element <${expected[at]}>, actual element <${actual[at]}>.$both"
        else if (expected.size > actual.size) "$kind lengths differ. Expected length is bigger than ${actual.size}, actual length is ${actual.size}."
        else "$kind lengths differ. Expected length is ${expected.size}, actual length is bigger than ${expected.size}."
    }
}

inline fun assertFails(message: String? = null, block: () -> Unit): Throwable =
    runCatching { block() }.exceptionOrNull() ?: fail(prefixed(message, "Expected an exception to be thrown, but was completed successfully."))
inline fun <reified T : Throwable> assertFailsWith(message: String? = null, block: () -> Unit): T = assertFailsWith<T>(T::class, message, block)
inline fun <T : Throwable> assertFailsWith(exceptionClass: KClass<T>, message: String? = null, block: () -> Unit): T = expectedFailure<T>(exceptionClass, message, runCatching { block() }.exceptionOrNull())
internal fun <T : Throwable> expectedFailure(type: KClass<T>, message: String?, thrown: Throwable?): T =
    if (type.isInstance(thrown)) thrown as T else fail(prefixed(message, "Expected an exception of ${type.java} to be thrown, but was ${thrown ?: "completed successfully."}"), thrown)
