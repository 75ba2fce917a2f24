package kotlin.text

/** The Unicode general category, such as `Lu`. */
private external fun categoryCode(char: Char): String
/** Whether the general category is [code], or starts with it. */
private external fun hasCategory(char: Char, code: String): Boolean
internal external fun digitOf(char: Char, radix: Int): Int
internal fun checkRadix(radix: Int): Int { require(radix in 2..36) { "radix $radix was not in valid range 2..36" }; return radix }

external fun Char.isWhitespace(): Boolean
external fun Char.isUpperCase(): Boolean
external fun Char.isLowerCase(): Boolean
external fun Char.uppercaseChar(): Char
external fun Char.lowercaseChar(): Char
external fun Char.isLetter(): Boolean
external fun Char.isDigit(): Boolean
fun Char.isLetterOrDigit(): Boolean = isLetter() || isDigit()
fun Char.isTitleCase(): Boolean = hasCategory(this, "Lt")
fun Char.isDefined(): Boolean = !hasCategory(this, "Cn")
fun Char.isISOControl(): Boolean = hasCategory(this, "Cc")
fun Char.isSurrogate(): Boolean = code in 0xD800..0xDFFF
fun Char.isHighSurrogate(): Boolean = code in 0xD800..0xDBFF
fun Char.isLowSurrogate(): Boolean = code in 0xDC00..0xDFFF
fun Char.uppercase(): String = "$this".uppercase()
fun Char.lowercase(): String = "$this".lowercase()
fun Char.titlecase(): String { val upper = uppercase(); return upper.take(1) + upper.drop(1).lowercase() }
fun Char.titlecaseChar(): Char = uppercaseChar()
fun Char.uppercase(locale: java.util.Locale): String = uppercase()
fun Char.lowercase(locale: java.util.Locale): String = lowercase()
fun Char.titlecase(locale: java.util.Locale): String = titlecase()
fun Char.equals(other: Char, ignoreCase: Boolean = false): Boolean = this == other || ignoreCase && uppercaseChar().lowercaseChar() == other.uppercaseChar().lowercaseChar()
operator fun Char.plus(other: String): String = "$this$other"
fun Char.digitToIntOrNull(radix: Int = 10): Int? = digitOf(this, checkRadix(radix)).takeIf { it >= 0 }
fun Char.digitToInt(): Int = digitToIntOrNull() ?: throw IllegalArgumentException("Char $this is not a decimal digit")
fun Char.digitToInt(radix: Int): Int = digitToIntOrNull(radix) ?: throw IllegalArgumentException("Char $this is not a digit in the given radix=$radix")
fun Int.digitToChar(): Char = if (this in 0..9) '0' + this else throw IllegalArgumentException("Int $this is not a decimal digit")
fun Int.digitToChar(radix: Int): Char {
    require(radix in 2..36) { "Invalid radix: $radix. Valid radix values are in range 2..36" }
    require(this in 0 until radix) { "Digit $this does not represent a valid digit in radix $radix" }
    return if (this < 10) '0' + this else 'A' + (this - 10)
}
val Char.category: CharCategory get() = CharCategory.entries.first { it.code == categoryCode(this) }

enum class CharCategory(val code: String) {
    UNASSIGNED("Cn"), UPPERCASE_LETTER("Lu"), LOWERCASE_LETTER("Ll"), TITLECASE_LETTER("Lt"), MODIFIER_LETTER("Lm"), OTHER_LETTER("Lo"),
    NON_SPACING_MARK("Mn"), ENCLOSING_MARK("Me"), COMBINING_SPACING_MARK("Mc"), DECIMAL_DIGIT_NUMBER("Nd"), LETTER_NUMBER("Nl"), OTHER_NUMBER("No"),
    SPACE_SEPARATOR("Zs"), LINE_SEPARATOR("Zl"), PARAGRAPH_SEPARATOR("Zp"), CONTROL("Cc"), FORMAT("Cf"), PRIVATE_USE("Co"), SURROGATE("Cs"),
    DASH_PUNCTUATION("Pd"), START_PUNCTUATION("Ps"), END_PUNCTUATION("Pe"), CONNECTOR_PUNCTUATION("Pc"), OTHER_PUNCTUATION("Po"),
    MATH_SYMBOL("Sm"), CURRENCY_SYMBOL("Sc"), MODIFIER_SYMBOL("Sk"), OTHER_SYMBOL("So"), INITIAL_QUOTE_PUNCTUATION("Pi"), FINAL_QUOTE_PUNCTUATION("Pf");

    operator fun contains(char: Char): Boolean = hasCategory(char, code)
}

private external fun parseLong(text: String, radix: Int): Long?
private external fun radixText(value: Long, radix: Int): String
internal fun badNumber(text: String, radix: Int = 10): Nothing = throw NumberFormatException("For input string: \"$text\"" + if (radix == 10) "" else " under radix $radix")
private fun outOfRange(text: String, radix: Int): Nothing { text.toInt(radix); throw NumberFormatException("Value out of range. Value:\"$text\" Radix:$radix") }
private fun badReal(text: String): Nothing {
    val trimmed = text.trim { it <= ' ' }
    if (trimmed.isEmpty()) throw NumberFormatException("empty String")
    if (trimmed.removePrefix("-").removePrefix("+").takeWhile { it == '.' || it in '0'..'9' }.count { it == '.' } > 1) throw NumberFormatException("multiple points")
    badNumber(trimmed)
}

fun String.toLongOrNull(radix: Int = 10): Long? = parseLong(this, checkRadix(radix))
fun String.toIntOrNull(radix: Int = 10): Int? = toLongOrNull(radix)?.takeIf { it == it.toInt().toLong() }?.toInt()
fun String.toShortOrNull(radix: Int = 10): Short? = toIntOrNull(radix)?.takeIf { it in -32768..32767 }?.toShort()
fun String.toByteOrNull(radix: Int = 10): Byte? = toIntOrNull(radix)?.takeIf { it in -128..127 }?.toByte()
external fun String.toDoubleOrNull(): Double?
external fun String.toFloatOrNull(): Float?
fun String.toLong(radix: Int = 10): Long = toLongOrNull(radix) ?: badNumber(this, radix)
/** Parses this string, or throws NumberFormatException. */
fun String.toInt(radix: Int = 10): Int = toIntOrNull(radix) ?: badNumber(this, radix)
fun String.toShort(radix: Int = 10): Short = toShortOrNull(radix) ?: outOfRange(this, radix)
fun String.toByte(radix: Int = 10): Byte = toByteOrNull(radix) ?: outOfRange(this, radix)
fun String.toDouble(): Double = toDoubleOrNull() ?: badReal(this)
fun String.toFloat(): Float = toFloatOrNull() ?: badReal(this)
fun String?.toBoolean(): Boolean = equals("true", ignoreCase = true)
fun String.toBooleanStrictOrNull(): Boolean? = when (this) { "true" -> true; "false" -> false; else -> null }
fun String.toBooleanStrict(): Boolean = toBooleanStrictOrNull() ?: throw IllegalArgumentException("The string doesn't represent a boolean value: $this")
fun Long.toString(radix: Int): String = radixText(this, checkRadix(radix))
fun Int.toString(radix: Int): String = toLong().toString(radix)
fun Short.toString(radix: Int): String = toLong().toString(radix)
fun Byte.toString(radix: Int): String = toLong().toString(radix)
fun Long.toHexString(): String = "%016x".format(this)
fun Int.toHexString(): String = "%08x".format(this)
fun Byte.toHexString(): String = "%02x".format(this)
fun ByteArray.toHexString(): String = joinToString("") { it.toHexString() }
