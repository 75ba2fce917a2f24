import java.time.Duration
import java.util.stream.Stream
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.selects.*
import kotlinx.coroutines.stream.*
import kotlinx.coroutines.time.*

@OptIn(FlowPreview::class)
fun main() = runBlocking {
    delay(Duration.ofMillis(5))
    println(withTimeoutOrNull(Duration.ofSeconds(5)) { "in time" })
    for (limit in listOf(Duration.ofNanos(7), Duration.ofNanos(2_900_000), Duration.ofMillis(-1))) {
        println(runCatching { withTimeout(limit) { awaitCancellation() } }.exceptionOrNull()?.message)
    }
    println(select<String> { onTimeout(Duration.ofMillis(5)) { "too late" } })
    println(flowOf(1, 2, 3).debounce(Duration.ofSeconds(5)).toList())
    println(flowOf(1, 2, 3).sample(Duration.ofSeconds(5)).toList())

    val once = Stream.of(1, 2, 3, 4).onClose { println("closed") }.filter { it > 1 }.map { "n$it" }.consumeAsFlow()
    println(once.take(2).toList())
    println(runCatching { once.toList() }.exceptionOrNull())

    val letters = listOf("a", "b", "a").stream()
    println(letters.distinct().peek { println("saw $it") }.reduce("") { all, next -> all + next })
    println(runCatching { letters.toList() }.exceptionOrNull())
    var next = 0
    println(Stream.generate { next++ }.limit(3).toList())
    println(Stream.empty<Int>().findFirst().isPresent)
    println(Stream.of(2, 4).allMatch { it % 2 == 0 } && Stream.of(1, 2).anyMatch { it > 1 })
}
