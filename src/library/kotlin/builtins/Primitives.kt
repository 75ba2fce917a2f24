package kotlin

// The checker declares the arithmetic, bitwise and comparison operators of these classes, and their conversions.

/** What the number types have in common. */
@JvmClass("java.lang.Number")
abstract class Number {
    abstract fun toByte(): Byte
    abstract fun toShort(): Short
    abstract fun toInt(): Int
    abstract fun toLong(): Long
    abstract fun toFloat(): Float
    abstract fun toDouble(): Double
    open fun toChar(): Char = toInt().toChar()
}

/** Either `true` or `false`. */
@JvmClass("java.lang.Boolean")
class Boolean private constructor() : Comparable<Boolean> {
    infix fun and(other: Boolean): Boolean = this && other
    infix fun or(other: Boolean): Boolean = this || other
    infix fun xor(other: Boolean): Boolean = this != other

    companion object
}

/** One UTF-16 unit. */
@JvmClass("java.lang.Character")
class Char private constructor() : Comparable<Char> {
    operator fun rangeTo(other: Char): CharRange = CharRange(this, other)
    operator fun rangeUntil(other: Char): CharRange = this until other

    companion object {
        const val MIN_VALUE: Char = '\u0000'
        const val MAX_VALUE: Char = '\uFFFF'
        const val MIN_HIGH_SURROGATE: Char = '\uD800'
        const val MAX_HIGH_SURROGATE: Char = '\uDBFF'
        const val MIN_LOW_SURROGATE: Char = '\uDC00'
        const val MAX_LOW_SURROGATE: Char = '\uDFFF'
        const val SIZE_BYTES: Int = 2
        const val SIZE_BITS: Int = 16
    }
}

/** An 8-bit signed integer. */
@JvmClass("java.lang.Byte")
class Byte private constructor() : Number(), Comparable<Byte> {
    companion object {
        const val MIN_VALUE: Byte = -128
        const val MAX_VALUE: Byte = 127
        const val SIZE_BYTES: Int = 1
        const val SIZE_BITS: Int = 8
    }
}

/** A 16-bit signed integer. */
@JvmClass("java.lang.Short")
class Short private constructor() : Number(), Comparable<Short> {
    companion object {
        const val MIN_VALUE: Short = -32768
        const val MAX_VALUE: Short = 32767
        const val SIZE_BYTES: Int = 2
        const val SIZE_BITS: Int = 16
    }
}

/** A 32-bit signed integer. */
@JvmClass("java.lang.Integer")
class Int private constructor() : Number(), Comparable<Int> {
    operator fun rangeTo(other: Int): IntRange = IntRange(this, other)
    operator fun rangeTo(other: Long): LongRange = LongRange(toLong(), other)
    operator fun rangeUntil(other: Int): IntRange = this until other
    operator fun rangeUntil(other: Long): LongRange = toLong() until other

    companion object {
        const val MIN_VALUE: Int = -2147483647 - 1
        const val MAX_VALUE: Int = 2147483647
        const val SIZE_BYTES: Int = 4
        const val SIZE_BITS: Int = 32
    }
}

/** A 64-bit signed integer. */
@JvmClass("java.lang.Long")
class Long private constructor() : Number(), Comparable<Long> {
    operator fun rangeTo(other: Int): LongRange = LongRange(this, other.toLong())
    operator fun rangeTo(other: Long): LongRange = LongRange(this, other)
    operator fun rangeUntil(other: Int): LongRange = this until other.toLong()
    operator fun rangeUntil(other: Long): LongRange = this until other

    companion object {
        const val MIN_VALUE: Long = -9223372036854775807L - 1L
        const val MAX_VALUE: Long = 9223372036854775807L
        const val SIZE_BYTES: Int = 8
        const val SIZE_BITS: Int = 64
    }
}

/** A 32-bit floating-point number. */
@JvmClass("java.lang.Float")
class Float private constructor() : Number(), Comparable<Float> {
    companion object {
        const val MIN_VALUE: Float = 1.4E-45f
        const val MAX_VALUE: Float = 3.4028235E38f
        const val POSITIVE_INFINITY: Float = 1.0f / 0.0f
        const val NEGATIVE_INFINITY: Float = -1.0f / 0.0f
        const val NaN: Float = 0.0f / 0.0f
        const val SIZE_BYTES: Int = 4
        const val SIZE_BITS: Int = 32
    }
}

/** A 64-bit floating-point number. */
@JvmClass("java.lang.Double")
class Double private constructor() : Number(), Comparable<Double> {
    companion object {
        const val MIN_VALUE: Double = 4.9E-324
        const val MAX_VALUE: Double = 1.7976931348623157E308
        const val POSITIVE_INFINITY: Double = 1.0 / 0.0
        const val NEGATIVE_INFINITY: Double = -1.0 / 0.0
        const val NaN: Double = 0.0 / 0.0
        const val SIZE_BYTES: Int = 8
        const val SIZE_BITS: Int = 64
    }
}
