import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

fun failing(capacity: Int, overflow: BufferOverflow = BufferOverflow.SUSPEND) = Channel<Int>(capacity, overflow) { error("lost $it") }

fun show(name: String, e: Throwable?) = println("$name: $e, cause ${e?.cause?.message}, suppressed ${e?.suppressed?.map { it.message }}")

inline fun attempt(name: String, block: () -> Unit) = show(name, runCatching(block).exceptionOrNull())

fun main() = runBlocking<Unit> {
    attempt("cancel") { failing(3).apply { send(1); send(2); send(3); cancel() } }
    attempt("closed") { failing(1).apply { close(); send(1) } }
    attempt("closed and conflated") { failing(Channel.CONFLATED).apply { close(); send(1) } }
    attempt("oldest") { failing(Channel.CONFLATED).apply { send(1); send(2) } }
    attempt("oldest by trySend") { failing(Channel.CONFLATED).apply { trySend(1); trySend(2) } }
    attempt("latest") { failing(1, BufferOverflow.DROP_LATEST).apply { send(1); send(2) } }
    attempt("latest by select") { failing(1, BufferOverflow.DROP_LATEST).apply { send(1); select { onSend(2) {} } } }

    val handler = CoroutineExceptionHandler { _, e -> show("handler", e) }
    val channel = failing(0)
    launch(handler) { channel.send(1) }.also { yield() }.cancelAndJoin()
    launch(handler) { channel.receive() }.also { yield(); channel.send(2) }.cancelAndJoin()
    channel.close()
    launch(handler) { attempt("select") { select { channel.onSend(3) {} } } }
}
