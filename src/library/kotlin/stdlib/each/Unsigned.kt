// For each of: UByte UShort UInt ULong
package kotlin

class Self internal constructor(bits: Long) : Unsigned(bits), Comparable<Self>, Summable {
    operator fun plus(other: Self): SelfSum = (bits + other.bits).toSelfSum()
    operator fun minus(other: Self): SelfSum = (bits - other.bits).toSelfSum()
    operator fun times(other: Self): SelfSum = (bits * other.bits).toSelfSum()
    operator fun div(other: Self): SelfSum = dividedBy(other.bits).toSelfSum()
    operator fun rem(other: Self): SelfSum = remainder(other.bits).toSelfSum()
    operator fun inc(): Self = (bits + 1).toSelf()
    operator fun dec(): Self = (bits - 1).toSelf()
    infix fun and(other: Self): Self = Self(bits and other.bits)
    infix fun or(other: Self): Self = Self(bits or other.bits)
    infix fun xor(other: Self): Self = Self(bits xor other.bits)
    infix fun shl(bitCount: Int): Self = (bits shl (bitCount and SelfWidth - 1)).toSelf()
    infix fun shr(bitCount: Int): Self = Self(bits ushr (bitCount and SelfWidth - 1))
    fun inv(): Self = bits.inv().toSelf()
    operator fun rangeTo(other: Self): SelfRange = SelfRange(this, other)
    operator fun rangeUntil(other: Self): SelfRange = this until other
    override fun compareTo(other: Self): Int = order(other.bits)
    override fun addTo(other: Any?): Any = this + (other as Self)
    override fun equals(other: Any?): Boolean = other is Self && bits == other.bits
    override fun hashCode(): Int = if (SelfWidth == 64) bits.hashCode() else toInt() shl 32 - SelfWidth shr 32 - SelfWidth

    companion object {
        val MIN_VALUE: Self get() = Self(0L)
        val MAX_VALUE: Self get() = MIN_VALUE.inv()
        const val SIZE_BITS: Int = SelfWidth
        const val SIZE_BYTES: Int = SelfWidth / 8
    }
}

class SelfRange(val first: Self, val last: Self) : ClosedRange<Self>, Iterable<Self> {
    override val start: Self get() = first
    override val endInclusive: Self get() = last
    override fun iterator(): Iterator<Self> = generateSequence<Self>(first.takeIf { it <= last }) { if (it < last) it.inc() else null }.iterator()
    override fun equals(other: Any?): Boolean = other is SelfRange && (isEmpty() && other.isEmpty() || first == other.first && last == other.last)
    override fun hashCode(): Int = if (isEmpty()) -1 else 31 * first.hashCode() + last.hashCode()
    override fun toString(): String = "$first..$last"
}

infix fun Self.until(to: Self): SelfRange = if (to.bits == 0L) SelfRange(Self.MAX_VALUE, to) else SelfRange(this, to.dec())
fun Long.toSelf(): Self = Self(this and (-1L ushr 64 - SelfWidth))
fun Int.toSelf(): Self = toLong().toSelf()
fun Short.toSelf(): Self = toLong().toSelf()
fun Byte.toSelf(): Self = toLong().toSelf()
fun String.toSelfOrNull(radix: Int = 10): Self? = toBigIntegerOrNull(radix)?.takeIf { !startsWith("-") && it.bitLength() <= SelfWidth }?.toLong()?.toSelf()
fun String.toSelf(radix: Int = 10): Self = toSelfOrNull(radix) ?: throw NumberFormatException("Invalid number format: '$this'")
fun Iterable<Self>.sum(): SelfSum = sumOf { it.bits }.toSelfSum()
