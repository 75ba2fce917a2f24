import kotlinx.coroutines.*
import kotlin.properties.*
open class Base(val x: Int) { open fun f() {}; fun g() {}; protected val p = 1; private val q = 2; open val o = 1; open var w = 1 }
interface I { fun a(); fun b() {} ; val v: Int }
interface J { fun b() {} }
class A1 : Base
class A2 : Base(1) { fun f() {} }
class A3 : Base(1) { override fun g() {} }
class A4 : I
class A5 : I, J { override fun a() {}; override val v = 1 }
class A6 : Base(1) { fun h(b: Base) = b.p }
class A7 : Base(1) { fun h() = q }
class A8 { val a: Int }
class A9 { val a: Int; init { a = 1 }; val b = a + 1 }
class B1 { val b = a + 1; val a = 1 }
class B2 { val a: Int; init { a = 1; a = 2 } }
class B3(x: Int) { fun f() = x }
class B4 { var a = 1; private set }
fun b5(b: B4) { b.a = 2 }
class B6 { companion object { private val s = 1 }; fun f() = s }
class B7 { val a = 1; class N { fun f() = a } }
class B8 { val a = 1; inner class N { fun f() = a } }
fun b9() = B8.N()
data class C1(val a: Int) : Base(1)
class C2 : C1(1)
object C3 { constructor() }
abstract class C4 { abstract fun f() {} }
class C5 { abstract fun f() }
interface C6 { val a = 1 }
interface C7 { private fun f() }
enum class C8(val a: Int) { X, Y(1) }
enum class C9 { X { override fun f() = 1 }, Y; abstract fun f(): Int }
class D1<out T>(var v: T)
class D2<in T>(val v: T)
class D3<out T>(private var v: T) { fun get() = v }
class D4 { lateinit var i: Int }
class D5 { const val a = 1 }
const val d6 = listOf(1).size
const val d7 = "a" + 1
private class D8
fun d9(): D8 = D8()
val e1 = D8()
private val e2 = D8()
class E3 : D8()
internal class E4
fun e5(e: E4) {}
class E6 { operator fun plus() = 1 }
class E7 { infix fun f(a: Int, b: Int) = 1 }
class E8 { fun plus(o: E8) = 1 }
fun e9() = E8() + E8()
class F1 { operator fun compareTo(o: F1) = "a" }
class F2 { override fun equals(other: F2) = true }
class F3 { override fun toString() = 1 }
class F4 { init { return } }
class F5 { init { delay(1) } }
class F6 { val a = runBlocking { 1 }; val b get() = delay(1) }
class F7 { suspend val a = 1 }
class F8 { suspend constructor() }
class F9(val a: Int) { constructor() }
class G1 { constructor(a: Int) : this(a) }
class G2 : Base(y) { val y = 1 }
class G3 : Base(1) { override val w = 1 }
class G4 : Base(1) { override var o = 1 }
class G5 { var a: Int by lazy { 1 } }
class G6 { val a: String by lazy { 1 } }
class G7 { var a: String? by Delegates.observable(null) { _, _, _ -> }; var b by Delegates.notNull<Int>(); var c: Int by Delegates.notNull() }
class G8(m: Map<String, Any?>) { val a: Int by m; val b: String by m }
val String.g9 = 1
val String.h1: Int get() = field
fun h2() { private val a = 1 }
fun h3() { private fun a() = 1 }
fun h4() { object O }
override fun h5() {}
open fun h6() {}
protected fun h7() {}
abstract fun h8()
data object H9 { override fun equals(other: Any?) = true }
value class I1(val a: Int)
@JvmInline value class I2(val a: Int, val b: Int)
@JvmInline value class I3(var a: Int)
inline fun i4(f: () -> Unit) { Thread { f() } }
inline fun i5(f: () -> Unit) { val g = f }
inline fun i6(crossinline f: () -> Unit) { Thread { f() } }
fun i7() { i6 { return } }
inline fun i8(f: suspend () -> Unit) {}
private fun i9() {}
inline fun j1() { i9() }
class J2 { private val a = 1; inline fun f() = a }
fun <reified T> j3() {}
class J4<reified T>
fun <out T> j5() {}
sealed class J6; fun j7() = J6()
abstract class J8; fun j9() = J8()
fun k1() = I()
fun interface K2 { fun a(); fun b() }
class K3<T> : Exception()
class K4 { fun f(l: List<Int>) {}; fun f(l: List<String>) {} }
class K5 { val a = 1; fun getA() = 1 }
class K6 { companion object; companion object B }
open class K7 { open val a: Int = 1; private open fun f() {} }
class K8 { var a: Int = 1; get() = "a" }
class K9 { val a: Int = 1; get() = 2 }
class L1 { var a: Int; get() = 1 }
typealias L2<T> = List<T>; fun l3(a: L2) {}
fun l4(a: List) {}
fun l5(a: Map<Int>) {}
fun <T : Number> l6(t: T) {}; fun l7() = l6("a")
@DslMarker annotation class M; @M class M1 { fun a() {} }; @M class M2
fun m3(f: M1.() -> Unit) {}; fun M1.m4(f: M2.() -> Unit) {}
fun m5() = m3 { m4 { a() } }
@Deprecated("x", level = DeprecationLevel.ERROR) fun m6() {}
fun m7() = m6()
@Unknown fun m8() {}
@Volatile val m9 = 1
class N1 { @JvmStatic fun f() {} }
tailrec fun n2(n: Int): Int = if (n == 0) 0 else n2(n - 1)
class N3 : CoroutineScope
class N4 : CoroutineScope by MainScope() { fun f() = launch { } }
fun n5() { val o = object { val a = 1 }; println(o.a) }
val n6 = object { val a = 1 }; fun n7() = n6.a
class N8 { fun f() = super.toString(); fun g() = this@N9 }
final abstract class O1
inner class O2
class O3 { fun f() { class L { companion object } } }
open data class O4(val a: Int)
class O5 : I, I { override fun a() {}; override val v = 1 }
private private class O6
class O7 { internal override fun toString() = "" }
var o8: Int
suspend fun o9(a: Int = run { delay(1); 1 }) {}
fun main() {}
