import java.util.*
import java.math.*
import java.time.*
import java.time.Instant
import java.time.format.*
import kotlin.math.*
import kotlin.random.Random
import kotlin.system.*
import kotlin.properties.*
import kotlin.time.*
import kotlin.time.Duration
import kotlin.time.Duration.Companion.seconds
import kotlin.time.Duration.Companion.minutes
import kotlin.time.Duration.Companion.milliseconds
import kotlin.experimental.*

fun same(n: Int) = n
fun t(block: () -> Any?) = println(runCatching(block).getOrElse { "threw $it" })

fun main() {
    t { val l = mutableListOf(1,2,3); l.remove(2); l }
    t { val l = mutableListOf<Long>(1,2); l += 3; l.sum() + l.maxOrNull()!! }
    t { var l = listOf(1); l += 2; l -= 1; l }
    t { val l = mutableListOf(listOf(1)); l += listOf(listOf(2)); l.add(listOf(3)); l }
    t { listOf(listOf(1)) + listOf(2) }
    t { listOf("a") + 1 }
    t { val m = mutableMapOf<String, MutableList<Int>>(); m.getOrPut("a") { mutableListOf() }.add(1); m.computeIfAbsent("b") { ArrayList() } += 2; m }
    t { val m = hashMapOf<String, Int>(); m["a"] = (m["a"] ?: 0) + 1; m.getValue("a") }
    t { val s: Set<Int> = (1..5).toSet(); s.sortedDescending().first() }
    t { listOf(1,2).toTypedArray().let { listOf(*it, 3) } }
    t { "a b".split(" ").map(String::uppercase).joinToString(transform = String::lowercase) }
    t { listOf("1","x").mapNotNull(String::toIntOrNull) }
    t { listOf("1","2").map(String::toInt).sumOf(Int::toLong) }
    t { listOf(" a").map(String::trim).filter(String::isNotBlank).map(CharSequence::length) }
    t { "abc".map(Char::uppercaseChar).filter(Char::isLetter).let(::println) }
    t { listOf(1.5).map(Double::toInt).map(Int::toString).forEach(::print) }
    t { listOf(3,1).reduce(::maxOf) + listOf(3,1).fold(0, ::minOf) }
    t { listOf(1,4).map { it.toDouble() }.map(::sqrt).map(Math::abs) }
    t { listOf("1").map(::BigInteger) }
    t { listOf(1, 2).flatMap { 1..it } + listOf("ab").flatMap { it.asSequence() } }
    t { arrayOf(1,2).flatMap { listOf(it) }.sum() }
    t { mapOf(1 to 2).flatMap { (a, b) -> listOf(a, b) } }
    t { mapOf(1 to "a").entries.associate { (k, v) -> v to k } }
    t { mapOf("b" to 1, "a" to 2).toList().sortedBy { it.second }.toMap().toSortedMap(reverseOrder()) }
    t { mapOf("b" to 1).entries.sortedWith(compareByDescending<Map.Entry<String, Int>> { it.value }.thenBy { it.key }) }
    t { listOf(1,2).sumOf { if (it > 1) 1L else 0 } }
    t { listOf(1,2).count { it > 1 }.toDouble() / 2 }
    t { listOf(1f,2f).sum() + listOf(1f).average() + floatArrayOf(1f).max() }
    t { List(3) { it }.toIntArray().apply { sortDescending() }.joinToString() }
    t { Array(2) { IntArray(2) { j -> it + j } }.joinToString { it.joinToString("") } }
    t { intArrayOf(1,2).withIndex().map { (i, v) -> i * v } }
    t { (1..3).map { same(it) }.reversed().asReversed().lastIndex }
    t { (1..10).step(3).reversed().toList() }
    t { (0 until 3).flatMap { a -> (0..<2).map { b -> a to b } }.distinctBy { it.first } }
    t { (1L..3).sumOf { it * it } }
    t { ('a'..'c').joinToString("") + ('a'..'e').indexOf('c') }
    t { (10 downTo 1).filter { it % 5 == 0 }.contains(5) }
    t { val x: Int? = null; x in 1..3 }
    t { val x: Any = 3; x in listOf(1, 2, 3) }
    t { val d = 2.5; d in 1.0..3.0 && 2 in 1L..3L }
    t { String.format("%.1f %s", 1.25, Locale.US) + String.format(Locale.US, "%d", 1) }
    t { "%tT".format(0L).length }
    t { "%tH:%<tM:%<tS.%<tL".format(Date(3_723_004)).takeLast(6) }
    t { "abc".toList().shuffled(Random(1)) + "abc".toCharArray().reversed() }
    t { "abc".forEachIndexed { i, c -> print("$i$c") } }
    t { "a,b".split(",").let { (a, b) -> b + a } }
    t { "abc".substring(1).plus('d').plus(1).compareTo("b") }
    t { "Abc".replaceFirstChar(Char::lowercase) + "abc".replaceFirstChar(Char::titlecase) + "abc".replaceFirstChar { it - 32 } }
    t { "abc".associateWith { it.code }.maxByOrNull { it.value }?.key }
    t { "abc".asSequence().drop(1).toList() + "aab".groupingBy { it }.eachCount() }
    t { "abc".toByteArray().size + "abc".toByteArray(Charsets.UTF_8).size }
    t { "a".equals("A", true) && "a".equals("a") && !"a".equals(null) && 'a'.equals('a') }
    t { "=".repeat(3) + "-".padStart(2) + 5.toString().padEnd(2) + "x".ifBlank { null } }
    t { StringBuilder().apply { append("a"); appendLine(1); append('c', 2) }.lines() }
    t { StringBuilder("abc").run { deleteCharAt(lastIndex); last() + toString().first().toString() + length } }
    t { buildString { append("ab"); setLength(length - 1); insert(0, 5); appendLine() }.trim() }
    t { val sb = StringBuilder(); sb.append(charArrayOf('a')).append(1L).append(true); sb.isNotEmpty().toString() + sb }
    t { val q: Queue<Int> = LinkedList(); q.add(1); q.offer(2); q.remove(); q.peek() + q.size }
    t { val q: Deque<Int> = java.util.ArrayDeque(); q.push(1); q.addLast(2); "" + q.pop() + q.peekLast() + q.isEmpty() + q }
    t { val q = PriorityQueue<Pair<Int, String>> { a, b -> a.first - b.first }; q += 2 to "b"; q += 1 to "a"; generateSequence { q.poll() }.toList() }
    t { val l = ArrayList<Int>(); l.add(1); l.forEach { print(it) }; l.isEmpty().toString() + l.size + l.first() + l.last() }
    t { val l = arrayListOf(3, 1); l.sortWith(Comparator { a, b -> a - b }); l.sortWith(Comparator.reverseOrder()); l }
    t { val l = arrayListOf(3, 1); Collections.sort(l); Collections.swap(l, 0, 1); l.toArray().size }
    t { val l = LinkedList(listOf(1, 2, 3)); l.removeFirst() + l.removeLast() + l.last + l.first() }
    t { val s = TreeSet(listOf(3, 1)); s.first() + s.last() + s.ceiling(2)!! }
    t { val m = TreeMap<Int, String>(); m[2] = "b"; m[1] = "a"; m.keys.first().toString() + m.values + m.firstEntry().value }
    t { val it = listOf(1, 2).iterator(); it.forEachRemaining { print(it) }; it.hasNext() }
    t { val it = intArrayOf(1).iterator(); it.nextInt() }
    t { runCatching { 1 }.map { it + 1 }.recoverCatching { 0 }.getOrElse { -1 } }
    t { runCatching { error("x") }.onFailure { print(it.localizedMessage) }.exceptionOrNull()?.cause }
    t { Result.failure<Int>(Exception()).getOrDefault(2) + Result.success(1).getOrThrow() }
    t { runCatching<Int> { error("x") }.getOrElse { "s" } }
    t { Exception("a").let { it::class.java.simpleName + it.javaClass.name + it.javaClass.canonicalName + it::class.qualifiedName } }
    t { 1::class.simpleName + "a"::class.java.simpleName + Int::class.javaObjectType }
    t { val a: Any = 1; a.javaClass.name + a::class.java.simpleName + a::class + Unit::class.simpleName + intArrayOf().javaClass.simpleName + arrayOf("a")::class.simpleName }
    t { listOf(1)::class.simpleName + mutableListOf(1)::class.qualifiedName + setOf(1)::class.simpleName + mapOf(1 to 1)::class.simpleName + setOf(1, 2)::class.simpleName + listOf(1, 2)::class.simpleName + (1..2)::class.simpleName }
    t { Random.nextLong(5, 6) + Random.nextInt(1) + Random.Default.nextInt(from = 1, until = 2) + (1..1).random() + Random.nextLong(1) }
    t { Random(1).nextDouble(0.5, 1.0).toString() + java.util.Random(1).nextInt(1, 5) + (Math.random() < 1) }
    t { Math.abs(-1) + Math.max(1L, 2L) + Math.floor(1.5) + Math.sqrt(4.0) + Math.round(1.5f) + Math.min(1.0, 2.0) }
    t { max(1, 2) + min(1L, 2) + abs(-1.5) + ceil(1.2).toInt() + 2.0.pow(2) + 10.0.roundToInt() + (-1).absoluteValue + PI.toFloat() }
    t { java.lang.Long.MAX_VALUE.toString() + java.lang.Long.toBinaryString(5) + java.lang.Double.parseDouble("1") + java.lang.String.valueOf(1) + java.lang.Boolean.parseBoolean("true") }
    t { Integer.MAX_VALUE.toString() + Integer.valueOf(1) + Character.getNumericValue('7') + Integer.toHexString(255.hashCode()) }
    t { 5.coerceIn(1, 3) + 5L.coerceIn(1, 3) + 2.5.coerceIn(0.0, 1.0) + 1.coerceAtLeast(2) + 5L.coerceAtLeast(0) }
    t { 5.mod(3) + 5L.mod(3) + (-5).floorDiv(2) + 5.rem(2) + 1.compareTo(2) + 5.toChar().code + 'a'.code.toByte() }
    t { 1.toByte() and 3.toByte() }
    t { val b: Byte = 5; maxOf(b, b).toString() + b.toUByte() + (b.toInt() and 0xFF) }
    t { 1.5.seconds.inWholeMilliseconds + (2.seconds / 500.milliseconds).toLong() + 1.minutes.toLong(DurationUnit.SECONDS) }
    t { listOf(1.seconds, 2.seconds).reduce(Duration::plus).toString() + listOf(1.seconds).fold(Duration.ZERO) { a, b -> a + b } + 1.seconds * 1.5 }
    t { measureTimeMillis { } < 100 && measureNanoTime { } >= 0 && measureTimedValue { 1 }.value == 1 }
    t { val m = TimeSource.Monotonic.markNow(); (TimeSource.Monotonic.markNow() - m) >= Duration.ZERO }
    t { DurationUnit.SECONDS.toTimeUnit().toString() + java.util.concurrent.TimeUnit.DAYS.toDurationUnit() }
    t { Runtime.getRuntime().let { it.totalMemory() - it.freeMemory() > 0 && it.maxMemory() > 0 } }
    t { System.getProperty("line.separator").length + System.identityHashCode(null) }
    t { System.err.println("x"); System.out.flush(); System.out.format("%d", 1); System.out.print(2.0); 1 }
    t { object : Iterable<Int> { override fun iterator() = object : Iterator<Int> { var i = 0; override fun hasNext() = i < 2; override fun next() = i++ } }.toList() }
    t { object : AbstractMutableList<Int>() { val l = mutableListOf(1); override val size get() = l.size; override fun get(index: Int) = l[index]; override fun set(index: Int, element: Int) = l.set(index, element); override fun add(index: Int, element: Int) = l.add(index, element); override fun removeAt(index: Int) = l.removeAt(index) }.apply { add(2); sortDescending() } }
    t { object : Map<Int, Int> by mapOf(1 to 2) {}.let { it[1] to it.getOrDefault(3, 4) } }
    t { object : MutableList<Int> by mutableListOf(1) {}.apply { add(2); removeIf { it == 1 } }.toList() }
    t { object : Comparator<Int> { override fun compare(o1: Int?, o2: Int?) = o2!! - o1!! }.let { listOf(1, 2).sortedWith(it) } }
    t { object : IntIterator() { override fun hasNext() = false; override fun nextInt() = 1 }.hasNext() }
    t { AutoCloseable { print("c") }.use { 1 } + java.io.Closeable { print("d") }.use { 2 } }
    t { object : Exception("m") { override fun fillInStackTrace() = this }.stackTrace.size }
    t { object : RuntimeException("m", null, false, false) {}.stackTrace.size }
    t { object : Exception("m") { override fun getLocalizedMessage() = "loc" }.toString().substringAfter(": ") }
    t { val v by lazy { 1 }; var o by Delegates.observable(0) { _, _, n -> print(n) }; o = v; o }
    t { Pair(1, 2).copy(second = 3).toList() + Triple(1, 2, 3).toList() }
    t { sequenceOf(1, 2).associateBy { it }.size + sequenceOf(1).sumOf { it } + sequenceOf(1, 2).partition { it > 1 }.first.size + sequenceOf(1).toSet().size + sequenceOf(2).max() }
    t { generateSequence(0 to 1) { it.second to it.first + it.second }.map { it.first }.take(8).last() }
    t { sequence { var i = 0; while (true) yield(i++) }.filterIndexed { i, _ -> i % 2 == 0 }.take(2).joinToString() }
    t { sequence { yieldAll(1..2); yieldAll(generateSequence(8) { it * 2 }) }.take(4).toList() }
    t { listOf(1, 2).asSequence().flatMapIndexed { i, e -> sequenceOf(i, e) }.toList() }
    t { emptyList<Int>().takeIf { it.isNotEmpty() }.orEmpty().plus(1).single() }
    t { setOf(1, 2).first() + setOf(1).elementAt(0) + setOf(1, 2).last() + setOf(1).random() + setOf(3).indexOf(3) }
    t { mutableSetOf(1).apply { this += 2; this -= 1; addAll(arrayOf(5)); retainAll { it > 0 }; removeAll(listOf(9)) } }
    t { mutableMapOf(1 to 2).apply { putAll(listOf(3 to 4)); this += mapOf(5 to 6); values.remove(2); keys.retainAll(setOf(3, 5)); replaceAll { _, v -> v + 1 } } }
    t { mapOf(1 to 2).let { it.containsKey(1) && 1 in it && it.any { (k, v) -> k < v } && it.values.sum() == 2 && it.keys.max() == 1 } }
    t { buildList { add(1) }.let { runCatching { (it as MutableList).add(2) }.isFailure } }
    t { listOf(1, 2).let { it is RandomAccess } }
    t { enumValues<DurationUnit>().size + DurationUnit.entries.indexOf(DurationUnit.DAYS) }
    t { UUID.randomUUID().toString().length + UUID.fromString("00000000-0000-0001-0000-000000000002").leastSignificantBits }
    t { ZonedDateTime.now().year > 2000 }
    t { LocalDateTime.now().format(DateTimeFormatter.ofPattern("HH:mm:ss")).length + Instant.now().atZone(ZoneId.systemDefault()).toLocalTime().hour * 0 }
    t { StringJoiner(",").add("a").add("b").toString() }
}
