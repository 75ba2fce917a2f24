import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

fun main() = runBlocking {
    val a = flowOf(1, 2)
    val b = flowOf("x", "y", "z")
    val c = flowOf(true)
    println(combine(a, b) { p, q -> "$p$q" }.toList())
    println(combine(a, b, c) { p, q, r -> "$p$q$r" }.toList())
    println(combine(a, b, c, a) { p, q, r, s -> "$p$q$r$s" }.toList())
    println(combine(a, b, c, a, b) { p, q, r, s, t -> "$p$q$r$s$t" }.toList())
    println(combine(a, a, a, a, a, a) { it.sum() }.toList())
    println(combine(listOf(b, b)) { it }.toList().map { it.joinToString("") })
    println(combine(emptyList<Flow<Int>>()) { it.size }.toList())
    println(a.combineTransform(b) { p, q -> emit(p); emit(q) }.toList())
    println(combineTransform(a, b, c) { p, _, r -> if (r) emit(p) }.toList())
    println(combineTransform(listOf(a, a)) { emit(it.toList()) }.toList())
    println(a.combine(emptyFlow<Int>()) { p, q -> p + q }.toList())
    println(a.zip(b, ::Pair).toList())
    println(b.onCompletion { println("longer one: $it") }.zip(a) { p, q -> p + q }.toList())
    println(listOf(a, b, c).merge().toList())
}
