import kotlinx.coroutines.*

fun main() = runBlocking {
    launch {
        Thread.sleep(200)
    }
    delay(20)
    println("tick")
}
