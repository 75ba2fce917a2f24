package kotlin

import kotlin.reflect.KProperty

/** The string form of a value, or "null". */
fun Any?.toString(): String = "$this"
fun Any?.hashCode(): Int = if (this == null) 0 else hashCode()
operator fun String?.plus(other: Any?): String = "$this$other"
infix fun <T> Comparable<T>.compareTo(other: T): Int = compareTo(other)
fun Char(code: Int): Char { require(code in 0..0xFFFF) { "Invalid Char code: $code" }; return code.toChar() }

external fun Double.toBits(): Long
external fun Float.toBits(): Int
fun Double.toRawBits(): Long = toBits()
fun Float.toRawBits(): Int = toBits()
fun Double.Companion.fromBits(bits: Long): Double = doubleFromBits(bits)
fun Float.Companion.fromBits(bits: Int): Float = floatFromBits(bits)
private external fun doubleFromBits(bits: Long): Double
private external fun floatFromBits(bits: Int): Float
fun Double.mod(other: Float): Double = mod(other.toDouble())
fun Float.mod(other: Double): Double = toDouble().mod(other)
fun Long.mod(other: Int): Int = mod(other.toLong()).toInt()
fun Int.mod(other: Long): Long = toLong().mod(other)
fun Int.floorDiv(other: Long): Long = toLong().floorDiv(other)
fun Long.floorDiv(other: Int): Long = floorDiv(other.toLong())

/** A value that is computed when it is first read. */
interface Lazy<out T> {
    val value: T
    fun isInitialized(): Boolean
}

enum class LazyThreadSafetyMode { SYNCHRONIZED, PUBLICATION, NONE }

/** Calls [initializer] at the first read, on one thread only, and keeps its result. */
fun <T> lazy(initializer: () -> T): Lazy<T> = SynchronizedLazyImpl<T>(null, initializer)
fun <T> lazy(lock: Any?, initializer: () -> T): Lazy<T> = SynchronizedLazyImpl<T>(lock, initializer)
fun <T> lazy(mode: LazyThreadSafetyMode, initializer: () -> T): Lazy<T> = when (mode) {
    LazyThreadSafetyMode.SYNCHRONIZED -> SynchronizedLazyImpl<T>(null, initializer)
    LazyThreadSafetyMode.PUBLICATION -> SafePublicationLazyImpl<T>(initializer)
    LazyThreadSafetyMode.NONE -> UnsafeLazyImpl<T>(initializer)
}
fun <T> lazyOf(value: T): Lazy<T> = UnsafeLazyImpl<T> { value }.also { it.value }
operator fun <T> Lazy<T>.getValue(thisRef: Any?, property: KProperty<*>): T = value

private open class UnsafeLazyImpl<T>(protected val initializer: () -> T) : Lazy<T> {
    @Volatile protected var held: Any? = Missing
    protected open fun initialize() { held = initializer() }
    override val value: T get() { if (held === Missing) initialize(); return held as T }
    override fun isInitialized(): Boolean = held !== Missing
    override fun toString(): String = if (isInitialized()) "$held" else "Lazy value not initialized yet."
}

private class SynchronizedLazyImpl<T>(private val lock: Any?, initializer: () -> T) : UnsafeLazyImpl<T>(initializer) {
    override fun initialize() { synchronized(lock ?: this) { if (held === Missing) held = initializer() } }
}

private class SafePublicationLazyImpl<T>(initializer: () -> T) : UnsafeLazyImpl<T>(initializer) {
    override fun initialize() { val computed = initializer(); synchronized(this) { if (held === Missing) held = computed } }
}

class KotlinVersion(val major: Int, val minor: Int, val patch: Int = 0) {
    override fun toString(): String = "$major.$minor.$patch"
    companion object { val CURRENT: KotlinVersion = KotlinVersion(2, 3, 20) }
}
