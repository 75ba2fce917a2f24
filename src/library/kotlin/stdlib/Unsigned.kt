package kotlin

/** What the four unsigned types share. The bits above a type's width are zero. */
abstract class Unsigned internal constructor(internal val bits: Long) {
    fun toByte(): Byte = bits.toByte()
    fun toShort(): Short = bits.toShort()
    fun toInt(): Int = bits.toInt()
    fun toLong(): Long = bits
    fun toDouble(): Double = (bits ushr 11).toDouble() * 2048 + (bits and 2047)
    fun toFloat(): Float = toDouble().toFloat()
    fun toUByte(): UByte = bits.toUByte()
    fun toUShort(): UShort = bits.toUShort()
    fun toUInt(): UInt = bits.toUInt()
    fun toULong(): ULong = ULong(bits)
    fun countOneBits(): Int = bits.countOneBits()
    fun toString(radix: Int): String = if (bits >= 0) bits.toString(radix) else dividedBy(radix.toLong()).toString(radix) + remainder(radix.toLong()).toString(radix)
    override fun toString(): String = toString(10)

    internal fun order(other: Long): Int = (bits xor Long.MIN_VALUE).compareTo(other xor Long.MIN_VALUE)
    internal fun remainder(divisor: Long): Long = bits - dividedBy(divisor) * divisor
    internal fun dividedBy(divisor: Long): Long {
        val estimate = if (divisor < 0) 0L else (bits ushr 1) / divisor shl 1
        return if (ULong(bits - estimate * divisor).order(divisor) >= 0) estimate + 1 else estimate
    }
}

internal const val UByteWidth: Int = 8
internal const val UShortWidth: Int = 16
internal const val UIntWidth: Int = 32
internal const val ULongWidth: Int = 64

// Arithmetic on the two small types gives a UInt.
internal typealias UByteSum = UInt
internal typealias UShortSum = UInt
internal typealias UIntSum = UInt
internal typealias ULongSum = ULong
internal fun Long.toUByteSum(): UInt = toUInt()
internal fun Long.toUShortSum(): UInt = toUInt()
internal fun Long.toUIntSum(): UInt = toUInt()
internal fun Long.toULongSum(): ULong = toULong()

operator fun ULong.plus(other: UInt): ULong = this + other.toULong()
operator fun ULong.minus(other: UInt): ULong = this - other.toULong()
operator fun ULong.times(other: UInt): ULong = this * other.toULong()
operator fun ULong.div(other: UInt): ULong = this / other.toULong()
operator fun ULong.rem(other: UInt): ULong = this % other.toULong()
operator fun Unsigned.compareTo(other: Unsigned): Int = order(other.bits)
operator fun Unsigned.plus(other: UInt): UInt = toUInt() + other
operator fun UInt.plus(other: ULong): ULong = other + this
operator fun UInt.times(other: ULong): ULong = other * this
fun Double.toUInt(): UInt = UInt(toLong().coerceIn(0L, 0xFFFFFFFFL))
fun Double.toULong(): ULong = ULong(if (this >= 9.223372036854776E18) (this - 9.223372036854776E18).toLong() or Long.MIN_VALUE else maxOf(toLong(), 0L))
