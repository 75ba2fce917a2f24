import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

fun main() = runBlocking {
    val numbers = flow {
        coroutineScope { emit(1) }
        emit(2)
        println(withTimeoutOrNull(10_000) { emit(3) })
        coroutineScope { emit(4) }
    }
    numbers.collect { println(it); yield() }
    numbers.collect { println(it); withContext(Dispatchers.Default) { delay(5) } }
    println(numbers.buffer(0).onEach { delay(1) }.toList())
}
