import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

fun plain(value: Any?) = value.toString().replace(Regex("@\\w+"), "")

fun main() = runBlocking<Unit> {
    val endless = produce { try { while (true) send(1) } catch (e: CancellationException) { println(plain(e)) } }
    endless.receive()
    println(plain(endless))
    println(runCatching { endless.consume { error("consumer") } })
    yield()
    println(plain(runCatching { endless.receive() }))

    val handler = CoroutineExceptionHandler { _, e -> println("handler $e") }
    supervisorScope {
        println(runCatching { produce<Int>(handler, 2) { send(1); error("to the receiver") }.consumeEach { println(it) } })
        println(produce<Int>(handler) { close(); error("to the handler") }.toList())
    }

    println(produce { launch { delay(10); send("from a child") } }.consumeTo(mutableSetOf()))

    val closing = produce<Int> { launch { channel.close() }; awaitClose { println("closed") }; println("after awaitClose") }
    println(closing.receiveCatching())
    val cancelled = produce<Int> { awaitClose { println("cancelled") }; println("never") }
    yield()
    cancelled.cancel()
    val misused = produce<Int> { val scope = this; coroutineScope { println(runCatching { scope.awaitClose() }) } }
    println(misused.toList())
    println(plain(produce<Int>(Job().apply { cancel() }) { println("never") }.receiveCatching()))
}
