import java.math.*
import java.util.*
import kotlin.time.Duration.Companion.seconds

fun t(block: () -> Any?) = println(runCatching(block).getOrElse { "threw $it" })

fun main() {
    val naturals = generateSequence(1) { it + 1 }
    t { listOf(naturals, naturals.map { it }, naturals.filter { true }, naturals.take(1), sequence { yield(1) }).map { it.javaClass.name } }
    t { naturals.onEach { print(it) }.zipWithNext().first() }
    t { naturals.onEach { print(it) }.chunked(2).take(2).toList() }
    t { naturals.onEach { print(it) }.drop(2).takeWhile { it < 5 }.toList() }
    t { naturals.onEach { print(it) }.map { it }.take(3).any() }
    t { naturals.onEach { print(it) }.zip(sequenceOf(1, 2)).count() }
    t { listOf(2, 1, 3).maxBy { print(it); it } + listOf(7).maxBy { print(it); it } + listOf(2, 1).sortedBy { print(it); it }.first() }
    t { listOf(1, 2, 3).last { print(it); it < 3 } + setOf(1, 2, 3).last { print(it); it < 3 } }
    t { "abc".indexOf("c", -5) + "abc".indexOf("", 9) + "abc".lastIndexOf("a", -1) + "abc".lastIndexOf("c", Int.MAX_VALUE) }
    t { "abc".split("", limit = 2) + "abc".split("abc") + "aaa".split("aa") + "a".split(*emptyArray<String>()) }
    t { "abc".substring(-1) }
    t { "abc".padStart(-1) }
    t { "abc".chunked(-1) }
    t { "abc".toCharArray()[3] }
    t { "".last() }
    t { "".max() }
    t { "".reduce { a, _ -> a } }
    t { "\uD83D".uppercase().length + "\uDE00\uD83D".reversed().length + "İ".lowercase().length }
    t { "\n  a\n\n   b\n  ".trimIndent() + "a".trimIndent() + "".trimMargin() + " |a\nb".trimMargin() }
    t { StringBuilder("abc").delete(2, 1) }
    t { StringBuilder("abc").substring(4) }
    t { StringBuilder("abc").apply { setLength(5) }.length }
    t { StringBuilder("ab").let { it.append(it) } }
    t { "%.0e %.0f %5%|%-8.3f|%,012.2f %x".format(12345.0, 1e-9, 1.0005, -1234.5, (-1).toByte()) }
    t { "%.3f %.1f %e".format(1e-320, 0.05, Double.MAX_VALUE) }
    t { "%s %s".format(1.seconds, listOf<Int>().firstOrNull()) + "%d".format(1u) }
    t { "%3\$s".format(1) }
    t { "1e".toDoubleOrNull() to "1_0".toIntOrNull() to "+".toDoubleOrNull() to "1.".toDouble() to "١٢".toInt() to "1e999".toDouble() }
    t { Long.MIN_VALUE.toString(2).length + "${Long.MIN_VALUE}".toLong() }
    t { (Long.MIN_VALUE..Long.MAX_VALUE step Long.MAX_VALUE).toList() + (Int.MAX_VALUE downTo Int.MIN_VALUE step Int.MAX_VALUE) }
    t { (0 until Int.MIN_VALUE).toString() + (5..1 step 2) + (1 downTo 5).isEmpty() + (1..1 step 3).last }
    t { listOf<Any>(1, "a").map { it as Comparable<Any> }.sorted() }
    t { TreeSet<Any>().apply { add(1); add(2L) } }
    t { mutableListOf<Any>().apply { add(this) }.toString() + mutableMapOf<Int, Any>().apply { put(1, this) } }
    t { mutableListOf(1, 2).apply { addAll(this) }.apply { removeAll(this) } }
    t { mutableListOf(1, 2, 3).apply { for (e in this) if (e == 2) remove(e) } }
    t { mutableListOf(1, 2, 3).apply { forEach { if (it == 1) clear() } } }
    t { mutableListOf(1, 2, 3).let { val part = it.subList(0, 2); it.add(4); part.size } }
    t { mutableListOf(1).listIterator(3) }
    t { mutableListOf(1).set(1, 0) }
    t { List(-1) { it } }
    t { mutableSetOf(1, 2, 3).apply { for (e in this) if (e == 1) remove(2) } }
    t { mutableSetOf<Int>().iterator().next() }
    t { (mapOf(1 to 2) as MutableMap).put(3, 4) }
    t { hashMapOf<Any?, Int>(null to 1, 0 to 2, 0L to 3, 0.0 to 4, -0.0 to 5, Double.NaN to 6, "" to 7).let { "$it ${it[Double.NaN]}" } }
    t { HashMap<Int, Int>().apply { for (i in 0..8) put(i * 16, i) }.keys }
    t { HashMap<Int, Int>().apply { for (i in 20 downTo 7) computeIfAbsent(i * 3) { it } }.keys }
    t { HashMap<Int, Int>().apply { putAll((40 downTo 28).associateWith { it }) }.keys }
    t { HashMap<Int, Int>().apply { computeIfAbsent(1) { put(2, 2); 1 } } }
    t { "hello world".toHashSet().toString() + (30..45 step 5).toHashSet() + listOf(17, 1, 9).toHashSet() + arrayOf(17, 1, 9).toHashSet() }
    t { mapOf(1 to null).getOrDefault(1, 5).toString() + mapOf(1 to null).getValue(1) + mutableMapOf<Int, Int?>(1 to null).getOrPut(1) { 2 } }
    t { mapOf(1 to 2).entries.first().let { it == AbstractMap.SimpleEntry(1, 2) && it.hashCode() == 3 } }
    t { mapOf(1 to 2, 3 to 4).let { it.keys == setOf(3, 1) && it.values != listOf(2, 4) && it.entries == mapOf(3 to 4, 1 to 2).entries } }
    t { kotlin.collections.ArrayDeque(listOf(1, 2)).apply { for (e in this) if (size < 4) add(e) } }
    t { Stack<Int>().pop() }
    t { intArrayOf(1, 2).copyOf(-1) }
    t { intArrayOf(1, 2).fill(0, 1, 5) }
    t { intArrayOf(1, 2).sort(2, 1) }
    t { intArrayOf(1, 2).maxOf { it / 0 } }
    t { doubleArrayOf(0.0, Double.NaN, -0.0, -1.0).sortedArray().toList() }
    t { BigInteger("12x") }
    t { BigInteger("+5") + BigInteger("-ff", 16) + (BigInteger("-7") shr 1) + BigInteger.ZERO.pow(0) }
    t { BigDecimal(Double.NaN) }
    t { BigDecimal("-2.5").let { d -> RoundingMode.entries.dropLast(1).map { d.setScale(0, it) } } }
    t { Regex("(a|b)*c").matches("ab".repeat(200)) }
    t { Regex("").findAll("a😀").count().toString() + "a.b".split(Regex("\\.", RegexOption.IGNORE_CASE)) + "x".replace(Regex("$"), "!") }
    t { Regex("a").find("a", 2) }
    t { Regex("[\\w-.]+|a{1}{2}").find("a-b.c")?.value }
}
