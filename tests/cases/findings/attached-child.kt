import kotlinx.coroutines.*

fun main() = runBlocking {
    val parent = launch {
        launch(CoroutineName("child")) {
            delay(100)
            println("outlived its parent")
        }
    }
    delay(20)
    parent.cancel()
    delay(200)
    println("done")
}
