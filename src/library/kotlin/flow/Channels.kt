package kotlinx.coroutines.flow

import java.util.concurrent.atomic.AtomicBoolean
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.internal.*

/** Runs the upstream in a coroutine of its own, which may get [capacity] values ahead of the collector. */
fun <T> Flow<T>.buffer(capacity: Int = Channel.BUFFERED, onBufferOverflow: BufferOverflow = BufferOverflow.SUSPEND): Flow<T> {
    require(capacity >= Channel.BUFFERED) { "Buffer size should be non-negative, BUFFERED, or CONFLATED, but was $capacity" }
    if (capacity != Channel.CONFLATED) return buffered(Buffering(capacity = capacity, overflow = onBufferOverflow))
    require(onBufferOverflow == BufferOverflow.SUSPEND) { "CONFLATED capacity cannot be used with non-default onBufferOverflow" }
    return buffer(0, BufferOverflow.DROP_OLDEST)
}

/** Lets the upstream run ahead; a slow collector gets only the latest value. */
fun <T> Flow<T>.conflate(): Flow<T> = buffer(Channel.CONFLATED)

/** Runs the upstream in this context. What follows is not affected. */
fun <T> Flow<T>.flowOn(context: CoroutineContext): Flow<T> {
    require(context[Job] == null) { "Flow context cannot contain job in it. Had $context" }
    return if (context == EmptyCoroutineContext) this else buffered(Buffering(context))
}

/** A cold flow of what [block] sends, from any coroutine or context. */
fun <T> channelFlow(block: suspend ProducerScope<T>.() -> Unit): Flow<T> = ChannelFlowBuilder<T>(block, Origin("channelFlow"), defaultBuffering())

/** A `channelFlow` for callbacks. [block] must end in `awaitClose`, which is where to unregister them. */
fun <T> callbackFlow(block: suspend ProducerScope<T>.() -> Unit): Flow<T> = CallbackFlowBuilder<T>(block, Origin("callbackFlow"), defaultBuffering())

private open class ChannelFlowBuilder<T>(val block: suspend ProducerScope<T>.() -> Unit, origin: Origin, buffering: Buffering) :
    ChannelFlow<T>(origin, buffering) {
    override fun rebuilt(buffering: Buffering): Flow<T> = ChannelFlowBuilder<T>(block, origin, buffering)
    override suspend fun sendAll(scope: ProducerScope<T>): Unit = block(scope)
    override fun toString(): String = "block[$block] -> ${super.toString()}"
}

private class CallbackFlowBuilder<T>(block: suspend ProducerScope<T>.() -> Unit, origin: Origin, buffering: Buffering) :
    ChannelFlowBuilder<T>(block, origin, buffering) {
    override fun rebuilt(buffering: Buffering): Flow<T> = CallbackFlowBuilder<T>(block, origin, buffering)

    override suspend fun sendAll(scope: ProducerScope<T>) {
        super.sendAll(scope)
        check(scope.isClosedForSend) {
            "'awaitClose { yourCallbackOrListener.cancel() }' should be used in the end of callbackFlow block.\n" +
                "Otherwise, a callback/listener may leak in case of external cancellation.\n" +
                "See callbackFlow API documentation for the details."
        }
    }
}

/** Starts to collect in a new coroutine of [scope], and gives the channel that it sends to. */
fun <T> Flow<T>.produceIn(scope: CoroutineScope): ReceiveChannel<T> =
    (if (this is ChannelFlow<*>) this as ChannelFlow<T> else ChannelFlowOperatorImpl<T>(this, Buffering())).openChannel(scope)

/** Emits all that the channel receives, and cancels it at the end. */
suspend fun <T> FlowCollector<T>.emitAll(channel: ReceiveChannel<T>) {
    ensureNotFailed()
    channel.consume { emitReceived(channel) }
}

private suspend fun <T> FlowCollector<T>.emitReceived(channel: ReceiveChannel<T>) {
    ensureNotFailed()
    for (value in channel) emit(value)
}

/** A hot flow: each of the channel's values goes to just one of its collectors. */
fun <T> ReceiveChannel<T>.receiveAsFlow(): Flow<T> = ChannelAsFlow<T>(this, false, Buffering())

/** A flow that can be collected once, and then cancels the channel. */
fun <T> ReceiveChannel<T>.consumeAsFlow(): Flow<T> = ChannelAsFlow<T>(this, true, Buffering())

private class ChannelAsFlow<T>(private val source: ReceiveChannel<T>, private val consumes: Boolean, buffering: Buffering) :
    ChannelFlow<T>(buffering.origin(), buffering) {
    private val used: AtomicBoolean = AtomicBoolean(false)

    private fun claim(): Unit = check(!consumes || !used.getAndSet(true)) { "ReceiveChannel.consumeAsFlow can be collected just once" }
    private suspend fun drainInto(collector: FlowCollector<T>): Unit = if (consumes) collector.emitAll(source) else collector.emitReceived(source)

    override fun rebuilt(buffering: Buffering): Flow<T> = ChannelAsFlow<T>(source, consumes, buffering)
    override fun unbuffered(): Flow<T> = rebuilt(Buffering())
    override fun detail(): String = "channel=$source"
    override suspend fun sendAll(scope: ProducerScope<T>): Unit = drainInto(SendingCollector<T>(scope.channel))

    override fun openChannel(scope: CoroutineScope): ReceiveChannel<T> {
        claim()
        return if (buffering.capacity == Channel.OPTIONAL_CHANNEL) source else super.openChannel(scope)
    }

    override suspend fun collect(collector: FlowCollector<T>) {
        if (buffering.capacity != Channel.OPTIONAL_CHANNEL) return super.collect(collector)
        claim()
        drainInto(collector.tapped<T>(operator))
    }
}
