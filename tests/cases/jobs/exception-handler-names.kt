import kotlinx.coroutines.*

val shared = CoroutineExceptionHandler { _, _ -> }

class Screen {
    val own = CoroutineExceptionHandler { _, _ -> }
}

fun main() {
    val first = CoroutineExceptionHandler { _, e -> println("caught $e") }
    println(first)
    println(CoroutineName("sync") + CoroutineExceptionHandler { _, _ -> })
    println(shared)
    println(Screen().own)
    runBlocking {
        println(CoroutineExceptionHandler { _, _ -> })
        supervisorScope { launch(first) { error("lost") } }
    }
}
