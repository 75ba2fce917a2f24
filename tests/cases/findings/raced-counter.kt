import kotlinx.coroutines.*
import kotlinx.coroutines.sync.*

fun main() = runBlocking {
    val mutex = Mutex()
    var counter = 0
    withContext(Dispatchers.Default) {
        repeat(4) {
            launch { repeat(10_000) { counter++ } }
        }
    }
    println(counter > 0)
}
