import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

data class Count(val n: Int)

fun main() = runBlocking {
    val count = MutableStateFlow(Count(0))
    coroutineScope { repeat(4) { launch(Dispatchers.Default) { repeat(500) { count.update { Count(it.n + 1) } } } } }
    println(count.value)
    println(count.getAndUpdate { Count(1) })
    println(count.updateAndGet { Count(it.n * 5) })
    println(count.compareAndSet(Count(4), Count(0)) to count.compareAndSet(Count(5), Count(6)))

    val state = MutableStateFlow<Int?>(null)
    launch(Dispatchers.Unconfined) { state.collect { println("first $it"); if (it == 1) state.value = 2 } }
    launch(Dispatchers.Unconfined) { state.onSubscription { emit(-1) }.collect { println("second $it") } }
    state.value = 1
    println("set ${state.replayCache}")
    state.value = null
    coroutineContext.cancelChildren()
}
