import kotlinx.coroutines.*
import kotlin.coroutines.*
class Node(val v: Int, var next: Node? = null, val link: Node? = null)
sealed class R<out T> { data class Ok<T>(val v: T) : R<T>(); data class Err(val e: Throwable) : R<Nothing>(); object Wait : R<Nothing>() }
enum class Color { RED, GREEN }
fun a1() { var s: String? = "abc"; println(s.length) }
fun a2() { val s: String? = "abc"; println(s.length) }
fun a3() { val x: Any = "abc"; println(x.length) }
fun a4(h: Node?) { if (h != null) { var c = h; c = c.next; println(c) } }
fun a5(h: Node?) { var c = h; while (c != null) { println(c.v); c = c.next } }
fun a6() = TODO()
fun a7() = runBlocking { throw IllegalStateException() }
fun a8() = throw IllegalStateException()
val a9 = error("x")
fun b1(l: Long) = l == 0
fun b2(l: Long) = when (l) { 0 -> 1; else -> 2 }
fun b3(l: List<Int>) = l == emptyList()
fun b4(l: List<Int>) = l == listOf(1)
fun b5(l: Long) = l > 0 && l in 1..5
fun b6(d: Double) = d == 0
fun b7(d: Double) = d > 0
fun b8(): Double = 1
fun b9(): Long = 1 + 2 * 3
fun c1(): Byte = 200
fun c2(p: Pair<String?, Int>) { if (p.first != null) println(p.first.length) }
fun c3(e: Exception) { if (e.message != null) println(e.message.length) }
fun c4(n: Node) { if (n.link != null) println(n.link.v) }
fun c5(n: Node?) { if (n?.link?.v == 1) println(n.link.v) }
fun c6(n: Node?) { val ok = n != null; if (ok) println(n.v) }
fun c7(s: String?) { if (!s.isNullOrEmpty()) println(s.length) }
fun c8(s: String?) { require(s != null); println(s.length) }
fun c9(s: String?) { s ?: return; println(s.length) }
fun d1() { var s: String? = null; s = "a"; run { println(s.length) } }
fun d2() { var s: String? = null; s = "a"; Thread { println(s.length) } }
fun d3() { var s: String? = null; s = "a"; Thread { println(s.length) }; s = null }
fun d4() { var s: String? = null; Thread { s = null }; s = "a"; println(s.length) }
fun d5() = runBlocking { var j: Job? = null; j = launch { j?.cancel() }; j.join() }
fun d6() = runBlocking { var j: Job? = null; launch { j = launch { } }.join(); if (j != null) j.join() }
fun d7() { val x: Int; run { x = 1 }; println(x) }
fun d8() { val x: Int; listOf(1).forEach { x = 1 } }
fun d9() { val x: Int; try { x = 1 } catch (e: Exception) { x = 2 }; println(x) }
suspend fun e1() { val x: Int; withContext(Dispatchers.IO) { x = 1 }; println(x) }
suspend fun e2() { val x: Int; coroutineScope { x = 1 }; println(x) }
fun e3() { val x: Int; runBlocking { x = 1 }; println(x) }
fun e4(c: Color) { when (c) { Color.RED -> println() } }
fun e5(c: Color?) = when (c) { Color.RED -> 1; Color.GREEN -> 2 }
fun e6(c: Color): Int { if (c == Color.RED) return 1; return when (c) { Color.GREEN -> 2 } }
fun e7(r: R<Int>) = when (r) { is R.Ok -> r.v + 1; is R.Err -> 0; R.Wait -> 1 }
fun e8(r: R<Int>) = when (r) { is R.Ok if r.v > 0 -> 1; is R.Err -> 0; R.Wait -> 1 }
fun e9(b: Boolean) { when (b) { true -> println() } }
fun f1(a: Any) = a is List<String>
fun f2(a: Collection<String>) = a is List<String>
fun f3(a: Any) = a is List
fun f4(a: String) = a is Int
fun f5(a: String) = a as Int
fun f6(a: Node, b: Color) = a == b
fun f7(a: Node, b: Thread) = a == b
fun f8(a: Int, b: Char) = a == b
fun f9(a: Any?) = when (a) { is Int, is Long -> a.toDouble(); else -> 0.0 }
fun g1() { val l = mutableListOf(); println(l) }
fun g2() { val l = emptyList(); println(l) }
fun g3() { println(emptyList()) }
fun g4() { val f = { x -> x }; println(f) }
fun g5() { val f: (Int) -> Int = { it + 1 }; f(1, 2) }
fun g6() { val f: (Int, Int) -> Int = { 1 } }
fun g7() { val r: Runnable = { println() } }
fun g8(f: (() -> Unit)?) { f() }
fun g9(f: (() -> Unit)?) { if (f != null) f(); f?.invoke() }
fun h1() { var l = listOf(1); l += 2; val m = mutableListOf(1); m += 2; var n = mutableListOf(1); n += 2 }
fun h2() { val l = listOf(1); l += 2 }
fun h3() { val m = mapOf(1 to 2); m[1] = 3 }
fun h4() { val m = mutableMapOf(1 to 2); m[1] += 3 }
fun h5() { val m = mutableMapOf(1 to 2); m[1] = m[1]!! + 1; m[2] = (m[2] ?: 0) + 1 }
fun h6(l: MutableList<out Number>) { l.add(1) }
fun h7(l: MutableList<in Int>) { l.add(1); val x: Int = l[0] }
fun h8(l: MutableList<*>) { l.add(null) }
fun h9(a: Array<String>) { val b: Array<Any> = a }
fun i1(): Int { while (true) { } }
fun i2(): Int { for (i in 1..2) return i }
fun i3(c: Boolean): Int { if (c) return 1 else throw Exception() }
fun i4(): Int { try { return 1 } finally { println() } }
fun i5(): Int { listOf(1).forEach { return it } }
fun i6(): Int { run { return 1 } }
fun i7(): Int { return }
fun i8() { return 1 }
fun i9(c: Boolean) { val x = if (c) 1 }
fun j1(c: Boolean) = if (c) println()
fun j2(c: Boolean) = runBlocking { if (c) println() }
fun j3(n: Int) = if (n == 0) 1 else n * j3(n - 1)
fun j4(n: Int): Int = when { n > 0 -> return 1; else -> 2 }
fun j5(n: Int) = n.takeIf { it > 0 } ?: return 1
suspend fun j6() { val f = { delay(1) } }
suspend fun j7() { val f = suspend { delay(1) }; f() }
suspend fun j8() { fun local() { delay(1) } }
suspend fun j9() { val x by lazy { delay(1) } }
suspend fun k1() { listOf(1L).forEach(::delay) }
suspend fun k2() { println(coroutineContext[Job]); println(isActive) }
fun k3() { println(coroutineContext) }
suspend fun k4() { object : Runnable { override fun run() { delay(1) } } }
suspend fun k5() { listOf(1).sortedBy { delay(1); it } }
suspend fun k6() { listOf(1).joinToString { delay(1); "" } }
suspend fun k7() { val x = suspendCoroutine { it.resume(1) }; println(x + 1) }
suspend fun k8() { suspendCoroutine { } }
suspend fun k9() { suspendCancellableCoroutine { c -> c.invokeOnCancellation { } } }
fun l1() = runBlocking { launch { suspendCoroutine { } } }
fun l2() = runBlocking { val d: Deferred<Long> = async { 1 }; val e: List<Deferred<Any>> = listOf(async { 1 }, async { "" }) }
fun l3() = runBlocking { withTimeout(1.5) { } }
fun l4() = runBlocking { launch(Dispatchers.IO + CoroutineName("a") + Job()) { this@runBlocking.cancel() } }
fun l5() = runBlocking<Unit> { launch { return@launch 1 } }
fun l6() = runBlocking { val x = async { if (isActive) return@async 1; 2L }; println(x) }
fun l7() = runBlocking { val x = async { if (isActive) return@async; 2 }; println(x) }
fun l8() { val s = sequence { yield(1); yield("a") }; val t: Sequence<Int> = s }
fun l9() { val s = sequence { } }
fun m1() { val l = buildList { add(1); println(this[0] + 1); add(size) } }
fun m2() { val m = buildMap { put("a", 1); this["b"] = 2 }; val n: Map<String, Int> = m }
fun m3(i: Int) { i = 2 }
fun m4() { for (i in 1..2) { i = 3 } }
fun m5() { for (i in 5) { } }
fun m6(l: List<Int>?) { for (i in l) { } }
fun m7() { val (a, b) = 5 }
fun m8() { val (a, b, c) = 1 to 2 }
fun m9() { listOf(1).forEach { break } }
fun n1() { for (i in 1..2) { listOf(1).forEach { continue } } }
fun n2(x: Int?) = x + 1
fun n3(x: Int?) = 1 + x
fun n4(x: String?) = x + 1
fun n5(x: Boolean?) { if (x) println() }
fun n6(x: Int?) = x > 1
fun n7() { println(1 + "a") }
fun n8() { val c: Char = 65; val s: String = 'a' }
fun n9() { throw "a" }
fun <T> o1(x: T) = x.hashCode() + x.toString().length
fun <T> o2(x: Any) = x is T
fun <T> o3() = T::class
fun <T> o5(x: T): T = null
fun <T : Any> o6(x: T?): T = x!!
fun <T> o7(x: T): Any = x
fun <T> o8(x: T): Any = x ?: 1
fun o9() = o6<String?>(null)
fun p1(a: Int, b: Int = 1) { p1(b = 1, 2) }
fun p2(a: Int, b: Int = 1) { p2(a = 1, 2); p2(1, a = 2) }
fun p3(vararg a: Int) { p3(a) }
fun p4(vararg a: Int) { p4(*a, 1); p4(a = a) }
fun p5() { Thread.sleep(millis = 1) }
fun p6() { val x = 1; x() }
fun p7() { val t = Thread(); t.name = "a"; t.isDaemon = true; t.id = 1 }
fun p8(x: Int) { val y = when (x) { 1 -> "a" } }
fun p9() { lateinit var s: String; println(s); var t: String; println(t) }
fun q1() { val x = null; val y: String? = x; var z = null; z = "a" }
fun q2(a: Any) { if (a !is String || a.length > 0) return; println(a.length) }
fun q3(a: Any) { (a as? String)?.let { println(a.length) } }
fun q4(a: Any?) { if (a == "x") println(a.length) }
fun q5(l: List<String?>) { l.filter { it != null }.forEach { println(it.length) } }
fun q6(n: Int) { delay(n.toLong()) }
fun q7() { val f: suspend () -> Unit = ::println; val g: () -> Unit = {}; val h: suspend () -> Unit = g }
fun q8() { val x: Unit = 1 }
fun q9() { var i = 0; val j = i++ + ++i; j++ }
fun main() {}
