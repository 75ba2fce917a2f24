import kotlinx.coroutines.*

fun main() = runBlocking {
    val job = launch(Dispatchers.Default) {
        val deadline = System.currentTimeMillis() + 150
        while (isActive && System.currentTimeMillis() < deadline) continue
    }
    delay(40)
    job.cancelAndJoin()
    println("done")
}
