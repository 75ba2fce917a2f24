import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

var inner: Job? = null

fun main() = runBlocking {
    flow {
        emit(1)
        try {
            coroutineScope { inner = coroutineContext.job; emit(2); println("went on after yield") }
        } catch (e: CancellationException) { println("cancelled") }
    }.collect(object : FlowCollector<Int> {
        override suspend fun emit(value: Int) { inner?.cancel(); return yield() }
    })
}
