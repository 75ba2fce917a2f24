import kotlinx.coroutines.*
import kotlinx.coroutines.sync.*

fun main() = runBlocking {
    val mutex = Mutex()
    var counter = 0
    List(4) { launch(Dispatchers.Default) { repeat(4) { mutex.withLock { counter++ } } } }.joinAll()
    check(counter == 16)
}
