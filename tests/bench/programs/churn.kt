import kotlinx.coroutines.*

const val SIZE = 1_000_000

fun main() = runBlocking {
    var sum = 0L
    coroutineScope {
        repeat(SIZE) { number ->
            launch {
                yield()
                sum += number
            }
            if (number % 1000 == 0) yield()
        }
    }
    println(sum)
}
