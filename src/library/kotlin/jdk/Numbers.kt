package java.lang

external object Math {
    const val PI: Double = 3.141592653589793
    const val E: Double = 2.718281828459045

    @Native("sin") external fun sin(a: Double): Double
    @Native("cos") external fun cos(a: Double): Double
    @Native("tan") external fun tan(a: Double): Double
    @Native("asin") external fun asin(a: Double): Double
    @Native("acos") external fun acos(a: Double): Double
    @Native("atan") external fun atan(a: Double): Double
    @Native("sinh") external fun sinh(a: Double): Double
    @Native("cosh") external fun cosh(a: Double): Double
    @Native("tanh") external fun tanh(a: Double): Double
    @Native("sqrt") external fun sqrt(a: Double): Double
    @Native("cbrt") external fun cbrt(a: Double): Double
    @Native("exp") external fun exp(a: Double): Double
    @Native("expm1") external fun expm1(a: Double): Double
    @Native("log10") external fun log10(a: Double): Double
    @Native("ceil") external fun ceil(a: Double): Double
    @Native("floor") external fun floor(a: Double): Double
    fun abs(a: Int): Int = kotlin.math.abs(a)
    fun max(a: Int, b: Int): Int = maxOf(a, b)
    fun min(a: Int, b: Int): Int = minOf(a, b)
    fun abs(a: Long): Long = kotlin.math.abs(a)
    fun max(a: Long, b: Long): Long = maxOf(a, b)
    fun min(a: Long, b: Long): Long = minOf(a, b)
    fun abs(a: Float): Float = kotlin.math.abs(a)
    fun max(a: Float, b: Float): Float = maxOf(a, b)
    fun min(a: Float, b: Float): Float = minOf(a, b)
    fun abs(a: Double): Double = kotlin.math.abs(a)
    fun max(a: Double, b: Double): Double = maxOf(a, b)
    fun min(a: Double, b: Double): Double = minOf(a, b)
    @Native("ln") external fun log(a: Double): Double
    @Native("round") external fun rint(a: Double): Double
    @Native("pow") external fun pow(a: Double, b: Double): Double
    @Native("atan2") external fun atan2(y: Double, x: Double): Double
    @Native("hypot") external fun hypot(x: Double, y: Double): Double
    fun round(a: Double): Long { val whole = floor(a); return (if (a - whole >= 0.5) whole + 1 else whole).toLong() }
    fun round(a: Float): Int = round(a.toDouble()).toDouble().toInt()
    fun signum(a: Double): Double = kotlin.math.sign(a)
    fun toRadians(degrees: Double): Double = degrees * 0.017453292519943295
    fun toDegrees(radians: Double): Double = radians * 57.29577951308232
    fun random(): Double = kotlin.random.Random.nextDouble()
    fun floorDiv(a: Int, b: Int): Int = a.floorDiv(b)
    fun floorDiv(a: Long, b: Long): Long = a.floorDiv(b)
    fun floorDiv(a: Long, b: Int): Long = a.floorDiv(b)
    fun floorMod(a: Long, b: Int): Int = a.mod(b)
    fun floorMod(a: Int, b: Int): Int = a.mod(b)
    fun floorMod(a: Long, b: Long): Long = a.mod(b)
    fun toIntExact(value: Long): Int = if (value == value.toInt().toLong()) value.toInt() else throw ArithmeticException("integer overflow")
    fun addExact(a: Int, b: Int): Int = toIntExact(a.toLong() + b)
    fun subtractExact(a: Int, b: Int): Int = toIntExact(a.toLong() - b)
    fun multiplyExact(a: Int, b: Int): Int = toIntExact(a.toLong() * b)
    fun addExact(a: Long, b: Long): Long = exact(a + b, (a xor a + b) and (b xor a + b) >= 0)
    fun subtractExact(a: Long, b: Long): Long = exact(a - b, (a xor b) and (a xor a - b) >= 0)
    fun multiplyExact(a: Long, b: Long): Long = exact(a * b, b == 0L || a * b / b == a && (a != Long.MIN_VALUE || b != -1L))
    private fun exact(result: Long, fits: Boolean): Long = if (fits) result else throw ArithmeticException("long overflow")
}

external object Integer {
    const val MIN_VALUE: Int = -2147483647 - 1
    const val MAX_VALUE: Int = 2147483647

    fun parseInt(text: String, radix: Int = 10): Int = text.toInt(radix)
    fun valueOf(text: String, radix: Int = 10): Int = text.toInt(radix)
    fun valueOf(value: Int): Int = value
    fun toString(value: Int, radix: Int = 10): String = value.toString(radix)
    fun toUnsignedLong(value: Int): Long = value.toLong() and 0xFFFFFFFFL
    fun toBinaryString(value: Int): String = toUnsignedLong(value).toString(2)
    fun toOctalString(value: Int): String = toUnsignedLong(value).toString(8)
    fun toHexString(value: Int): String = toUnsignedLong(value).toString(16)
    fun bitCount(value: Int): Int = value.countOneBits()
    fun highestOneBit(value: Int): Int = value.takeHighestOneBit()
    fun numberOfLeadingZeros(value: Int): Int = value.countLeadingZeroBits()
    fun numberOfTrailingZeros(value: Int): Int = value.countTrailingZeroBits()
    fun signum(value: Int): Int = value.compareTo(0)
    fun compare(a: Int, b: Int): Int = a.compareTo(b)
    fun max(a: Int, b: Int): Int = maxOf(a, b)
    fun min(a: Int, b: Int): Int = minOf(a, b)
    fun sum(a: Int, b: Int): Int = a + b
}

external object Character {
    fun isDigit(c: Char): Boolean = c.isDigit()
    fun isLetter(c: Char): Boolean = c.isLetter()
    fun isLetterOrDigit(c: Char): Boolean = c.isLetterOrDigit()
    fun isWhitespace(c: Char): Boolean = c.isWhitespace() && c !in "\u00A0\u2007\u202F"
    fun isUpperCase(c: Char): Boolean = c.isUpperCase()
    fun isLowerCase(c: Char): Boolean = c.isLowerCase()
    fun toUpperCase(c: Char): Char = c.uppercaseChar()
    fun toLowerCase(c: Char): Char = c.lowercaseChar()
    fun getNumericValue(c: Char): Int = digitOf(c, 36)
    fun digit(c: Char, radix: Int): Int = digitOf(c, radix)
    fun toChars(codePoint: Int): CharArray = if (codePoint <= 0xFFFF) charArrayOf(codePoint.toChar()) else charArrayOf((0xD7C0 + (codePoint shr 10)).toChar(), (0xDC00 + (codePoint and 0x3FF)).toChar())
}
