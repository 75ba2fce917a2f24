package kotlin.text

import java.util.Locale

typealias StringBuilder = java.lang.StringBuilder
typealias Appendable = java.lang.Appendable

private external fun findText(text: String, part: String, from: Int, ignoreCase: Boolean): Int
private external fun findTextBackwards(text: String, part: String, from: Int, ignoreCase: Boolean): Int
private external fun hasTextAt(text: String, at: Int, part: String, ignoreCase: Boolean): Boolean
private external fun splitText(text: String, delimiters: Array<out String>, ignoreCase: Boolean, limit: Int): Array<String>
private external fun replaceText(text: String, old: String, new: String, ignoreCase: Boolean): String
private external fun trimText(text: String): String
private external fun repeatText(text: String, n: Int): String
private external fun compareIgnoringCase(a: String, b: String): Int
private external fun formatText(format: String, args: Array<out Any?>): String
private external fun encodeUtf8(text: String, sample: ByteArray): ByteArray

fun String(): String = ""
fun String(chars: CharArray): String = chars.concatToString()
fun String(chars: CharArray, offset: Int, length: Int): String = chars.concatToString().substring(offset, offset + length)
fun String(bytes: ByteArray, charset: java.nio.charset.Charset = Charsets.UTF_8): String = bytes.decodeToString()
fun String(builder: StringBuilder): String = builder.toString()
external fun CharArray.concatToString(): String
external fun ByteArray.decodeToString(): String
fun ByteArray.toString(charset: java.nio.charset.Charset): String = decodeToString()
fun String.toCharArray(): CharArray = CharArray(length) { get(it) }
fun String.toCharArray(startIndex: Int, endIndex: Int = length): CharArray = substring(startIndex, endIndex).toCharArray()
fun String.encodeToByteArray(): ByteArray = encodeUtf8(this, byteArrayOf())
fun String.toByteArray(charset: java.nio.charset.Charset = Charsets.UTF_8): ByteArray = encodeToByteArray()
object Charsets { val UTF_8: java.nio.charset.Charset = java.nio.charset.Charset() }

/** Fills in the `%s`, `%d` and `%.2f` of this string, as Java's Formatter does. */
fun String.format(vararg args: Any?): String = formatText(this, args)
fun String.format(locale: Locale?, vararg args: Any?): String = formatText(this, args)
fun String.Companion.format(format: String, vararg args: Any?): String = formatText(format, args)
fun String.Companion.format(locale: Locale?, format: String, vararg args: Any?): String = formatText(format, args)
val String.Companion.CASE_INSENSITIVE_ORDER: Comparator<String> get() = Comparator<String> { a, b -> compareIgnoringCase(a, b) }
inline fun buildString(builderAction: StringBuilder.() -> Unit): String { contract { callsInPlace(builderAction, InvocationKind.EXACTLY_ONCE) }; val builder = StringBuilder(); builder.builderAction(); return builder.toString() }
inline fun buildString(capacity: Int, builderAction: StringBuilder.() -> Unit): String = buildString(builderAction)

operator fun CharSequence.iterator(): Iterator<Char> = if (this is String) StringCursor(this) else CharCursor(this)
// `stepping.rs` knows the order of its fields.
internal class StringCursor(text: String) : CharCursor(text) { external override fun nextOrMissing(): Any? }
internal open class CharCursor(private val text: CharSequence) : Iterator<Char> {
    private var index: Int = 0
    override fun hasNext(): Boolean = index < text.length
    override fun next(): Char = text[index++]
}

fun CharSequence.isEmpty(): Boolean = length == 0
fun CharSequence.isBlank(): Boolean = all { it.isWhitespace() }
fun CharSequence.isNotBlank(): Boolean = !isBlank()
fun CharSequence?.isNullOrEmpty(): Boolean { contract { returns(false) implies (this@isNullOrEmpty != null) }; return this == null || length == 0 }
fun CharSequence?.isNullOrBlank(): Boolean { contract { returns(false) implies (this@isNullOrBlank != null) }; return this == null || isBlank() }
fun String?.orEmpty(): String = this ?: ""
inline fun <C, R> C.ifEmpty(defaultValue: () -> R): R where C : CharSequence, C : R = if (length == 0) defaultValue() else this
inline fun <C, R> C.ifBlank(defaultValue: () -> R): R where C : CharSequence, C : R = if (isBlank()) defaultValue() else this
inline fun <S : CharSequence> S.onEach(action: (Char) -> Unit): S { for (c in this) action(c); return this }

fun String?.equals(other: String?, ignoreCase: Boolean = false): Boolean = if (this == null || other == null || !ignoreCase) this == other else compareIgnoringCase(this, other) == 0
fun String.compareTo(other: String, ignoreCase: Boolean = false): Int = if (ignoreCase) compareIgnoringCase(this, other) else compareTo(other)
infix fun CharSequence?.contentEquals(other: CharSequence?): Boolean = this?.toString() == other?.toString()
fun CharSequence.regionMatches(thisOffset: Int, other: CharSequence, otherOffset: Int, length: Int, ignoreCase: Boolean = false): Boolean =
    otherOffset >= 0 && otherOffset <= other.length - length && hasTextAt(toString(), thisOffset, other.substring(otherOffset, otherOffset + length), ignoreCase)
fun CharSequence.startsWith(prefix: CharSequence, ignoreCase: Boolean = false): Boolean = hasTextAt(toString(), 0, prefix.toString(), ignoreCase)
fun CharSequence.startsWith(prefix: CharSequence, startIndex: Int, ignoreCase: Boolean = false): Boolean = hasTextAt(toString(), startIndex, prefix.toString(), ignoreCase)
fun CharSequence.startsWith(char: Char, ignoreCase: Boolean = false): Boolean = startsWith("$char", ignoreCase)
fun CharSequence.endsWith(suffix: CharSequence, ignoreCase: Boolean = false): Boolean = hasTextAt(toString(), length - suffix.length, suffix.toString(), ignoreCase)
fun CharSequence.endsWith(char: Char, ignoreCase: Boolean = false): Boolean = endsWith("$char", ignoreCase)
fun CharSequence.commonPrefixWith(other: CharSequence, ignoreCase: Boolean = false): String { var i = 0; while (i < length && i < other.length && get(i).equals(other[i], ignoreCase)) i++; return substring(0, i) }
fun CharSequence.commonSuffixWith(other: CharSequence, ignoreCase: Boolean = false): String = substring(length - reversed().commonPrefixWith(other.reversed(), ignoreCase).length)
fun CharSequence.indexOf(string: String, startIndex: Int = 0, ignoreCase: Boolean = false): Int = findText(toString(), string, startIndex, ignoreCase)
fun CharSequence.indexOf(char: Char, startIndex: Int = 0, ignoreCase: Boolean = false): Int = findText(toString(), "$char", startIndex, ignoreCase)
fun CharSequence.lastIndexOf(string: String, startIndex: Int = lastIndex, ignoreCase: Boolean = false): Int = findTextBackwards(toString(), string, startIndex, ignoreCase)
fun CharSequence.lastIndexOf(char: Char, startIndex: Int = lastIndex, ignoreCase: Boolean = false): Int = findTextBackwards(toString(), "$char", startIndex, ignoreCase)
fun CharSequence.indexOfAny(chars: CharArray, startIndex: Int = 0, ignoreCase: Boolean = false): Int = indexOfAny(chars.map { "$it" }, startIndex, ignoreCase)
fun CharSequence.indexOfAny(strings: Collection<String>, startIndex: Int = 0, ignoreCase: Boolean = false): Int = strings.map { indexOf(it, startIndex, ignoreCase) }.filter { it >= 0 }.minOrNull() ?: -1
fun CharSequence.lastIndexOfAny(chars: CharArray, startIndex: Int = lastIndex, ignoreCase: Boolean = false): Int = chars.maxOfOrNull { lastIndexOf(it, startIndex, ignoreCase) } ?: -1
fun CharSequence.findAnyOf(strings: Collection<String>, startIndex: Int = 0, ignoreCase: Boolean = false): Pair<Int, String>? =
    strings.map { Pair(indexOf(it, startIndex, ignoreCase), it) }.filter { it.first >= 0 }.minByOrNull { it.first }
operator fun CharSequence.contains(other: CharSequence, ignoreCase: Boolean = false): Boolean = findText(toString(), other.toString(), 0, ignoreCase) >= 0
operator fun CharSequence.contains(char: Char, ignoreCase: Boolean = false): Boolean = indexOf(char, 0, ignoreCase) >= 0

fun CharSequence.substring(startIndex: Int, endIndex: Int = length): String = subSequence(startIndex, endIndex).toString()
fun CharSequence.substring(range: IntRange): String = substring(range.first, range.last + 1)
fun CharSequence.subSequence(range: IntRange): CharSequence = subSequence(range.first, range.last + 1)
private fun String.before(index: Int, missing: String): String = if (index < 0) missing else substring(0, index)
private fun String.after(index: Int, skipped: Int, missing: String): String = if (index < 0) missing else substring(index + skipped)
fun String.substringBefore(delimiter: String, missingDelimiterValue: String = this): String = before(indexOf(delimiter), missingDelimiterValue)
fun String.substringBefore(delimiter: Char, missingDelimiterValue: String = this): String = before(indexOf(delimiter), missingDelimiterValue)
fun String.substringBeforeLast(delimiter: String, missingDelimiterValue: String = this): String = before(lastIndexOf(delimiter), missingDelimiterValue)
fun String.substringBeforeLast(delimiter: Char, missingDelimiterValue: String = this): String = before(lastIndexOf(delimiter), missingDelimiterValue)
fun String.substringAfter(delimiter: String, missingDelimiterValue: String = this): String = after(indexOf(delimiter), delimiter.length, missingDelimiterValue)
fun String.substringAfter(delimiter: Char, missingDelimiterValue: String = this): String = after(indexOf(delimiter), 1, missingDelimiterValue)
fun String.substringAfterLast(delimiter: String, missingDelimiterValue: String = this): String = after(lastIndexOf(delimiter), delimiter.length, missingDelimiterValue)
fun String.substringAfterLast(delimiter: Char, missingDelimiterValue: String = this): String = after(lastIndexOf(delimiter), 1, missingDelimiterValue)

// These give a String for any CharSequence, so that one declaration serves both.
private fun characterCount(n: Int): Int { require(n >= 0) { "Requested character count $n is less than zero." }; return n }
fun CharSequence.take(n: Int): String = substring(0, minOf(characterCount(n), length))
fun CharSequence.drop(n: Int): String = substring(minOf(characterCount(n), length))
fun CharSequence.takeLast(n: Int): String = substring(maxOf(0, length - characterCount(n)))
fun CharSequence.dropLast(n: Int): String = substring(0, maxOf(0, length - characterCount(n)))
inline fun CharSequence.takeWhile(predicate: (Char) -> Boolean): String { var i = 0; while (i < length && predicate(get(i))) i++; return substring(0, i) }
inline fun CharSequence.dropWhile(predicate: (Char) -> Boolean): String = substring(takeWhile(predicate).length)
inline fun CharSequence.takeLastWhile(predicate: (Char) -> Boolean): String = substring(indexOfLast { !predicate(it) } + 1)
inline fun CharSequence.dropLastWhile(predicate: (Char) -> Boolean): String = substring(0, indexOfLast { !predicate(it) } + 1)
inline fun CharSequence.filter(predicate: (Char) -> Boolean): String { val kept = StringBuilder(); for (c in this) if (predicate(c)) kept.append(c); return kept.toString() }
inline fun CharSequence.filterNot(predicate: (Char) -> Boolean): String = filter { !predicate(it) }
inline fun CharSequence.filterIndexed(predicate: (index: Int, Char) -> Boolean): String { var i = 0; return filter { predicate(i++, it) } }
inline fun CharSequence.partition(predicate: (Char) -> Boolean): Pair<String, String> { val yes = StringBuilder(); val no = StringBuilder(); for (c in this) if (predicate(c)) yes.append(c) else no.append(c); return Pair(yes.toString(), no.toString()) }
fun CharSequence.slice(indices: IntRange): String = if (indices.isEmpty()) "" else substring(indices)
fun CharSequence.slice(indices: Iterable<Int>): String = indices.map { get(it) }.joinToString("")
fun CharSequence.reversed(): String = StringBuilder(this).reverse().toString()
fun CharSequence.trim(): String = trimText(toString())
fun CharSequence.trimStart(): String = dropWhile { it.isWhitespace() }
fun CharSequence.trimEnd(): String = dropLastWhile { it.isWhitespace() }
fun CharSequence.trim(vararg chars: Char): String = trim { it in chars }
fun CharSequence.trimStart(vararg chars: Char): String = dropWhile { it in chars }
fun CharSequence.trimEnd(vararg chars: Char): String = dropLastWhile { it in chars }
inline fun CharSequence.trim(predicate: (Char) -> Boolean): String {
    var start = 0
    var end = length
    while (start < end && predicate(get(start))) start++
    while (end - 1 > start && predicate(get(end - 1))) end--
    return substring(start, end)
}
inline fun CharSequence.trimStart(predicate: (Char) -> Boolean): String = dropWhile(predicate)
inline fun CharSequence.trimEnd(predicate: (Char) -> Boolean): String = dropLastWhile(predicate)
private fun CharSequence.padding(to: Int, padChar: Char): String { require(to >= 0) { "Desired length $to is less than zero." }; return repeatText("$padChar", maxOf(0, to - length)) }
fun CharSequence.padStart(length: Int, padChar: Char = ' '): String = padding(length, padChar) + this
fun CharSequence.padEnd(length: Int, padChar: Char = ' '): String = toString() + padding(length, padChar)
fun CharSequence.repeat(n: Int): String { require(n >= 0) { "Count 'n' must be non-negative, but was $n." }; return repeatText(toString(), n) }
fun CharSequence.removePrefix(prefix: CharSequence): String = drop(if (startsWith(prefix)) prefix.length else 0)
fun CharSequence.removeSuffix(suffix: CharSequence): String = dropLast(if (endsWith(suffix)) suffix.length else 0)
fun CharSequence.removeSurrounding(delimiter: CharSequence): String = removeSurrounding(delimiter, delimiter)
fun CharSequence.removeSurrounding(prefix: CharSequence, suffix: CharSequence): String =
    if (length >= prefix.length + suffix.length && startsWith(prefix) && endsWith(suffix)) substring(prefix.length, length - suffix.length) else toString()
fun CharSequence.removeRange(startIndex: Int, endIndex: Int): String = replaceRange(startIndex, endIndex, "")
fun CharSequence.removeRange(range: IntRange): String = replaceRange(range, "")
fun CharSequence.replaceRange(range: IntRange, replacement: CharSequence): String = replaceRange(range.first, range.last + 1, replacement)
fun CharSequence.replaceRange(startIndex: Int, endIndex: Int, replacement: CharSequence): String {
    if (endIndex < startIndex) throw IndexOutOfBoundsException("End index ($endIndex) is less than start index ($startIndex).")
    return substring(0, startIndex) + replacement + substring(endIndex)
}
fun String.replace(oldValue: String, newValue: String, ignoreCase: Boolean = false): String = replaceText(this, oldValue, newValue, ignoreCase)
fun String.replace(oldChar: Char, newChar: Char, ignoreCase: Boolean = false): String = replaceText(this, "$oldChar", "$newChar", ignoreCase)
fun String.replaceFirst(oldValue: String, newValue: String, ignoreCase: Boolean = false): String { val i = indexOf(oldValue, 0, ignoreCase); return if (i < 0) this else replaceRange(i, i + oldValue.length, newValue) }
fun String.replaceFirst(oldChar: Char, newChar: Char, ignoreCase: Boolean = false): String = replaceFirst("$oldChar", "$newChar", ignoreCase)
fun String.replaceBefore(delimiter: String, replacement: String, missingDelimiterValue: String = this): String = if (delimiter in this) replacement + substring(indexOf(delimiter)) else missingDelimiterValue
fun String.replaceAfter(delimiter: String, replacement: String, missingDelimiterValue: String = this): String = if (delimiter in this) substringBefore(delimiter) + delimiter + replacement else missingDelimiterValue
fun String.replaceBeforeLast(delimiter: String, replacement: String, missingDelimiterValue: String = this): String = if (delimiter in this) replacement + substring(lastIndexOf(delimiter)) else missingDelimiterValue
fun String.replaceAfterLast(delimiter: String, replacement: String, missingDelimiterValue: String = this): String = if (delimiter in this) substringBeforeLast(delimiter) + delimiter + replacement else missingDelimiterValue
inline fun String.replaceFirstChar(transform: (Char) -> Any): String = if (length == 0) this else "${transform(get(0))}${substring(1)}"

external fun String.uppercase(): String
external fun String.lowercase(): String
fun String.uppercase(locale: Locale): String = uppercase()
fun String.lowercase(locale: Locale): String = lowercase()
@Deprecated("Use replaceFirstChar instead.") fun String.capitalize(): String = replaceFirstChar { if (it.isLowerCase()) it.titlecase() else "$it" }
@Deprecated("Use replaceFirstChar instead.") fun String.decapitalize(): String = replaceFirstChar { it.lowercase() }
external fun String.codePointAt(index: Int): Int
fun String.codePointCount(beginIndex: Int, endIndex: Int): Int = endIndex - beginIndex - (beginIndex until endIndex - 1).count { codePointAt(it) > 0xFFFF }

fun CharSequence.split(vararg delimiters: String, ignoreCase: Boolean = false, limit: Int = 0): List<String> = ArrayList<String>().also { it.adopt(splitText(toString(), delimiters, ignoreCase, splitLimit(limit)) as Array<Any?>) }
fun CharSequence.split(vararg delimiters: Char, ignoreCase: Boolean = false, limit: Int = 0): List<String> = split(*Array<String>(delimiters.size) { "${delimiters[it]}" }, ignoreCase = ignoreCase, limit = limit)
fun CharSequence.splitToSequence(vararg delimiters: String, ignoreCase: Boolean = false, limit: Int = 0): Sequence<String> = split(*delimiters, ignoreCase = ignoreCase, limit = limit).asSequence()
fun CharSequence.splitToSequence(vararg delimiters: Char, ignoreCase: Boolean = false, limit: Int = 0): Sequence<String> = split(*delimiters, ignoreCase = ignoreCase, limit = limit).asSequence()
internal fun splitLimit(limit: Int): Int { require(limit >= 0) { "Limit must be non-negative, but was $limit" }; return if (limit == 0) Int.MAX_VALUE else limit }
fun CharSequence.lines(): List<String> = split("\r\n", "\n", "\r")
fun CharSequence.lineSequence(): Sequence<String> = lines().asSequence()
fun CharSequence.chunked(size: Int): List<String> = windowed(size, size, true)
fun CharSequence.chunkedSequence(size: Int): Sequence<String> = chunked(size).asSequence()
fun <R> CharSequence.chunked(size: Int, transform: (CharSequence) -> R): List<R> = chunked(size).map(transform)
fun CharSequence.windowed(size: Int, step: Int = 1, partialWindows: Boolean = false): List<String> = asIterable().windowed(size, step, partialWindows).map { it.joinToString("") }
fun <R> CharSequence.windowed(size: Int, step: Int = 1, partialWindows: Boolean = false, transform: (CharSequence) -> R): List<R> = windowed(size, step, partialWindows).map(transform)
fun CharSequence.zipWithNext(): List<Pair<Char, Char>> = asIterable().zipWithNext()
inline fun <R> CharSequence.zipWithNext(transform: (a: Char, b: Char) -> R): List<R> = asIterable().zipWithNext(transform)

/** Removes the indent that all lines share, and a first and last line that are blank. */
fun String.trimIndent(): String = replaceIndent("")
fun String.replaceIndent(newIndent: String = ""): String {
    val indent = lines().filter { it.isNotBlank() }.minOfOrNull { it.length - it.trimStart().length } ?: 0
    return innerLines().joinToString("\n") { newIndent + it.drop(indent) }
}
fun String.trimMargin(marginPrefix: String = "|"): String {
    require(marginPrefix.isNotBlank()) { "marginPrefix must be non-blank string." }
    return innerLines().joinToString("\n") { if (it.trimStart().startsWith(marginPrefix)) it.trimStart().drop(marginPrefix.length) else it }
}
fun String.prependIndent(indent: String = "    "): String = lines().joinToString("\n") { if (it.isNotBlank()) indent + it else if (it.length < indent.length) indent else it }
private fun String.innerLines(): List<String> { val all = lines(); return all.filterIndexed { i, line -> i != 0 && i != all.lastIndex || line.isNotBlank() } }

fun Appendable.appendLine(value: CharSequence? = ""): Appendable = append(value).append('\n')
fun StringBuilder.appendLine(value: CharSequence? = ""): StringBuilder = append(value).append('\n')
fun StringBuilder.appendLine(value: Any?): StringBuilder = append(value).append('\n')
fun StringBuilder.append(vararg value: Any?): StringBuilder { for (part in value) append(part); return this }
fun StringBuilder.clear(): StringBuilder { setLength(0); return this }
operator fun StringBuilder.set(index: Int, value: Char) { setCharAt(index, value) }
fun StringBuilder.deleteAt(index: Int): StringBuilder = deleteCharAt(index)
fun StringBuilder.deleteRange(startIndex: Int, endIndex: Int): StringBuilder = delete(startIndex, endIndex)
fun StringBuilder.setRange(startIndex: Int, endIndex: Int, value: String): StringBuilder = replace(startIndex, endIndex, value)
fun StringBuilder.appendRange(value: CharSequence, startIndex: Int, endIndex: Int): StringBuilder = append(value, startIndex, endIndex)

@Deprecated("Use `uppercase()`.", level = DeprecationLevel.ERROR)
fun String.toUpperCase(): String = uppercase()

@Deprecated("Use `lowercase()`.", level = DeprecationLevel.ERROR)
fun String.toLowerCase(): String = lowercase()
