// A resume, a cancellation and a timeout race for each continuation. The coroutine goes on exactly once, and the
// value either reaches it or is given back.
import java.util.concurrent.atomic.AtomicInteger
import kotlin.random.Random
import kotlinx.coroutines.*

val dispatchers = listOf(Dispatchers.Default, Dispatchers.IO, Dispatchers.Unconfined, Dispatchers.Default.limitedParallelism(1))

suspend fun holds(random: Random): Boolean {
    val continued = AtomicInteger()
    val owners = AtomicInteger()
    val waiting = CompletableDeferred<CancellableContinuation<Int>>()
    val millis = listOf(1L, 10_000L).random(random)
    coroutineScope {
        val waiter = launch(dispatchers.random(random), CoroutineStart.UNDISPATCHED) {
            val own = coroutineContext.job
            val timer = launch(Dispatchers.Default) { delay(millis); own.cancel() }
            try {
                suspendCancellableCoroutine<Int> { waiting.complete(it) }
                owners.incrementAndGet()
            } finally {
                continued.incrementAndGet()
                timer.cancel()
            }
        }
        val rivals = listOf<suspend () -> Unit>(
            { waiting.await().resume(1) { _, _, _ -> owners.incrementAndGet() } },
            { waiter.cancel() },
        )
        for (rival in rivals.shuffled(random)) {
            val turns = random.nextInt(3)
            launch(dispatchers.random(random)) { repeat(turns) { yield() }; rival() }
        }
    }
    return continued.get() == 1 && owners.get() == 1
}

fun main() = runBlocking {
    println("broken by seeds ${(1..60).filterNot { holds(Random(it)) }}")
}
