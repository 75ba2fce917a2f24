package kotlinx.coroutines.channels

import kotlin.contracts.*
import kotlinx.coroutines.*

/** Runs [block], and then cancels the channel however that ends. */
inline fun <E, R> ReceiveChannel<E>.consume(block: ReceiveChannel<E>.() -> R): R {
    contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }
    var failure: Throwable? = null
    try {
        return block()
    } catch (e: Throwable) {
        failure = e
        throw e
    } finally {
        cancelConsumed(failure)
    }
}

/** Calls [action] with each element, and cancels the channel however that ends. */
suspend inline fun <E> ReceiveChannel<E>.consumeEach(action: (E) -> Unit): Unit = consume<E, Unit> { for (element in this) action(element) }

/** Receives until the channel is closed, and adds the elements to [collection]. */
suspend fun <E, C : MutableCollection<E>> ReceiveChannel<E>.consumeTo(collection: C): C {
    consumeEach { collection.add(it) }
    return collection
}

/** Receives until the channel is closed. */
suspend fun <E> ReceiveChannel<E>.toList(): List<E> = consumeTo<E, ArrayList<E>>(ArrayList<E>())

/** Sends from code that cannot suspend, blocking the thread while the channel is full. */
fun <E> SendChannel<E>.trySendBlocking(element: E): ChannelResult<Unit> {
    if (trySend(element).isSuccess) return ChannelResult.sent
    return runBlocking<ChannelResult<Unit>> {
        try {
            send(element)
            ChannelResult.sent
        } catch (e: Throwable) {
            ChannelResult.closed<Unit>(e)
        }
    }
}

internal fun ReceiveChannel<*>.cancelConsumed(cause: Throwable?): Unit = cancelBecauseOf(cause, "Channel was consumed, consumer had failed")

/** A [cause] that is no cancellation is wrapped in one, with [message]. */
internal fun ReceiveChannel<*>.cancelBecauseOf(cause: Throwable?, message: String): Unit =
    cancel(if (cause == null) null else cause as? CancellationException ?: CancellationException(message, cause))
