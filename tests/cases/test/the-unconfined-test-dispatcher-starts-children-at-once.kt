import kotlinx.coroutines.*
import kotlinx.coroutines.test.*
import kotlinx.coroutines.flow.*

fun main() {
    for (dispatcher in listOf(StandardTestDispatcher(), UnconfinedTestDispatcher(name = "eager"))) runTest(dispatcher) {
        println(dispatcher)
        val state = MutableStateFlow(0)
        val seen = mutableListOf<Int>()
        val collector = launch { state.toList(seen) }
        launch { println("child"); yield(); println("child yielded"); delay(10); println("child at $currentTime") }
        println("parent")
        for (n in 1..3) state.value = n
        advanceUntilIdle()
        println(seen)
        collector.cancel()
    }
}
