import kotlin.coroutines.*
import kotlinx.coroutines.*

class Flaky(var good: Int) : CoroutineDispatcher() {
    override fun dispatch(context: CoroutineContext, block: Runnable) = if (good-- > 0) block.run() else error("broken")
}

fun main() = runBlocking {
    val handler = CoroutineExceptionHandler { _, e -> println("handler: $e") }
    println(runCatching { supervisorScope { println(runCatching { launch(Flaky(0) + handler) { println("never") } }) } })
    println(runCatching { withContext(Flaky(0)) { println("never") } })
    println(runCatching { withContext(Flaky(1)) { println("runs"); yield() } })
    val gate = CompletableDeferred<Unit>()
    CoroutineScope(Flaky(1) + handler).launch { gate.await() }
    println(runCatching { gate.complete(Unit) }.exceptionOrNull()?.let { it::class.simpleName + " " + it.cause!!::class.simpleName })
}
