import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

const val SIZE = 40_000

fun main() = runBlocking {
    val open = MutableList(3) { source -> produce { repeat(SIZE) { send(it * (source + 1)) } } }
    var sum = 0L
    while (open.isNotEmpty()) {
        select {
            for (channel in open) {
                channel.onReceiveCatching { result -> if (result.isClosed) open -= channel else sum += result.getOrThrow() }
            }
        }
    }
    println(sum)
}
