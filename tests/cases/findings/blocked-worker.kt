import kotlinx.coroutines.*

fun main() = runBlocking {
    launch(Dispatchers.IO) {
        Thread.sleep(200)
    }
    delay(20)
    println("tick")
}
