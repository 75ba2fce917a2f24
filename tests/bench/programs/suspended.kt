import kotlinx.coroutines.*

const val SIZE = 500_000

fun heapInUse(): Long {
    System.gc()
    return Runtime.getRuntime().run { totalMemory() - freeMemory() }
}

var waiting = 0

fun main() = runBlocking {
    val before = heapInUse()
    repeat(SIZE) {
        launch {
            waiting++
            awaitCancellation()
        }
        if (it % 1000 == 0) yield()
    }
    yield()
    println("$waiting ${heapInUse() - before}")
    // Cancelling them would need memory of its own.
    if (waiting > 0) Runtime.getRuntime().halt(0)
}
