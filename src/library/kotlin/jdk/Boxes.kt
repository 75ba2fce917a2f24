// The static members of the classes that Kotlin's own types stand for. A snippet reaches them by their full names.
package java.lang

external object Long {
    const val MIN_VALUE: Long = -9223372036854775807L - 1L
    const val MAX_VALUE: Long = 9223372036854775807L

    fun parseLong(text: String, radix: Int = 10): Long = text.toLong(radix)
    fun valueOf(text: String): Long = text.toLong()
    fun valueOf(value: Long): Long = value
    fun toString(value: Long, radix: Int = 10): String = value.toString(radix)
    fun toBinaryString(value: Long): String = value.toULong().toString(2)
    fun toHexString(value: Long): String = value.toULong().toString(16)
    fun bitCount(value: Long): Int = value.countOneBits()
    fun compare(a: Long, b: Long): Int = a.compareTo(b)
    fun max(a: Long, b: Long): Long = maxOf(a, b)
    fun min(a: Long, b: Long): Long = minOf(a, b)
    fun sum(a: Long, b: Long): Long = a + b
}

external object Double {
    fun parseDouble(text: String): Double = text.toDouble()
    fun valueOf(text: String): Double = text.toDouble()
    fun isNaN(value: Double): Boolean = value.isNaN()
    fun doubleToLongBits(value: Double): Long = value.toBits()
    fun compare(a: Double, b: Double): Int = a.compareTo(b)
    fun max(a: Double, b: Double): Double = maxOf(a, b)
    fun min(a: Double, b: Double): Double = minOf(a, b)
}

external object Boolean { fun parseBoolean(text: String?): Boolean = text.toBoolean() }

external object String {
    fun valueOf(value: Any?): String = if (value is CharArray) value.concatToString() else "$value"
    fun format(format: String, vararg args: Any?): String = format.format(*args)
    fun join(delimiter: CharSequence, elements: Iterable<CharSequence>): String = elements.joinToString(delimiter)
    fun join(delimiter: CharSequence, vararg elements: CharSequence): String = elements.joinToString(delimiter)
}
