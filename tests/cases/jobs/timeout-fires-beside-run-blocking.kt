import kotlinx.coroutines.*

fun main() = runBlocking<Unit> {
    val spun = withTimeoutOrNull(50) {
        while (isActive) continue
        "left the loop"
    }
    println(spun)
    withTimeoutOrNull(100) {
        Thread.sleep(500)
        println("active after sleeping through the deadline: $isActive")
    }
    withTimeoutOrNull(300) {
        suspendCancellableCoroutine<Unit> { waiter ->
            waiter.invokeOnCancellation { println("cancelled on ${Thread.currentThread().name}") }
        }
    }
}
