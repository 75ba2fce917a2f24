import kotlinx.coroutines.*
import kotlinx.coroutines.test.*
import kotlin.time.Duration.Companion.seconds

fun main() = runTest {
    for (wait in listOf(0L, 1000, 2000, 2000, 9000)) launch { delay(wait); println("woke at $currentTime") }
    launch { delay(50_000) }.apply { runCurrent() }.cancel()
    println("after runCurrent")
    advanceTimeBy(2.seconds)
    println("advanced to $currentTime")
    runCurrent()
    advanceUntilIdle()
    println("idle at $currentTime")
    println(runCatching { advanceTimeBy(-1) })
    advanceTimeBy(Long.MAX_VALUE)
    delay(10)
    println(currentTime)
}
