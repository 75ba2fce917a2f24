package java.math

private external fun bigOfLong(value: Long): Array<Int>
internal external fun bigOfText(text: String, radix: Int): Array<Int>?
private external fun bigToText(number: Array<Int>, radix: Int): String
private external fun bigToLong(number: Array<Int>): Long
private external fun bigBitLength(number: Array<Int>): Int
private external fun bigCompare(a: Array<Int>, b: Array<Int>): Int
private external fun bigShift(number: Array<Int>, bitsLeft: Int): Array<Int>
private external fun bigOperation(a: Array<Int>, operator: Char, b: Array<Int>): Array<Int>

/** An integer of any size. */
class BigInteger internal constructor(private val words: Array<Int>) : Number(), Comparable<BigInteger>, Summable {
    constructor(text: String, radix: Int = 10) : this(bigOfText(text, radix) ?: if (text == "") throw NumberFormatException("Zero length BigInteger") else badNumber(text, radix))

    private fun with(operator: Char, other: BigInteger): BigInteger = BigInteger(bigOperation(words, operator, other.words))
    fun add(other: BigInteger): BigInteger = with('+', other)
    fun subtract(other: BigInteger): BigInteger = with('-', other)
    fun multiply(other: BigInteger): BigInteger = with('*', other)
    fun divide(other: BigInteger): BigInteger = with('/', other)
    fun remainder(other: BigInteger): BigInteger = with('%', other)
    fun divideAndRemainder(other: BigInteger): Array<BigInteger> = arrayOf(divide(other), remainder(other))
    fun gcd(other: BigInteger): BigInteger = with('g', other)
    infix fun and(other: BigInteger): BigInteger = with('&', other)
    infix fun or(other: BigInteger): BigInteger = with('|', other)
    infix fun xor(other: BigInteger): BigInteger = with('^', other)
    fun shiftLeft(n: Int): BigInteger = BigInteger(bigShift(words, n))
    fun shiftRight(n: Int): BigInteger = shiftLeft(-n)
    fun negate(): BigInteger = ZERO - this
    fun abs(): BigInteger = if (signum() < 0) negate() else this
    fun max(other: BigInteger): BigInteger = maxOf(this, other)
    fun min(other: BigInteger): BigInteger = minOf(this, other)
    fun signum(): Int = words[0]
    fun bitLength(): Int = bigBitLength(words)
    fun testBit(n: Int): Boolean = shiftRight(n).toInt() and 1 == 1
    fun mod(modulus: BigInteger): BigInteger {
        if (modulus.signum() <= 0) throw ArithmeticException("BigInteger: modulus not positive")
        val rest = remainder(modulus)
        return if (rest.signum() < 0) rest + modulus else rest
    }
    fun pow(exponent: Int): BigInteger = if (exponent < 0) throw ArithmeticException("Negative exponent") else power(valueOf(exponent.toLong())) { it }
    fun modPow(exponent: BigInteger, modulus: BigInteger): BigInteger = (if (exponent.signum() < 0) modInverse(modulus) else this).power(exponent.abs()) { it.mod(modulus) }
    private inline fun power(exponent: BigInteger, reduce: (BigInteger) -> BigInteger): BigInteger {
        var result = reduce(ONE)
        for (bit in exponent.bitLength() - 1 downTo 0) result = reduce(if (exponent.testBit(bit)) result * result * this else result * result)
        return result
    }
    fun modInverse(modulus: BigInteger): BigInteger {
        var a = Pair(mod(modulus), ONE)
        var b = Pair(modulus, ZERO)
        while (b.first.signum() != 0) { val times = a.first / b.first; val next = Pair(a.first - times * b.first, a.second - times * b.second); a = b; b = next }
        return if (a.first == ONE) a.second.mod(modulus) else throw ArithmeticException("BigInteger not invertible.")
    }
    fun sqrt(): BigInteger {
        if (signum() < 0) throw ArithmeticException("Negative BigInteger")
        var root = ONE.shiftLeft((bitLength() + 1) / 2)
        while (root * root > this) root = (root + this / root).shiftRight(1)
        return root
    }

    /** Trial division, then the Miller-Rabin test. */
    fun isProbablePrime(certainty: Int): Boolean {
        val n = abs()
        if (certainty <= 0 || n <= ONE) return certainty <= 0
        for (small in 2L..100L) if (n.remainder(valueOf(small)).signum() == 0) return n == valueOf(small)
        val below = n - ONE
        var twos = 0
        while (!below.testBit(twos)) twos++
        return longArrayOf(2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41).all { witness ->
            val first = valueOf(witness).modPow(below.shiftRight(twos), n)
            first == ONE || below in generateSequence<BigInteger>(first) { (it * it).mod(n) }.take(twos)
        }
    }
    fun nextProbablePrime(): BigInteger { var n = this + ONE; while (!n.isProbablePrime(100)) n += ONE; return n }

    override fun toLong(): Long = bigToLong(words)
    override fun toInt(): Int = toLong().toInt()
    override fun toShort(): Short = toLong().toShort()
    override fun toByte(): Byte = toLong().toByte()
    override fun toDouble(): Double = toString().toDouble()
    override fun toFloat(): Float = toString().toFloat()
    fun longValueExact(): Long = if (bitLength() < 64) toLong() else throw ArithmeticException("BigInteger out of long range")
    fun intValueExact(): Int = if (bitLength() < 32) toInt() else throw ArithmeticException("BigInteger out of int range")
    override fun addTo(other: Any?): Any = add(other as BigInteger)
    override fun compareTo(other: BigInteger): Int = bigCompare(words, other.words)
    override fun equals(other: Any?): Boolean = other is BigInteger && compareTo(other) == 0
    override fun hashCode(): Int { var hash = 0; for (i in words.size - 1 downTo 1) hash = 31 * hash + words[i]; return hash * signum() }
    override fun toString(): String = toString(10)
    fun toString(radix: Int): String = bigToText(words, if (radix in 2..36) radix else 10)

    companion object {
        val ZERO: BigInteger = valueOf(0L)
        val ONE: BigInteger = valueOf(1L)
        val TWO: BigInteger = valueOf(2L)
        val TEN: BigInteger = valueOf(10L)
        fun valueOf(value: Long): BigInteger = BigInteger(bigOfLong(value))
        fun probablePrime(bitLength: Int, random: java.util.Random): BigInteger {
            var bits = ONE
            repeat(bitLength - 1) { bits = bits.shiftLeft(1) + if (random.nextBoolean()) ONE else ZERO }
            return (bits - ONE).nextProbablePrime().takeIf { it.bitLength() == bitLength } ?: probablePrime(bitLength, random)
        }
    }
}

enum class RoundingMode { UP, DOWN, CEILING, FLOOR, HALF_UP, HALF_DOWN, HALF_EVEN, UNNECESSARY }

/** An exact decimal number: [unscaled] divided by ten to the power of [places]. */
class BigDecimal(private val unscaled: BigInteger, private val places: Int = 0) : Number(), Comparable<BigDecimal>, Summable {
    private constructor(parsed: BigDecimal) : this(parsed.unscaled, parsed.places)
    constructor(text: String) : this(parseDecimal(text))
    constructor(value: Int) : this(BigInteger.valueOf(value.toLong()))
    constructor(value: Long) : this(BigInteger.valueOf(value))
    constructor(value: Double) : this(if (value.isFinite()) parseDecimal(roundExactly(value, 1074).trimEnd('0')) else throw NumberFormatException("Infinite or NaN"))

    private fun widened(scale: Int): BigInteger = unscaled * BigInteger.TEN.pow(maxOf(0, scale - places))
    fun scale(): Int = places
    fun unscaledValue(): BigInteger = unscaled
    fun precision(): Int = unscaled.abs().toString().length
    fun signum(): Int = unscaled.signum()
    fun negate(): BigDecimal = BigDecimal(-unscaled, places)
    fun abs(): BigDecimal = BigDecimal(unscaled.abs(), places)
    fun max(other: BigDecimal): BigDecimal = maxOf(this, other)
    fun min(other: BigDecimal): BigDecimal = minOf(this, other)
    fun add(other: BigDecimal): BigDecimal = BigDecimal(widened(other.places) + other.widened(places), maxOf(places, other.places))
    fun subtract(other: BigDecimal): BigDecimal = add(other.negate())
    fun multiply(other: BigDecimal): BigDecimal = BigDecimal(unscaled * other.unscaled, places + other.places)
    fun remainder(other: BigDecimal): BigDecimal = this - divide(other, 0, RoundingMode.DOWN) * other
    fun pow(n: Int): BigDecimal = BigDecimal(unscaled.pow(n), places * n)
    fun setScale(scale: Int, mode: RoundingMode = RoundingMode.UNNECESSARY): BigDecimal = divide(ONE, scale, mode)
    fun divide(other: BigDecimal, mode: RoundingMode): BigDecimal = divide(other, places, mode)
    fun divide(other: BigDecimal): BigDecimal {
        if (other.signum() == 0) throw ArithmeticException(if (signum() == 0) "Division undefined" else "Division by zero")
        val preferred = places - other.places
        return (preferred..preferred + other.unscaled.bitLength()).asSequence().map { divide(other, it, RoundingMode.DOWN) }.find { (it * other).compareTo(this) == 0 }
            ?: throw ArithmeticException("Non-terminating decimal expansion; no exact representable decimal result.")
    }
    fun divide(other: BigDecimal, scale: Int, mode: RoundingMode): BigDecimal {
        if (other.signum() == 0) throw ArithmeticException("/ by zero")
        val divisor = other.widened(places - scale).abs()
        val (quotient, rest) = widened(scale + other.places).abs().divideAndRemainder(divisor)
        val sign = signum() * other.signum()
        val half = rest.shiftLeft(1).compareTo(divisor)
        val goesOut = rest.signum() != 0 && when (mode) {
            RoundingMode.UP -> true
            RoundingMode.DOWN -> false
            RoundingMode.CEILING -> sign > 0
            RoundingMode.FLOOR -> sign < 0
            RoundingMode.HALF_UP -> half >= 0
            RoundingMode.HALF_DOWN -> half > 0
            RoundingMode.HALF_EVEN -> half > 0 || half == 0 && quotient.testBit(0)
            RoundingMode.UNNECESSARY -> throw ArithmeticException("Rounding necessary")
        }
        return BigDecimal((if (goesOut) quotient + BigInteger.ONE else quotient) * sign.toBigInteger(), scale)
    }
    fun stripTrailingZeros(): BigDecimal = if (signum() == 0) ZERO else setScale(places - unscaled.toString().takeLastWhile { it == '0' }.length)

    fun toBigInteger(): BigInteger = setScale(0, RoundingMode.DOWN).unscaled
    override fun toLong(): Long = toBigInteger().toLong()
    override fun toInt(): Int = toLong().toInt()
    override fun toShort(): Short = toLong().toShort()
    override fun toByte(): Byte = toLong().toByte()
    override fun toDouble(): Double = toString().toDouble()
    override fun toFloat(): Float = toString().toFloat()
    override fun addTo(other: Any?): Any = add(other as BigDecimal)
    override fun compareTo(other: BigDecimal): Int = subtract(other).signum()
    override fun equals(other: Any?): Boolean = other is BigDecimal && unscaled == other.unscaled && places == other.places
    override fun hashCode(): Int = 31 * unscaled.hashCode() + places
    fun toPlainString(): String {
        val digits = widened(0).abs().toString().padStart(maxOf(0, places + 1), '0')
        return (if (signum() < 0) "-" else "") + if (places > 0) "${digits.dropLast(places)}.${digits.takeLast(places)}" else digits
    }
    override fun toString(): String {
        val exponent = precision() - 1 - places
        return if (places >= 0 && exponent >= -6) toPlainString() else BigDecimal(unscaled, precision() - 1).toPlainString() + "E%+d".format(exponent)
    }

    companion object {
        val ZERO: BigDecimal = BigDecimal(0)
        val ONE: BigDecimal = BigDecimal(1)
        val TEN: BigDecimal = BigDecimal(10)
        fun valueOf(value: Long): BigDecimal = BigDecimal(value)
        fun valueOf(value: Double): BigDecimal = parseDecimal(value.toString())
    }
}

private fun parseDecimal(text: String): BigDecimal {
    val stray = text.find { it !in "0123456789+-.eE" }
    if (stray != null) throw NumberFormatException("Character $stray is neither a decimal digit number, decimal point, nor \"e\" notation exponential mark.")
    val digits = text.uppercase().substringBefore('E')
    return BigDecimal(BigInteger(digits.replaceFirst(".", "")), digits.substringAfter('.', "").length - text.uppercase().substringAfter('E', "0").toInt())
}
