sealed interface Outcome<out T> {
    data class Ok<T>(val value: T) : Outcome<T>
    data class Failed(val reason: String) : Outcome<Nothing>
    data object Pending : Outcome<Nothing>
}

inline fun <T, R> Outcome<T>.map(transform: (T) -> R): Outcome<R> = when (this) {
    is Outcome.Ok -> Outcome.Ok(transform(value))
    is Outcome.Failed -> this
    Outcome.Pending -> Outcome.Pending
}

infix fun <A, B, C> ((A) -> B).then(next: (B) -> C): (A) -> C = { next(this(it)) }
fun <T> largest(items: Iterable<T>): T? where T : Comparable<T>, T : Any = items.fold(null as T?) { best, it -> if (best == null || it > best) it else best }
fun <K, V> memoize(compute: (K) -> V): (K) -> V { val cache = HashMap<K, V>(); return { cache.getOrPut(it) { compute(it) } } }
fun copy(from: Array<out Any>, to: MutableList<in Any>) { for (item in from) to += item }

class Tree<T : Comparable<T>>(val value: T, var left: Tree<T>? = null, var right: Tree<T>? = null) {
    fun insert(item: T): Tree<T> = apply {
        if (item < value) left = left?.insert(item) ?: Tree(item) else right = right?.insert(item) ?: Tree(item)
    }
    fun toList(): List<T> = left?.toList().orEmpty() + value + (right?.toList() ?: emptyList())
}

typealias Table<V> = MutableMap<String, MutableList<V>>

fun main() {
    println(listOf(Outcome.Ok(2), Outcome.Failed("no"), Outcome.Pending).map { outcome -> outcome.map { it * 1.5 } })
    println((String::length then { it * 2 } then Int::toString)("four") + "!")
    println(largest(listOf("b", "c", "a")))
    val square = memoize { n: Int -> println("computing $n"); n.toLong() * n }
    println(square(3) + square(3))
    val sink = mutableListOf<Any?>(null)
    copy(arrayOf(1, 2), sink)
    println(sink)
    println(listOf(2, 9, 1).fold(Tree(5), Tree<Int>::insert).toList())
    val table: Table<Int> = mutableMapOf()
    table.getOrPut("a") { mutableListOf() } += 1
    table["a"]?.add(2)
    println(table)
    println(listOf(1, 2.5, 3L).sumOf { it.toDouble() })
    val pairs = listOf("a" to 1, "b" to null).associate { (key, value) -> key to (value ?: -1) }
    println(pairs.entries.joinToString { (key, value) -> "$key=$value" })
}
