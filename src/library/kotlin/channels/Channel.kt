package kotlinx.coroutines.channels

import kotlinx.coroutines.*
import kotlinx.coroutines.selects.*

/** The end of a channel that elements go into. */
interface SendChannel<in E> {
    /** Whether it has been closed or cancelled, so that [send] would throw. */
    @DelicateCoroutinesApi val isClosedForSend: Boolean
    /** Hands over [element], suspending while there is neither room nor a receiver. */
    suspend fun send(element: E)
    /** `send`, as a clause of `select`. */
    val onSend: SelectClause2<E, SendChannel<E>>
    /** Hands over [element] only if that takes no waiting. */
    fun trySend(element: E): ChannelResult<Unit>
    /** Refuses further elements; those already sent can still be received. False if it was closed already. */
    fun close(cause: Throwable? = null): Boolean
    /** Calls [handler] when the channel is closed or cancelled. A channel takes one handler. */
    fun invokeOnClose(handler: (cause: Throwable?) -> Unit)

    @Deprecated("Use `trySend(element).isSuccess`.", level = DeprecationLevel.ERROR)
    fun offer(element: E): Boolean = trySend(element).onClosed { if (it != null) throw it }.isSuccess
}

/** The end of a channel that elements come out of. */
interface ReceiveChannel<out E> {
    /** Closed, and with no element left. */
    @DelicateCoroutinesApi val isClosedForReceive: Boolean
    /** Whether `receive` would suspend. */
    @ExperimentalCoroutinesApi val isEmpty: Boolean
    /** Takes the next element, suspending until there is one. Throws once the channel is closed and drained. */
    suspend fun receive(): E
    /** `receive`, as a clause of `select`. */
    val onReceive: SelectClause1<E>
    /** Like `receive`, but a closed channel gives a result instead of throwing. */
    suspend fun receiveCatching(): ChannelResult<E>
    /** `receiveCatching`, as a clause of `select`. */
    val onReceiveCatching: SelectClause1<ChannelResult<E>>
    /** Takes the next element only if that takes no waiting. */
    fun tryReceive(): ChannelResult<E>
    /** Lets `for` receive until the channel is closed. */
    operator fun iterator(): ChannelIterator<E>
    /** Closes the channel and drops the elements that it holds. */
    fun cancel(cause: CancellationException? = null)

    @Deprecated("Use `receiveCatching().getOrNull()`.", level = DeprecationLevel.ERROR)
    suspend fun receiveOrNull(): E? = receiveCatching().getOrNull()

    @Deprecated("Use `onReceiveCatching`, and `getOrNull()` on what it gives.", level = DeprecationLevel.ERROR)
    val onReceiveOrNull: SelectClause1<E?> get() = throw UnsupportedOperationException()

    @Deprecated("Use `tryReceive().getOrNull()`.", level = DeprecationLevel.ERROR)
    fun poll(): E? = tryReceive().onClosed { if (it != null) throw it }.getOrNull()
}

interface ChannelIterator<out E> {
    /** Receives an element and keeps it for `next`; false once the channel is closed and drained. */
    suspend operator fun hasNext(): Boolean
    operator fun next(): E
}

/** A queue between coroutines, whose `send` and `receive` suspend instead of blocking. */
interface Channel<E> : SendChannel<E>, ReceiveChannel<E> {
    companion object Factory {
        /** A buffer that grows, so `send` never suspends. */
        const val UNLIMITED: Int = Int.MAX_VALUE
        /** No buffer: sender and receiver wait for each other. */
        const val RENDEZVOUS: Int = 0
        /** Keeps only the latest element. */
        const val CONFLATED: Int = -1
        /** A buffer of 64, or of 1 if overflow drops elements. */
        const val BUFFERED: Int = -2
        /** The system property that replaces BUFFERED's 64, if it is set before the first such channel is made. */
        @DelicateCoroutinesApi const val DEFAULT_BUFFER_PROPERTY_NAME: String = "kotlinx.coroutines.channels.defaultBuffer"

        /** For flows: a channel only where the context calls for one. */
        internal const val OPTIONAL_CHANNEL: Int = -3
        internal val CHANNEL_DEFAULT_CAPACITY: Int = System.getProperty(DEFAULT_BUFFER_PROPERTY_NAME)?.toInt() ?: 64
    }
}

/** What becomes of an element that finds the buffer full. */
enum class BufferOverflow {
    /** Its sender waits for room. */
    SUSPEND,
    /** It pushes the oldest element out. */
    DROP_OLDEST,
    /** It is dropped. */
    DROP_LATEST,
}

/** A channel that buffers [capacity] elements. [onUndeliveredElement] gets each that was sent and will never be received. */
fun <E> Channel(
    capacity: Int = Channel.RENDEZVOUS,
    onBufferOverflow: BufferOverflow = BufferOverflow.SUSPEND,
    onUndeliveredElement: ((E) -> Unit)? = null,
): Channel<E> {
    val suspends = onBufferOverflow == BufferOverflow.SUSPEND
    if (capacity == Channel.CONFLATED) {
        require(suspends) { "CONFLATED capacity cannot be used with non-default onBufferOverflow" }
        return ConflatedBufferedChannel<E>(1, BufferOverflow.DROP_OLDEST, onUndeliveredElement)
    }
    require(capacity >= 0 || capacity == Channel.BUFFERED) { "Invalid channel capacity: $capacity, should be >=0" }
    if (!suspends && capacity != Channel.UNLIMITED) {
        return ConflatedBufferedChannel<E>(if (capacity > 0) capacity else 1, onBufferOverflow, onUndeliveredElement)
    }
    val size = if (capacity == Channel.BUFFERED) Channel.CHANNEL_DEFAULT_CAPACITY else capacity
    return BufferedChannel<E>(size, BufferOverflow.SUSPEND, onUndeliveredElement)
}

/** Thrown by `send` on a channel that was closed with no cause. */
class ClosedSendChannelException(message: String?) : IllegalStateException(message)

/** Thrown by `receive` on a drained channel that was closed with no cause. */
class ClosedReceiveChannelException(message: String?) : NoSuchElementException(message)

/** Only so that the import in old code resolves, and the error is at the call. */
@Deprecated("Use the member.", level = DeprecationLevel.HIDDEN)
suspend fun <E : Any> ReceiveChannel<E>.receiveOrNull(): E? = receiveCatching().getOrNull()
