import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

const val SIZE = 10_000

fun ticks(step: Int) = flow {
    repeat(SIZE) {
        emit(it * step)
        yield()
    }
}

fun main() = runBlocking {
    val last = combine(ticks(1), ticks(3)) { query, filter -> query + filter }
        .flatMapLatest { key -> flowOf(key, key + 1).onEach { yield() } }
        .mapLatest { "result $it" }
        .conflate()
        .last()
    val merged = merge(ticks(2), ticks(5), channelFlow { repeat(SIZE) { send(it) } }).fold(0L) { sum, n -> sum + n }
    println("$last $merged")
}
