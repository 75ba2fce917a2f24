fun show(vararg values: Any?) = println(values.joinToString(" | "))
fun fails(block: () -> Any?) = println(runCatching(block).fold({ "no failure: $it" }, { "$it" }))

fun main() {
    val s = "Hello, World"
    show(s.length, s.first(), s.last(), s.lastIndex, s.uppercase(), s.lowercase(), s.reversed(), s.take(2), s.drop(7), s.takeLast(2), s.dropLast(7), s.substring(7), s.substring(1..3), s.slice(listOf(0, 7)))
    show(s.indexOf('o'), s.indexOf("o", 5), s.lastIndexOf("o"), s.lastIndexOf('o', 7), s.indexOf("WORLD", ignoreCase = true), s.indexOf(""), s.lastIndexOf(""), "lo" in s, 'z' in s, s.indexOfAny(charArrayOf('W', ',')))
    show(s.startsWith("hello", true), s.endsWith('d'), s.equals("hello, world", ignoreCase = true), "a".compareTo("B", true), s.commonPrefixWith("Help"), s.commonSuffixWith("Bold"), s.regionMatches(7, "world", 0, 5, true))
    show(s.replace("l", "L"), s.replace('o', '0'), s.replace("", "."), s.replaceFirst("l", ""), s.replace("WORLD", "you", true), s.replaceRange(0, 5, "Bye"), s.removeRange(1..4), s.removePrefix("Hell"), "[a]".removeSurrounding("[", "]"))
    show(s.split(", "), s.split('l', 'o'), s.split("l", limit = 2), "".split(","), "a\nb\r\nc\n".lines(), s.chunked(5), "abcd".windowed(2), "abc".zip("xy"), "abc".zipWithNext(), s.substringAfter(' '), s.substringBeforeLast("o"))
    show("  a ".trim(), " a ".trimStart() + "|", "xxaxx".trim('x'), "a".padEnd(3, '.'), "ab".repeat(2), " ".isBlank(), "".ifEmpty { "none" }, (null as String?).orEmpty().isEmpty(), "a\n b".prependIndent("> "))
    show(s.filter { it.isLetter() }, s.count { it == 'l' }, s.map { it.code }.take(2), s.groupBy { it.isUpperCase() }[true], s.partition { it < 'a' }, s.toSet().size, s.fold(0) { a, c -> a + c.code }, s.sumOf { it.code }, s.max(), s.toCharArray().sorted().joinToString(""))
    show("straße".uppercase(), "ΣΑΣ".lowercase(), "😀".length, "a😀b".reversed(), "😀".codePointAt(0), "é😀".toByteArray().toList(), String("é".encodeToByteArray()), String(charArrayOf('o', 'k')), s.hashCode())
    show('a'.isLetter(), '٣'.isDigit(), '٣'.digitToInt(), '中'.isLetterOrDigit(), '\u00A0'.isWhitespace(), 'ß'.uppercase(), 'ß'.uppercaseChar(), 'É'.lowercaseChar(), '$'.category, 'a'.equals('A', true), Char(66), 11.digitToChar(16))
    show("12".toInt(), "-ff".toInt(16), "1e2".toDouble(), " 1.5f ".toFloat(), "x".toLongOrNull(), "9223372036854775808".toLongOrNull(), "TRUE".toBoolean(), "nan".toDoubleOrNull(), "-Infinity".toDouble(), ".5".toDouble(), "-".toIntOrNull(), 255.toString(2))
    val b = StringBuilder("abc")
    b.append(1).append(2.5).append(null as String?).append(listOf(1)).insert(0, '>').appendLine().append("x", "y")
    show(b.length, b.indexOf("2.5"), b.substring(1, 4), b.deleteCharAt(0).delete(3, 99).toString(), b.reverse().toString(), b.replace(0, 1, "ZZ").toString(), b.apply { this[0] = 'q'; setLength(3) }.toString(), b.clear().isEmpty())
    show(buildString { for (i in 1..3) append(i) }, StringBuffer("a").append('b'), StringBuilder("a") == StringBuilder("a"), "a".contentEquals(StringBuilder("a")))
    fails { "".first() }
    fails { "ab".single() }
    fails { "ab".first { it == 'z' } }
    fails { s.take(-1) }
    fails { s.substring(20) }
    fails { s.repeat(-1) }
    fails { b[3] }
    fails { b.insert(2, "x") }
    fails { b.deleteCharAt(0) }
    fails { "z".toInt(16) }
    fails { "".toInt() }
    fails { "300".toByte() }
    fails { "1.2.3".toDouble() }
    fails { "abc".toFloat() }
    fails { "yes".toBooleanStrict() }
    fails { 1.toString(99) }

    show("%d %5d %-5d| %,d %(d %x %X %#x %o %08X".format(1, 2, 3, -1234567, -5, -1, 255L, 255, 8, 48879), "%b %b %B %c %c %S %10.3s|%n".format("x", null, true, 'a', 0x1F600, "up", "abcdef"))
    show("%f %.0f %.2f %,.2f %+.1f %010.3f %.10f".format(1.5, 0.5, 2.675, 1234567.891, 2.0, -3.14159, 0.1f), "%e %.2E %g %g %.3g".format(0.0, 99999.0, 1234.5, 1e-5, 0.00012345), "%f %5.1f %.2f %.1f".format(Double.NaN, 1 / 0.0, -0.001, 9.96))
    show("%2\$s %s %<s".format("a", "b"), "%.2f".format(0.005), "%.20f".format(0.1), "%.1f".format(1e20), "%,d".format(10.toBigInteger().pow(20)), "%.2f".format("1.005".toBigDecimal()), "%s".format(intArrayOf().size))
    fails { "%f".format(1) }
    fails { "%d".format("1") }
    fails { "%q".format(1) }
    fails { "100%".format() }
    fails { "%-d".format(1) }
    fails { "%.2d".format(1) }
    fails { "%05s".format("a") }
}
