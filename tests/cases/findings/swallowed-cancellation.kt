import kotlinx.coroutines.*

fun main() = runBlocking {
    val job = launch {
        repeat(2) {
            try {
                delay(1000)
            } catch (e: Exception) {
                println("retrying")
            }
        }
    }
    delay(20)
    job.cancelAndJoin()
    println("done")
}
