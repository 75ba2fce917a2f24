import kotlinx.coroutines.*

fun main() = runBlocking {
    val job = launch {
        runCatching { delay(1000) }
        println("went on")
    }
    delay(20)
    job.cancelAndJoin()
    println("done")
}
