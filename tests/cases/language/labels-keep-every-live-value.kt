import kotlinx.coroutines.*

suspend fun <T> later(value: T): T { yield(); return value }

class Cart(var total: Long = 0) {
    suspend fun add(vararg prices: Int, discount: Double = 0.5, note: suspend () -> String = { later("default") }): String {
        for (price in prices) total += later(price) * later(2L)
        return "$total ${later(discount)} ${note()}"
    }
    @Synchronized fun plain() = total
}

data class Pairing(val left: String, val right: Int)

suspend fun nested(depth: Int): Int = if (depth == 0) 0 else 1 + nested(depth - 1).also { if (depth % 1000 == 0) yield() }

suspend inline fun <reified T> pick(values: List<Any>, crossinline keep: suspend (T) -> Boolean) = coroutineScope {
    values.filterIsInstance<T>().map { async { it.takeIf { value -> keep(value) } } }.awaitAll()
}

fun main() = runBlocking {
    var a = 1
    println(a + later(a++) + later(a) * a.also { a = later(10) } + a)
    println(Pairing(later("l") + later('c') + 1.5, later(2)))
    println(arrayOf(later(1), 2, later(3)).toList())
    println(Cart().add(1, later(2), *intArrayOf(3), discount = later(0.25)))
    val late: String
    when (later(2)) { later(1) -> late = "one"; in later(2)..later(3) -> late = later("range"); else -> late = "other" }
    println(late)
    var turns = 0
    while (later(turns) < 2 && later(true)) turns += later(1)
    do { val again = later(turns--) > 1 } while (later(again))
    println(turns)
    println(later<String?>(null)?.plus(later("never")) ?: later("fallback"))
    val grid = Array(2) { row -> IntArray(2) { later(row * 2 + it) } }
    grid[later(1)][later(0)] += later(5)
    println(grid.map { it.toList() })
    var shared = 0
    val job = launch { repeat(3) { shared += later(1) } }
    repeat(3) { shared += later(10) }
    job.join()
    println(shared)
    println(nested(3000))
    println(pick<Int>(listOf(1, "a", 2)) { later(it) > a - 9 })
    val result = runCatching { try { error(later("first")) } finally { later(Unit) } }
    println(result.recover { later(it.message) })
    val counter = object { var n = 0; suspend fun next() = later(n++ + shared) }
    println(counter.next() + counter.next())
    val unit: Any = later(Unit)
    println("$unit ${delay(1)} ${withContext(CoroutineName("n")) { yield() }}")
}
