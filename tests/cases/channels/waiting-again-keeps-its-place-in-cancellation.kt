import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

fun CoroutineScope.child(name: String) = launch(start = CoroutineStart.UNDISPATCHED) {
    try { awaitCancellation() } finally { println("child $name") }
}

suspend fun nextOf(channel: Channel<String>) = channel.receive().uppercase()

fun main() = runBlocking {
    val channel = Channel<String>()
    val loops = listOf<suspend CoroutineScope.() -> Unit>(
        { for (name in channel) child(name) },
        { while (true) child(nextOf(channel)) },
        { while (true) child(select { channel.onReceive { it } }) },
    )
    for (loop in loops) {
        val parent = launch { try { loop() } finally { println("parent") } }
        for (name in listOf("a", "b")) { yield(); channel.send(name) }
        yield()
        parent.cancelAndJoin()
    }

    val busy = launch {
        channel.receive()
        cancel()
        println(runCatching { channel.receive() }.isFailure)
    }
    yield()
    channel.send("c")
    busy.join()
}
