import kotlinx.coroutines.*
import kotlin.coroutines.*
import kotlin.reflect.*
import kotlin.properties.*
interface Shape { val area: Double }
data class Sq(val s: Double) : Shape, Comparable<Sq> { override val area get() = s * s; override fun compareTo(other: Sq) = s.compareTo(other.s) }
data class Ci(val r: Double) : Shape { override val area = 3 * r * r }
data class P(val name: String, val age: Int, val tags: List<String> = emptyList())
sealed class Either<out L, out R> { data class Left<L>(val l: L) : Either<L, Nothing>(); data class Right<R>(val r: R) : Either<Nothing, R>() }
fun <L, R, T> Either<L, R>.flatMap(f: (R) -> Either<L, T>): Either<L, T> = when (this) { is Either.Left -> this; is Either.Right -> f(r) }
fun parse(s: String): Either<String, Int> = s.toIntOrNull()?.let { Either.Right(it) } ?: Either.Left("bad $s")
class Box<T>(var v: T) { fun <R> map(f: (T) -> R) = Box(f(v)); inner class In<U>(val u: U) { fun both() = v to u } }
abstract class Self<S : Self<S>> { abstract fun me(): S; fun twice() = me().me() }
class Me : Self<Me>() { override fun me() = this; fun hi() = "hi" }
typealias Handler<T> = suspend (T) -> Unit
typealias Table = MutableMap<String, MutableList<Int>>
fun <A, B, C> compose(f: (B) -> C, g: (A) -> B): (A) -> C = { f(g(it)) }
fun odd(x: Int) = x % 2 == 1
fun odd(x: String) = x.length % 2 == 1
suspend fun <T> retry(n: Int = 2, block: suspend (Int) -> T): T { repeat(n - 1) { try { return block(it) } catch (e: IllegalStateException) { } }; return block(n) }
suspend fun <A, B> Iterable<A>.pmap(f: suspend (A) -> B) = coroutineScope { map { async { f(it) } }.awaitAll() }
inline fun <reified T> Any?.castOr(d: () -> T) = this as? T ?: d()
operator fun Int.invoke(x: Int) = this * x
class Tag(val n: String) : AbstractCoroutineContextElement(Tag) { companion object Key : CoroutineContext.Key<Tag> }
class Logged<T>(var v: T) : ReadWriteProperty<Any?, T> { override fun getValue(thisRef: Any?, property: KProperty<*>) = v; override fun setValue(thisRef: Any?, property: KProperty<*>, value: T) { println("${property.name}=$value"); v = value } }
fun <T> copy(from: Array<out T>, to: Array<in T>) { for (i in from.indices) to[i] = from[i] }
fun <T : Comparable<T>> biggest(vararg xs: T) = xs.reduce { a, b -> if (a > b) a else b }
fun main() = runBlocking<Unit> {
    val ps = listOf(P("a", 3, listOf("x")), P("b", 1), P("c", 3))
    println(ps.sortedWith(compareBy({ it.age }, { it.name })))
    println(ps.sortedWith(compareByDescending<P> { it.age }.thenBy { it.name }).map(P::name))
    println(ps.sortedWith(compareBy(P::age).thenByDescending(P::name)).map { it.name })
    println(ps.sortedWith(Comparator { a, b -> a.age - b.age }).first().name)
    println(ps.sortedWith { a, b -> b.age - a.age }.last().name)
    println(ps.groupBy(P::age).mapValues { (_, v) -> v.map(P::name) })
    println(ps.groupingBy { it.age }.fold(0) { acc, p -> acc + p.name.length })
    println(ps.associate { it.name to it.age }.entries.sortedBy { it.value }.joinToString { (k, v) -> "$k$v" })
    println(ps.flatMap { it.tags } + ps.flatMap { it.tags.asSequence() } + ps.flatMap(P::tags))
    println(ps.sumOf { it.age } + ps.sumOf { it.age.toLong() } + ps.sumOf { it.age * 0.5 } + ps.sumOf(P::age))
    println(ps.maxOf { it.age }.toString() + ps.minOfOrNull { it.name } + ps.maxOf { it.age * 1.5 })
    println(ps.fold(mutableListOf<String>()) { acc, p -> acc.apply { add(p.name) } })
    println(ps.fold(0L) { acc, p -> acc + p.age } + ps.mapTo(mutableSetOf()) { it.age }.size)
    println(ps.associateByTo(LinkedHashMap()) { it.name }.keys)
    println(ps.filterTo(ArrayList()) { it.age > 1 }.size + ps.toCollection(mutableListOf()).size)
    println(ps.zip(ps.drop(1), ::Pair).size + ps.zipWithNext { a, b -> a.age + b.age }.sum())
    println(listOf(Sq(1.0), Ci(1.0)).map { it.area } + listOf(1, 2.5, 3L).map { it.toInt() })
    println(parse("1").flatMap { a -> parse("x").flatMap { Either.Right(a + it) } })
    println(Box(1).map { "$it" }.In(2.0).both().first.length.toString() + Me().twice().hi())
    println(listOf(1, 2, 3).filter(::odd).toString() + listOf("a", "bb").filter(compose(::odd, String::length)))
    println(retry { if (it == 0) error("no") else it * 2 } + listOf(1, 2).pmap { it * it }.sum())
    println("a".castOr { 1 } + 3(4))
    val table: Table = mutableMapOf(); table.getOrPut("a") { mutableListOf() } += 1; table.getOrPut("a", ::mutableListOf).add(2); table.computeIfAbsent("b") { ArrayList() }.add(3); println(table)
    val handlers = mutableListOf<Handler<Int>>({ println(it) }); handlers += { delay(1); println(it + 1) }; handlers.forEach { it(1) }
    val ops = mapOf<String, (Int, Int) -> Int>("+" to Int::plus, "-" to { a, b -> a - b }, "m" to ::maxOf); println(ops.map { it.value(5, 3) })
    val lazyOps = listOf({ 1 }, { 2L }, { "x" }); println(lazyOps.map { it() })
    withContext(Tag("t")) { println(coroutineContext[Tag]?.n + coroutineContext.fold(0) { n, _ -> n + 1 }) }
    var logged by Logged(1); logged++; logged += 2
    val any = Array<Any>(2) { 0 }; copy(arrayOf(1, 2), any); println(any.toList().toString() + biggest(1, 5, 2) + biggest("a", "b"))
    val m = mapOf(1 to 2L, 2 to 3); val total: Long = m.values.sum(); println(total)
    val maybe = if (isActive) listOf(1) else null; println((maybe ?: emptyList()).size + maybe.orEmpty().size + (maybe?.toMutableList() ?: emptyList()).size)
    val r = runCatching { "1".toInt() }.map { it + 1 }.recover { 0 }.getOrElse { return@runBlocking }; println(r + 1)
    val w = when { r > 5 -> emptyList(); r > 1 -> mutableListOf("a"); else -> listOf("b") }; println(w[0].length)
    val t = try { 1 } catch (e: Exception) { null }; println(t?.plus(1))
    println(generateSequence(1) { it * 2 }.takeWhile { it < 9 }.toList() + generateSequence(0 to 1) { (a, b) -> b to a + b }.map { it.first }.take(4))
    println(buildMap { for (p in ps) put(p.name, buildList { addAll(p.tags); add("z") }) })
    println(sequence { yieldAll(1..2); yield(null) }.toList())
    println(suspendCancellableCoroutine { c -> c.resume("x") { _, _, _ -> } }.length)
    val d = CompletableDeferred<Result<Int>>(); d.complete(Result.failure(Exception("e"))); println(d.await().fold({ it }, { it.message }))
    val fs: List<suspend CoroutineScope.() -> Number> = listOf({ 1 }, { async { 2.0 }.await() }); for (f in fs) println(f())
    val ext: Int.(Int) -> Int = { this + it }; println(1.ext(2) + ext(3, 4) + with(5) { ext(6) } + listOf(1, 2).reduce(ext))
    println(listOf(1, null).filterNotNull().map(Int::toString).map(String::toLong).map(::listOf))
    println(maxOf(1, 2L).toString() + listOf(1, 2L).sum() + (if (r > 0) 1 else 2L) + (t ?: 0L))
    println(listOf("a", 1).filterIsInstance<String>().single().length + arrayOf(1, 2).sum() + intArrayOf(1).map { it }.size)
    val (x, y) = listOf(async { 1 }, async { 2 }).awaitAll(); println(x + y + awaitAll(async { 1 }, async { 2 }).sum())
    println(ps.asSequence().map { it.age }.runningFold(0, Int::plus).toList().let(::ArrayList).also(MutableList<Int>::reverse))
    println(ps.partition { it.age > 1 }.let { (a, b) -> a.size - b.size }.takeIf { it > 0 }?.let { "pos" } ?: run { "neg" })
    val cmp: Comparator<P> = compareBy { it.age }; println(ps.maxWith(cmp.reversed()).name + ps.sortedWith(nullsFirst(cmp)).size + listOf(2, null).sortedWith(nullsLast()))
    println(listOf(listOf(1), emptyList()).flatten() + setOf(2) + arrayOf(3) + 4)
}
