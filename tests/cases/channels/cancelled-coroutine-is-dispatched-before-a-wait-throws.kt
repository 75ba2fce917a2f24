import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*
import kotlinx.coroutines.sync.*

fun main() = runBlocking {
    val channel = Channel<Int> { println("  undelivered $it") }
    val waits = listOf<Pair<String, suspend () -> Any?>>(
        "send" to { channel.send(1) },
        "receive" to { channel.receive() },
        "hasNext" to { channel.iterator().hasNext() },
        "lock" to { Mutex(true).lock() },
        "acquire" to { Semaphore(1, 1).acquire() },
        "select" to { select<Unit> { channel.onSend(2) {} } },
        "a free lock" to { Mutex().lock() },
    )
    for (dispatcher in listOf(coroutineContext.minusKey(Job), Dispatchers.Unconfined)) for ((name, wait) in waits) {
        coroutineScope {
            launch(dispatcher, CoroutineStart.UNDISPATCHED) {
                cancel()
                repeat(2) { println("$name failed: ${runCatching { wait() }.isFailure}") }
            }
            println("  the launcher goes on")
        }
    }
}
