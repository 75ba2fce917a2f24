import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

fun CoroutineScope.attempt(name: String, block: suspend () -> Any?) = launch { println("  $name: ${runCatching { block() }}") }

fun CoroutineScope.receiveEveryWay(channel: Channel<Int>) {
    attempt("receive") { channel.receive() }
    attempt("receiveCatching") { channel.receiveCatching() }
    attempt("hasNext") { channel.iterator().hasNext() }
    attempt("onReceive") { select<Int> { channel.onReceive { it } } }
    attempt("onReceiveCatching") { select<Any> { channel.onReceiveCatching { it } } }
    attempt("tryReceive") { channel.tryReceive() }
}

fun CoroutineScope.sendEveryWay(channel: Channel<Int>) {
    attempt("send") { channel.send(1) }
    attempt("onSend") { select<Boolean> { channel.onSend(2) { it === channel } } }
    attempt("trySend") { channel.trySend(3) }
}

fun main() = runBlocking {
    val endings = listOf<Pair<String, Channel<Int>.() -> Any>>(
        "close" to { close() },
        "close with a cause" to { close(ArithmeticException("why")) },
        "cancel" to { cancel() },
        "cancel with a cause" to { cancel(CancellationException("enough")) },
    )
    for ((name, end) in endings) {
        println(name)
        val channel = Channel<Int> { println("  undelivered $it") }
        coroutineScope { receiveEveryWay(channel); yield(); println("  ends: ${channel.end()} ${channel.close()}") }
        coroutineScope { receiveEveryWay(channel); sendEveryWay(channel) }
    }
    println("cancel with senders")
    val channel = Channel<Int>(1) { println("  undelivered $it") }
    channel.send(0)
    coroutineScope { sendEveryWay(channel); yield(); channel.close(); channel.cancel() }

    println("a cancelled sender on a closed channel")
    for (capacity in listOf(0, Channel.CONFLATED)) launch {
        val closed = Channel<Int>(capacity).apply { close() }
        cancel()
        println(runCatching { closed.send(1) }.exceptionOrNull()?.message)
    }
}
