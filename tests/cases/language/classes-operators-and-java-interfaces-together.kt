import java.util.concurrent.*
import java.util.concurrent.atomic.*
import kotlinx.coroutines.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlin.concurrent.thread
import kotlin.contracts.*
import kotlin.time.Duration.Companion.milliseconds
import kotlin.math.max as bigger
import Mode.*
enum class Mode(val n: Int = 0) : () -> String { A(1) { override fun invoke() = "a$n" }, B; override fun invoke() = name; companion object { val all = entries.map { it() }; fun of(n: Int) = entries.first { it.n == n } } }
open class Animal(open val name: String) { init { println("animal") }; open fun talk(times: Int = 1, sep: String = ",") = List(times) { name }.joinToString(sep); companion object { const val K = 2; @JvmStatic fun make() = Animal("m") } }
class Dog(override val name: String, private val tricks: Int = K) : Animal(name) { constructor(n: Int) : this("d$n", n) { println("second") }; override fun talk(times: Int, sep: String) = super.talk(times + tricks, sep) }
interface Cb<in T> { fun ok(v: T); fun fail(e: Throwable) = println(e.message) }
fun interface Op { suspend operator fun invoke(x: Int): Int }
class Outer { val a = 1; inner class Mid { val b = a + 1; inner class In { fun sum() = a + b + this@Outer.a } }; fun lambda() = { object { fun get() = a }.get() } }
class Counter : Iterable<Int> { var n = 0; private set; override fun iterator() = object : Iterator<Int> { var i = 0; override fun hasNext() = i < 3; override fun next() = i++.also { n++ } } }
class Grid { val cells = HashMap<Pair<Int, Int>, Int>(); operator fun get(x: Int, y: Int) = cells[x to y] ?: 0; operator fun set(x: Int, y: Int, v: Int) { cells[x to y] = v }; operator fun contains(p: Pair<Int, Int>) = p in cells }
@RestrictsSuspension interface GenScope<T> { suspend fun give(v: T) }
suspend fun <T> GenScope<T>.giveAll(vararg vs: T) { for (v in vs) give(v) }
fun <T> gen(block: suspend GenScope<T>.() -> Unit): List<T> { val out = mutableListOf<T>(); var next: Continuation<Unit>? = null
    val scope = object : GenScope<T> { override suspend fun give(v: T) = suspendCoroutineUninterceptedOrReturn<Unit> { out += v; next = it; COROUTINE_SUSPENDED } }
    next = block.createCoroutine(scope, Continuation(EmptyCoroutineContext) { it.getOrThrow() })
    while (true) { val c = next ?: break; next = null; c.resume(Unit) }
    return out }
@OptIn(ExperimentalContracts::class) fun isText(x: Any?): Boolean { contract { returns(true) implies (x is String) }; return x is String }
object Registry { private val items = mutableListOf<String>(); val size get() = items.size; operator fun plusAssign(s: String) { items += s }; operator fun invoke() = items.toList() }
class Lazy2 { lateinit var s: String; val ready get() = ::s.isInitialized; var temp = 0; set(v) { field = v.coerceIn(0, 9) }; val label: String; init { label = if (temp > 0) "a" else "b" } }
@JvmInline value class Id(val v: Int) { operator fun inc() = Id(v + 1) }
fun String?.orDash() = this ?: "-"
val <T> List<T>.second: T get() = this[1]
var StringBuilder.last: Char get() = this[length - 1]; set(c) { setCharAt(length - 1, c) }
fun order(a: Int, b: Int, vararg rest: Int, c: Int = a + b) = "$a$b${rest.size}$c"
fun loud(n: Int) = n.also { print("<$it>") }
tailrec fun gcd(a: Int, b: Int): Int = if (b == 0) a else gcd(b, a % b)
fun main() {
    println(Mode.all.toString() + Mode.of(1) + A() + B.ordinal + enumValueOf<Mode>("B") + Mode.valueOf("A").compareTo(B))
    val d: Animal = Dog(1); println(d.talk(sep = "+") + Dog("x").talk() + Animal.make().name)
    println(Outer().Mid().In().sum() + Outer().lambda()())
    val c = Counter(); for ((i, v) in c.withIndex()) print(i + v); println(c.n)
    val g = Grid(); g[1, 2] += 5; g[1, 2]++; println("${g[1, 2]} ${1 to 2 in g} ${2 to 2 !in g}")
    println(gen { give(1); giveAll(2, 3) }.sum())
    val any: Any? = "abc"; if (isText(any)) println(any.length)
    Registry += "a"; println(Registry().toString() + Registry.size)
    val l = Lazy2(); print(l.ready); l.s = "s"; l.temp = 50; l.temp -= 2; println("${l.ready} ${l.temp} ${l.label}")
    var id = Id(1); id++; println("$id ${id == Id(2)} ${null.orDash()} ${listOf(1, 2).second} ${StringBuilder("ab").apply { last = 'c'; last++ }}")
    println(order(b = loud(1), a = loud(2)) + order(1, 2, 3, *intArrayOf(4, 5), c = 9) + gcd(12, 18) + bigger(1, 2))
    val pool = Executors.newSingleThreadExecutor { r -> Thread(r, "w").apply { isDaemon = true } }
    println(pool.submit(Callable { Thread.currentThread().name }).get() + pool.submit<Int> { 1 }.get() + pool.submit { 2 }.get())
    val task = { print("t") }; pool.execute(task); pool.submit(task).get(); Thread(task).apply { start() }.join(); thread(block = task).join(); println()
    val ref = AtomicReference<String?>(null); ref.updateAndGet { it ?: "v" }; println(ref.get()?.length)
    val local = ThreadLocal.withInitial { mutableListOf(1) }; local.get().add(2); println(local.get())
    println(CompletableFuture.supplyAsync({ 1 }, pool).thenApply { it + 1 }.thenCompose { CompletableFuture.completedFuture("$it") }.exceptionally { "x" }.get().length)
    val counts = ConcurrentHashMap<String, Int>(); counts.merge("a", 1, Int::plus); counts.compute("a") { _, v -> (v ?: 0) + 1 }; counts.forEach { (k, v) -> println(k + v) }; counts.forEach { k, v -> println(k + v) }
    val r: Runnable = { println("sam") }; r.run()
    outer@ for (i in 3 downTo 1) { for (j in 1..<4 step 2) { if (j == 3) continue@outer; if (i == 1) break@outer; print("$i$j ") } }; for (ch in 'a'..'c') print(ch); for (n in 1L..2) print(n); println()
    fun fact(n: Int, acc: Long = 1): Long = if (n <= 1) acc else fact(n - 1, acc * n)
    class Local(val k: Int) { fun f() = fact(k) }
    println(Local(5).f() + listOf(3).map(::Local).map(Local::f)[0])
    var b: Byte = 127; b++; var ch = 'a'; ch += 2; val sh: Short = -5; println("$b $ch ${ch - 'a'} ${sh * b} ${1 shl 33} ${1L shl 33} ${7 / 2.0f} ${-7 % 3} ${0.0 == -0.0} ${(0.0 as Any) == -0.0} ${Int.MIN_VALUE.toLong() - 1}")
    val nd: Double? = Double.NaN; println("${nd == Double.NaN} ${nd == nd} ${(nd as Any?) == nd}"); val z: Double? = -0.0; println(z == 0.0)
    runBlocking {
        val op = Op { delay(1.milliseconds); it + 1 }; println(op(1))
        println(suspendCoroutine { k -> object : Cb<Int> { override fun ok(v: Int) = k.resume(v) }.ok(3) } + 1)
        val anon = fun(x: Int): Int { if (x > 0) return x; return -x }; println(listOf(-1).map(anon) + listOf(2).map(fun(x) = x * 2))
        do { val k = 1 } while (k < 0)
        println(when (val v = op(4)) { in 0..3, 9 -> "low"; !in 6..7 if v > 4 -> "five"; else -> "x" })
        val s = ::loud; println(s.name + s(1) + Dog::name.name + Dog::name.get(Dog("q")) + (d::talk)(1, "") + Dog::class.simpleName + d::class.simpleName)
    }
}
