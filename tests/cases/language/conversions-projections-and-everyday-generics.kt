import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*
import java.util.concurrent.CompletableFuture
import java.util.concurrent.Future
import kotlin.reflect.*
class User(val name: String, var age: Int) { fun hi(p: String = "hi") = "$p $name"; companion object { fun make(n: String) = User(n, 0) } }
fun takeLong(x: ULong) = x + 1u
fun <T, V> sortBy(l: List<T>, p: KProperty1<T, V>) = l.map { p.name + p.get(it) }
fun apply1(f: (Int) -> Int) = f(1)
fun apply1(f: (Int, Int) -> Int) = f(1, 2)
fun sum(a: Int, b: Int) = a + b
fun vs(vararg s: String) = s.size
fun runIt(r: Runnable?) = r?.run()
fun over(f: () -> Int) = "int"
@JvmName("o2") fun over(f: (String) -> String) = "str"
fun <T> id(x: T) = x
fun <T : Any> T?.must(): T = this!!
class Bus { val m = mutableMapOf<KClass<*>, MutableList<(Any) -> Unit>>()
    @Suppress("UNCHECKED_CAST") inline fun <reified T : Any> on(noinline f: (T) -> Unit) { m.getOrPut(T::class) { mutableListOf() }.add(f as (Any) -> Unit) }
    fun post(e: Any) = m[e::class]?.forEach { it(e) } }
interface Visitor<R> { fun num(n: Int): R; fun add(a: Ex, b: Ex): R }
sealed class Ex { abstract fun <R> accept(v: Visitor<R>): R
    class N(val n: Int) : Ex() { override fun <R> accept(v: Visitor<R>) = v.num(n) }
    class A(val a: Ex, val b: Ex) : Ex() { override fun <Q> accept(v: Visitor<Q>): Q = v.add(a, b) } }
abstract class UseCase<in P, out R> where R : Any { suspend operator fun invoke(p: P): Result<R> = runCatching { withContext(Dispatchers.Default) { exec(p) } }; protected abstract suspend fun exec(p: P): R }
class Len : UseCase<String, Int>() { override suspend fun exec(p: String) = p.length }
class Lru<K, V>(val cap: Int) : LinkedHashMap<K, V>(16, .75f, true) { override fun removeEldestEntry(eldest: MutableMap.MutableEntry<K, V>?) = size > cap }
class Stack<T> : Iterable<T> { private class Node<T>(val v: T, val next: Node<T>?); private var top: Node<T>? = null
    fun push(v: T) = apply { top = Node(v, top) }
    override fun iterator() = iterator { var n = top; while (n != null) { yield(n.v); n = n.next } } }
class Single private constructor(val a: Int) { companion object { @Volatile private var inst: Single? = null; fun get() = inst ?: synchronized(this) { inst ?: Single(1).also { inst = it } } } }
fun <T> Flow<T>.chunk(n: Int): Flow<List<T>> = flow { val b = ArrayList<T>(n); collect { b += it; if (b.size == n) { emit(b.toList()); b.clear() } }; if (b.isNotEmpty()) emit(b) }
fun <T> debounce(s: CoroutineScope, f: (T) -> Unit): (T) -> Unit { var j: Job? = null; return { p: T -> j?.cancel(); j = s.launch { f(p) } } }
fun describe(x: Any?) = when (x) { null -> "null"; is String -> x.length; is IntArray -> x.size; is Array<*> -> x.size; is Map<*, *> -> x.keys.first(); is Function0<*> -> x(); is Comparable<*> -> "cmp"; !is List<*> -> "other"; else -> x.first() }
fun main(args: Array<String>): Unit = runBlocking {
    println("${takeLong(5u)} ${args.size} ${sortBy(listOf(User("a", 1)), User::age)} ${apply1(::sum)} ${apply1 { it }} ${apply1 { a, b -> a * b }} ${over { -> 1 }} ${over { s -> s }}")
    val v: (String, String) -> Int = ::vs; val h: (User) -> String = User::hi; val mk = User::make; println("${v("a", "b")} ${h(mk("m"))} ${listOf("z").map(User.Companion::make)[0].name}")
    val none: (() -> Unit)? = null; println(runIt(none)); val some: (() -> Unit)? = { print("r") }; println(runIt(some))
    val f = id<(Int) -> Int> { it + 1 }; val g: (Int) -> Int = id { it * 2 }; val o: ((Int) -> Int)? = null; println(f(1) + g(2) + (o ?: { it + 7 })(1) + (if (isActive) f else { x -> x })(1) + mapOf(1 to 2)[1].must())
    Bus().apply { on<String> { println(it.length) }; on { i: Int -> println(i) }; post("abc"); post(4) }
    println(Ex.A(Ex.N(1), Ex.N(2)).accept(object : Visitor<String> { override fun num(n: Int) = "$n"; override fun add(a: Ex, b: Ex): String = a.accept(this) + "+" + b.accept(this) }))
    println(Len()("abc").map { it + 1 }.getOrDefault(0).toString() + Lru<Int, Int>(1).apply { put(1, 1); put(2, 2) } + Stack<Int>().push(1).push(2).toList() + Single.get().a)
    println((1..5).asFlow().chunk(2).toList()); coroutineScope { debounce<Int>(this, ::println).let { it(1); it(2) } }
    println(listOf(null, "ab", intArrayOf(1), arrayOf(1, 2), mapOf("k" to 1), { 9 }, 1, setOf(1), listOf(8)).map(::describe))
    val lists: List<MutableList<out Number>> = listOf(mutableListOf(1), mutableListOf(2.0)); println(lists.flatMap { it }.sumOf { it.toDouble() } + lists.map { l -> l.map { it.toInt() }.first() }.sum())
    val star: Map<*, *> = mapOf(1 to "a"); for ((k, w) in star) println("$k$w"); println(star.mapValues { it.value.toString() }.filterKeys { it is Int }); val cl: Class<out Any> = "a".javaClass; println(cl.simpleName)
    val fut: Future<*> = CompletableFuture.completedFuture(1); println(fut.get()); val ds: List<Deferred<*>> = listOf(async { 1 }, async { "a" }); println(ds.awaitAll()); println(awaitAll(*ds.toTypedArray()))
    val grid = Array(2) { r -> IntArray(2) { it + r } }; grid[1][0] += 5; val memo = Array<Long?>(2) { null }; memo[0] = 1; println(grid.map { it.toList() }.toString() + memo.toList() + LongArray(2) { 1 }.sum() + List(2) { MutableList(it) { 0L } })
    val pq = java.util.PriorityQueue<Pair<Int, String>>(compareBy { it.first }); pq += 2 to "b"; pq.add(1 to "a"); val (_, s) = pq.poll(); println(s + java.util.TreeMap<Int, Int>(reverseOrder()).apply { put(1, 1); put(2, 2) } + sortedSetOf(compareBy<String> { it.length }, "bb", "a"))
}
