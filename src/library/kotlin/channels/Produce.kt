package kotlinx.coroutines.channels

import kotlin.coroutines.*
import kotlinx.coroutines.*

/** The scope of a coroutine that sends to a channel of its own. */
interface ProducerScope<in E> : CoroutineScope, SendChannel<E> {
    val channel: SendChannel<E>
}

/** Suspends until the channel is closed or the producer is cancelled, and then runs [block]. */
suspend fun ProducerScope<*>.awaitClose(block: () -> Unit = {}) {
    check(currentCoroutineContext()[Job] === (this as Any)) { "awaitClose() can only be invoked from the producer context" }
    try {
        suspendWaiting<Unit>(Wait.CALLBACK) { waiter -> invokeOnClose { waiter.resume(Unit) } }
    } finally {
        block()
    }
}

/** Starts a coroutine that sends to a new channel, which closes when it ends. Cancelling the channel cancels it. */
@ExperimentalCoroutinesApi
fun <E> CoroutineScope.produce(
    context: CoroutineContext = EmptyCoroutineContext,
    capacity: Int = Channel.RENDEZVOUS,
    block: suspend ProducerScope<E>.() -> Unit,
): ReceiveChannel<E> = produce<E>(context, capacity, BufferOverflow.SUSPEND, CoroutineStart.DEFAULT, null, block)

@InternalCoroutinesApi
fun <E> CoroutineScope.produce(
    context: CoroutineContext = EmptyCoroutineContext,
    capacity: Int = Channel.RENDEZVOUS,
    start: CoroutineStart = CoroutineStart.DEFAULT,
    onCompletion: CompletionHandler? = null,
    block: suspend ProducerScope<E>.() -> Unit,
): ReceiveChannel<E> = produce<E>(context, capacity, BufferOverflow.SUSPEND, start, onCompletion, block)

internal fun <E> CoroutineScope.produce(
    context: CoroutineContext,
    capacity: Int,
    onBufferOverflow: BufferOverflow,
    start: CoroutineStart,
    onCompletion: CompletionHandler? = null,
    block: suspend ProducerScope<E>.() -> Unit,
): ReceiveChannel<E> {
    val channel = Channel<E>(capacity, onBufferOverflow)
    val coroutine = ProducerCoroutine<E>(newCoroutineContext(context), channel)
    if (onCompletion != null) coroutine.invokeOnCompletion(onCompletion)
    coroutine.begin<ProducerScope<E>>("produce", start.ordinal, coroutine, block)
    return coroutine
}

/** A coroutine that is also a channel. Cancelling either cancels both. */
internal open class ChannelCoroutine<E>(
    parentContext: CoroutineContext,
    protected val elements: Channel<E>,
    initParentJob: Boolean,
    active: Boolean,
) : AbstractCoroutine<Unit>(parentContext, initParentJob, active), Channel<E> by elements {
    final override fun cancel(cause: CancellationException?) {
        if (isCancelled) return
        val exception = cause ?: defaultCancellationException(null)
        elements.cancel(exception)
        cancelCoroutine(exception)
    }
}

internal open class ProducerCoroutine<E>(parentContext: CoroutineContext, elements: Channel<E>) :
    ChannelCoroutine<E>(parentContext, elements, true, true), ProducerScope<E> {
    override val channel: SendChannel<E> get() = this

    override fun onCompleted(value: Unit) { elements.close() }

    override fun onCancelled(cause: Throwable, handled: Boolean) {
        if (!elements.close(cause) && !handled) handleCoroutineException(context, cause)
    }
}
