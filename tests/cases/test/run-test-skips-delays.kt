import kotlinx.coroutines.*
import kotlinx.coroutines.test.*
import kotlin.time.Duration.Companion.hours
import kotlin.time.measureTime

fun main() = runTest {
    println(this)
    println(coroutineContext.minusKey(CoroutineExceptionHandler))
    val slow = async { delay(2.hours); "slow" }
    val quick = async { delay(1000); "quick" }
    println("${quick.await()} at $currentTime")
    println(testTimeSource.measureTime { slow.await() })
    println(runCatching { withTimeout(1500) { awaitCancellation() } })
    withContext(Dispatchers.Default) { delay(20) }
    println("real delays leave the clock at $currentTime")
    launch { delay(5); println("children are waited for, until $currentTime") }
}
