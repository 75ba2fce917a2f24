import kotlin.coroutines.*
import kotlinx.coroutines.*

fun interface Step { suspend fun run(n: Int): Int }

class Doubler : suspend (Int) -> Int {
    override suspend fun invoke(n: Int): Int { yield(); return n * 2 }
}

abstract class Repository<T> {
    protected abstract suspend fun fetch(id: Int): T
    open suspend fun get(id: Int = 1): T = fetch(id)
}

class Names : Repository<String>() {
    override suspend fun fetch(id: Int) = "name$id".also { yield() }
    override suspend fun get(id: Int) = super.get(id).uppercase()
}

class Units : Repository<Unit>() {
    override suspend fun fetch(id: Int) { increment(id) }
}

suspend fun increment(n: Int): Int { yield(); return n + 1 }
fun negate(n: Int) = -n
suspend inline fun <T> retry(times: Int, block: suspend (Int) -> T): T {
    repeat(times - 1) { try { return block(it) } catch (e: IllegalStateException) { println(e.message) } }
    return block(times - 1)
}
tailrec suspend fun sum(n: Int, total: Long = 0): Long = if (n == 0) total else sum(n - 1, total + increment(n))

class Ticks(private var left: Int) {
    operator fun iterator() = this
    suspend operator fun hasNext() = increment(left) > 1
    suspend operator fun next() = left--
    suspend operator fun plus(other: Int) = increment(left + other)
}

fun main() = runBlocking {
    val plain: (Int) -> Int = { it + 100 }
    val negated: suspend (Int) -> Int = ::negate
    val steps = listOf<suspend (Int) -> Int>(::increment, negated, Doubler(), { yield(); it - 1 }, Step { increment(it) }::run)
    println(steps.fold(1) { value, step -> step(value) })
    suspend fun apply(step: suspend (Int) -> Int) = step(1)
    println(apply(plain))
    println(Names().get() + Units().get())
    println(retry(3) { check(increment(it) == 3) { "attempt $it" }; "ok" })
    println(sum(1000))
    for (tick in Ticks(2)) print("$tick ")
    println(Ticks(1) + 1)
    val withReceiver: suspend String.(Int) -> String = { repeat(increment(it)) }
    println("ab".withReceiver(1) + withReceiver("c", 0))
    ::increment.startCoroutine(4, Continuation(coroutineContext) { println(it) })
    repeat(3) { yield() }
    println(listOf(1, 2).map { async { increment(it) } }.map { it.await() })
}
