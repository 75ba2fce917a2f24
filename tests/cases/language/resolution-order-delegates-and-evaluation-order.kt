import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*
import kotlin.coroutines.*
import kotlin.properties.*
import kotlin.reflect.*
interface Repo<T> { suspend fun get(id: Int = 1): T; val name: String get() = "repo"; fun <R> with(f: Repo<T>.() -> R) = f() }
class Ints : Repo<Int> { override suspend fun get(id: Int) = id * 2 }
class Cached<T>(private val inner: Repo<T>) : Repo<T> by inner { override val name get() = "cached " + inner.name }
interface A { fun f() = "a" }
interface B { fun f() = "b" }
class AB : A, B { override fun f() = super<A>.f() + super<B>.f(); inner class I { fun g() = super<A>@AB.f() } }
open class Impl { fun size() = 3; open val tag = "i" }
interface Sized { fun size(): Int; val tag: String }
class Both : Impl(), Sized { override val tag = super.tag + "b" }
class Provider { operator fun provideDelegate(thisRef: Any?, p: KProperty<*>) = ReadOnlyProperty<Any?, String> { _, q -> p.name + q.name } }
val provided by Provider()
val String.shout by lazy { "!" }
class Conf(m: MutableMap<String, Any?>) { var port: Int by m; var old by Delegates.vetoable(0) { _, a, b -> b > a } }
sealed interface Tree<out T> { data object Leaf : Tree<Nothing>; data class Node<T>(val l: Tree<T>, val v: T, val r: Tree<T>) : Tree<T> }
fun <T : Comparable<T>> Tree<T>.add(x: T): Tree<T> = when (this) { Tree.Leaf -> Tree.Node(Tree.Leaf, x, Tree.Leaf); is Tree.Node -> if (x < v) copy(l = l.add(x)) else copy(r = r.add(x)) }
fun <T> Tree<T>.items(): Sequence<T> = sequence { if (this@items is Tree.Node) { yieldAll(l.items()); yield(v); yieldAll(r.items()) } }
class Vec(val x: Int) : Comparable<Vec> { operator fun unaryMinus() = Vec(-x); operator fun not() = x == 0; operator fun rangeTo(o: Vec) = (x..o.x).map(::Vec); override fun compareTo(other: Vec) = x - other.x; operator fun component1() = x; override fun toString() = "v$x"; companion object { operator fun invoke(s: String) = Vec(s.length) } }
class Init { val a = "a".also(::print); init { print("1") }; val b = "b".also(::print); constructor() { print("c") }; constructor(x: Int) : this() { print(x) }; companion object { init { print("S") } } }
open class Early { init { print(describe()) }; open fun describe() = "early" }
class Late(val v: String = "v") : Early() { override fun describe() = "late$v" }
fun <T> T.pipe(vararg fs: (T) -> T) = fs.fold(this) { a, f -> f(a) }
fun pick(x: Any) = "any"; fun pick(x: Number) = "number"; fun pick(x: Int) = "int"; fun pick(x: Long) = "long"; fun <T> pick(x: List<T>) = "list"; fun pick(vararg x: Int) = "vararg"; fun pick(x: String?) = "string?"
open class P; class Q : P(); fun P.who() = "p"; fun Q.who() = "q"
class Scope { val x = "member"; fun Int.twice() = "$x${this * 2}"; fun run2() = with(StringBuilder()) { append(3.twice()); append(length); toString() } }
val x = "top"
inline fun <reified T> kinds(vararg a: Any?) = a.count { it is T }.toString() + T::class.simpleName
inline fun <reified T : Enum<T>> names() = enumValues<T>().map { it.name }
enum class Dir { N, S; val opposite get() = when (this) { N -> S; S -> N } }
fun find(m: List<List<Int>>): Int { m.forEach { r -> r.forEach inner@{ if (it == 1) return@inner; if (it > 2) return it } }; return -1 }
fun fin(): Int { var i = 0; try { try { return ++i } finally { i += 10 } } finally { print(i) } }
data class Arr(val a: IntArray, val d: Double = 0.0, private val s: String? = null)
object Chain { var log = ""; fun a(): IntArray { log += "a"; return arr }; fun i(): Int { log += "i"; return 0 }; val arr = IntArray(1) }
fun <T> notNull(x: T, d: T & Any): T & Any = x ?: d
suspend fun main() {
    val c = Cached(Ints()); println("${c.get()} ${c.get(4)} ${c.name} ${c.with { name }} ${AB().f()}${AB().I().g()} ${(Both() as Sized).run { tag + size() }}")
    val m = mutableMapOf<String, Any?>("port" to 1); Conf(m).apply { port++; old = 5; old = 3; println("$m $old $provided ${"a".shout}") }
    println(listOf(2, 1, 3).fold(Tree.Leaf as Tree<Int>) { t, i -> t.add(i) }.also(::println).items().toList())
    val (n) = -Vec("abc"); println("$n ${!Vec(0)} ${Vec(1)..Vec(2)} ${Vec(1) < Vec(2)} ${Vec(2) in Vec(1).rangeTo(Vec(3))} ${maxOf(Vec(1), Vec(2))}")
    Init(7); Late(); println(1.pipe({ it + 1 }, { it * 5 }))
    println(listOf(pick(1), pick(1L), pick(1.0), pick(listOf(1)), pick(), pick(1, 2), pick(null), pick('c'), pick(3000000000), pick(1.toByte())))
    val p: P = Q(); println(p.who() + (if (p is Q) p.who() else "") + Scope().run2() + with(Scope()) { x } + x + run { val x = "local"; with(Scope()) { x } })
    println(kinds<Number>(1, "a", 2.0) + kinds<String?>(null, "a") + names<Dir>() + Dir.N.opposite + find(listOf(listOf(1, 2), listOf(3))) + fin())
    println(Arr(intArrayOf(1), Double.NaN).let { "$it ${it == it.copy()} ${it == Arr(intArrayOf(1), Double.NaN)}" } + Tree.Leaf.hashCode() + Tree.Node(Tree.Leaf, 1, Tree.Leaf).hashCode())
    Chain.a()[Chain.i()] += 2; Chain.a()[Chain.i()]++; println(Chain.log + Chain.arr[0] + notNull(null, 1))
    val fs = mutableListOf<() -> Int>(); for (i in 0..2) fs += { i }; var j = 0; while (j < 2) { fs += { j }; j++ }; println(fs.map { it() })
    var k = 1; k += k++ + ++k; val arr = intArrayOf(k, k++, k); println("$k ${arr.toList()} ${k.let { k = 0; it } + k}")
    var sb: StringBuilder? = null; sb?.append(fin()); sb = StringBuilder(); sb.append(1); val holder: Conf? = null; holder?.old = fin(); println(sb)
    val state = MutableStateFlow<Tree<Int>>(Tree.Leaf); state.update { it.add(1) }
    println(state.filterIsInstance<Tree.Node<Int>>().map { it.v }.combine(flowOf("a"), ::Pair).first())
    println(channelFlow { (1..2).forEach { launch { send(it) } } }.toList().sorted() + flow { emit(1); emit(2.5) }.map { it.toInt() }.toList())
    val ref: suspend (Int) -> Int = c::get; val noArg: suspend () -> Int = c::get; println(ref(3) + noArg())
    val prop = Conf::old; val conf = Conf(m); prop.set(conf, 9); println("${prop(conf)} ${conf::old.get()} ${listOf(conf).map(prop)} ${::x.name} ${String::length.invoke("ab")}")
    println(when { k > 100 -> Unit; else -> println("side") }); println(run { if (k > 100) 1 }); println(listOf(1).map { for (q in 1..2) { } })
    println("${1u + 2u} ${5.toChar().code} ${'a'.compareTo('c')} ${1.compareTo(2.5)} ${true > false} ${10 downTo 1 step 4} ${(1..0).isEmpty()} ${5 / 2 * 2.0} ${1e3.toLong() shr 2} ${0xFF.inv()} ${'a' + 1} ${"a" + null + 1 + 'c'}")
    for (i in Int.MAX_VALUE - 1..Int.MAX_VALUE) print(i % 10); for (i in Int.MIN_VALUE + 1 downTo Int.MIN_VALUE) print(i % 10); for ((a, b) in mapOf(1 to 2)) print(a + b); for (ch in "xy") print(ch); println()
}
