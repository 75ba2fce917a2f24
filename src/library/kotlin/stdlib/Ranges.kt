package kotlin.ranges

import kotlin.random.Random

internal typealias IntStep = Int
internal typealias LongStep = Long
internal typealias CharStep = Int

/** The last value that steps from [start] reach without passing [end], of the same type as they are. */
internal external fun lastOfProgression(start: Any, end: Any, step: Any): Any

internal fun Random.nextIn(range: IntRange): Int = if (range.last < Int.MAX_VALUE) nextInt(range.first, range.last + 1) else if (range.first > Int.MIN_VALUE) nextInt(range.first - 1, range.last) + 1 else nextInt()
internal fun Random.nextIn(range: LongRange): Long = if (range.last < Long.MAX_VALUE) nextLong(range.first, range.last + 1) else if (range.first > Long.MIN_VALUE) nextLong(range.first - 1, range.last) + 1 else nextLong()
internal fun Random.nextIn(range: CharRange): Char = nextInt(range.first.code, range.last.code + 1).toChar()

interface ClosedRange<T : Comparable<T>> {
    val start: T
    val endInclusive: T
    operator fun contains(value: T): Boolean = value >= start && value <= endInclusive
    fun isEmpty(): Boolean = start > endInclusive
}

interface OpenEndRange<T : Comparable<T>> {
    val start: T
    val endExclusive: T
    operator fun contains(value: T): Boolean = value >= start && value < endExclusive
    fun isEmpty(): Boolean = start >= endExclusive
}

interface ClosedFloatingPointRange<T : Comparable<T>> : ClosedRange<T>

private open class ComparableRange<T : Comparable<T>>(override val start: T, override val endInclusive: T) : ClosedRange<T> {
    override fun equals(other: Any?): Boolean = other is ComparableRange<*> && (isEmpty() && other.isEmpty() || start == other.start && endInclusive == other.endInclusive)
    override fun hashCode(): Int = if (isEmpty()) -1 else 31 * start.hashCode() + endInclusive.hashCode()
    override fun toString(): String = "$start..$endInclusive"
}

private class FloatingRange<T : Comparable<T>>(start: T, endInclusive: T) : ComparableRange<T>(start, endInclusive), ClosedFloatingPointRange<T> {
    private fun isOrdered(a: T, b: T): Boolean = (a as Number).toDouble() <= (b as Number).toDouble()
    override fun contains(value: T): Boolean = isOrdered(start, value) && isOrdered(value, endInclusive)
    override fun isEmpty(): Boolean = !isOrdered(start, endInclusive)
}

private data class ComparableOpenEndRange<T : Comparable<T>>(override val start: T, override val endExclusive: T) : OpenEndRange<T> {
    override fun toString(): String = "$start..<$endExclusive"
}

operator fun <T : Comparable<T>> T.rangeTo(that: T): ClosedRange<T> = ComparableRange<T>(this, that)
operator fun <T : Comparable<T>> T.rangeUntil(that: T): OpenEndRange<T> = ComparableOpenEndRange<T>(this, that)
operator fun Double.rangeTo(that: Double): ClosedFloatingPointRange<Double> = FloatingRange<Double>(this, that)
operator fun Float.rangeTo(that: Float): ClosedFloatingPointRange<Float> = FloatingRange<Float>(this, that)
infix fun Int.until(to: Long): LongRange = toLong() until to
infix fun Long.until(to: Int): LongRange = this until to.toLong()
infix fun Int.downTo(to: Long): LongProgression = toLong() downTo to
infix fun Long.downTo(to: Int): LongProgression = this downTo to.toLong()
operator fun IntRange.contains(value: Long): Boolean = first <= value && value <= last
operator fun LongRange.contains(value: Int): Boolean = first <= value && value <= last
operator fun ClosedRange<Int>.contains(value: Long): Boolean = value >= start && value <= endInclusive
operator fun ClosedRange<Long>.contains(value: Int): Boolean = value >= start && value <= endInclusive
operator fun OpenEndRange<Int>.contains(value: Long): Boolean = value >= start && value < endExclusive
operator fun OpenEndRange<Long>.contains(value: Int): Boolean = contains(value.toLong())
operator fun OpenEndRange<Double>.contains(value: Float): Boolean = contains(value.toDouble())
operator fun ClosedRange<Float>.contains(value: Double): Boolean = contains(value.toFloat())
operator fun ClosedRange<Double>.contains(value: Float): Boolean = contains(value.toDouble())

fun <T : Comparable<T>> T.coerceAtLeast(minimumValue: T): T = if (this < minimumValue) minimumValue else this
fun <T : Comparable<T>> T.coerceAtMost(maximumValue: T): T = if (this > maximumValue) maximumValue else this
fun <T : Comparable<T>> T.coerceIn(minimumValue: T?, maximumValue: T?): T {
    require(minimumValue == null || maximumValue == null || minimumValue <= maximumValue) { "Cannot coerce value to an empty range: maximum $maximumValue is less than minimum $minimumValue." }
    return if (minimumValue != null && this < minimumValue) minimumValue else if (maximumValue != null && this > maximumValue) maximumValue else this
}
fun <T : Comparable<T>> T.coerceIn(range: ClosedRange<T>): T { require(!range.isEmpty()) { "Cannot coerce value to an empty range: $range." }; return coerceIn(range.start, range.endInclusive) }
fun Long.coerceAtLeast(minimumValue: Long): Long = maxOf(this, minimumValue)
fun Long.coerceAtMost(maximumValue: Long): Long = minOf(this, maximumValue)
fun Long.coerceIn(minimumValue: Long, maximumValue: Long): Long = coerceIn<Long>(minimumValue, maximumValue)
