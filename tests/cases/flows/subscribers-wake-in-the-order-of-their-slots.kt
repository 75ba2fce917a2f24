import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

fun main() = runBlocking {
    for (hot in listOf(MutableSharedFlow<Int>(extraBufferCapacity = 1), MutableStateFlow(0))) {
        val counts = launch(Dispatchers.Unconfined) { hot.subscriptionCount.collect { print("[$it] ") } }
        fun subscribe(name: String) = launch(start = CoroutineStart.UNDISPATCHED) { hot.collect { print("$name$it ") } }
        val (a, b) = listOf("a", "b", "c").map(::subscribe)
        hot.emit(1)
        yield()
        a.cancelAndJoin()
        subscribe("d")
        hot.emit(2)
        yield()
        b.cancelAndJoin()
        listOf("e", "f", "g").forEach(::subscribe)
        hot.emit(3)
        yield()
        counts.cancelAndJoin()
        coroutineContext.job.children.forEach { it.cancelAndJoin() }
        println()
    }
}
