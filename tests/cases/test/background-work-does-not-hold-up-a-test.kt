import kotlinx.coroutines.*
import kotlinx.coroutines.test.*
import kotlinx.coroutines.flow.*

fun main() {
    runTest {
        val ticks = flow { while (true) { delay(100); emit(currentTime) } }.stateIn(backgroundScope, SharingStarted.Eagerly, -1)
        backgroundScope.launch { try { awaitCancellation() } finally { println("cancelled at $currentTime") } }
        advanceUntilIdle()
        println("${ticks.value} at $currentTime")
        delay(350)
        println("${ticks.value} at $currentTime")
    }
    println(runCatching {
        runTest {
            backgroundScope.async { error("in the background") }
            delay(1)
            println("the body goes on")
        }
    })
}
