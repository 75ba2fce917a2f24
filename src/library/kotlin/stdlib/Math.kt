package kotlin.math

const val PI: Double = 3.141592653589793
const val E: Double = 2.718281828459045

fun abs(n: Int): Int = if (n < 0) -n else n
fun abs(n: Long): Long = if (n < 0) -n else n
inline fun max(a: Int, b: Int): Int = maxOf(a, b)
inline fun min(a: Int, b: Int): Int = minOf(a, b)
inline fun max(a: Long, b: Long): Long = maxOf(a, b)
inline fun min(a: Long, b: Long): Long = minOf(a, b)
val Int.absoluteValue: Int get() = abs(this)
val Long.absoluteValue: Long get() = abs(this)
val Int.sign: Int get() = compareTo(0)
val Long.sign: Int get() = compareTo(0L)
