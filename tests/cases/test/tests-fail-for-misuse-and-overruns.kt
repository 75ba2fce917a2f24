import kotlinx.coroutines.*
import kotlinx.coroutines.test.*
import kotlin.time.Duration.Companion.milliseconds

fun attempt(block: () -> Unit) {
    val failure = runCatching(block).exceptionOrNull()
    println("$failure ${failure?.suppressed?.toList()}")
}

fun main() {
    attempt { runTest(timeout = 300.milliseconds) { awaitCancellation() } }
    attempt { runTest(timeout = 300.milliseconds) { launch { awaitCancellation() } } }
    attempt { runTest { launch(Job()) { error("first") }; launch(Job()) { error("second") }; yield(); error("body") } }
    attempt { runTest { runTest(coroutineContext) { } } }
    attempt { runTest { withContext(StandardTestDispatcher()) { } } }
    attempt { TestScope(Dispatchers.Default) }
    attempt { TestScope(CoroutineExceptionHandler { _, _ -> }) }
    attempt { TestScope(StandardTestDispatcher() + TestCoroutineScheduler()) }
    val scope = TestScope()
    scope.launch { delay(10); println("launched before the test") }
    println(scope)
    attempt { scope.runTest { } }
    println(scope)
    attempt { scope.runTest { } }
}
