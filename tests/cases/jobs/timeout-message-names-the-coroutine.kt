import kotlinx.coroutines.*

fun main() = runBlocking {
    println(runCatching { withTimeout(50) { delay(5_000) } })
    withContext(CoroutineName("loader")) { println(runCatching { withTimeout(50) { delay(5_000) } }) }
}
