package kotlinx.coroutines.channels

import java.util.concurrent.atomic.AtomicReference
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.internal.*
import kotlinx.coroutines.selects.*

/** The buffer and the waiters, which the runtime keeps. Every program links it, so the code is all in the subclass. */
internal abstract class ChannelCore<E> {
    protected external val closeCause: Throwable?
    protected external val isCancelled: Boolean

    protected external fun init(capacity: Int, overflow: Int, reportsUndelivered: Boolean)
    /** Null if it is closed. */
    protected external fun put(element: E): Boolean?
    /** Null if it would have to wait. */
    protected external fun take(): ChannelResult<E>?
    protected external fun registerSend(waiter: Waiter)
    protected external fun registerReceive(waiter: Waiter)
    /** True the first time. */
    protected external fun markClosed(cause: Throwable?, cancel: Boolean): Boolean
    /** The buffered elements, and then the waiters. */
    protected external fun contents(): Array<Any?>
    /** Takes out, in the same order, all that closing or cancelling has left with no future. */
    protected external fun evict(): Array<Any?>

    /** What an operation gives or throws because the channel is closed. */
    abstract fun answerClosed(operation: Int, hasWaited: Boolean): Any?
    abstract suspend fun sendToClosed(element: E)
    /** A failure of the callback goes to the handler of [context], or with none is thrown. */
    abstract fun undelivered(element: E, context: CoroutineContext?)
}

internal open class BufferedChannel<E>(
    private val capacity: Int,
    overflow: BufferOverflow,
    private val onUndeliveredElement: ((E) -> Unit)?,
) : ChannelCore<E>(), Channel<E> {
    /** Null, a handler, or a [HandlerState]. */
    private val closeHandler: AtomicReference<Any?> = AtomicReference<Any?>(null)

    init { init(capacity, overflow.ordinal, onUndeliveredElement != null) }

    external override val isClosedForSend: Boolean
    external override val isClosedForReceive: Boolean
    external override val isEmpty: Boolean
    external override suspend fun send(element: E)
    external override suspend fun receive(): E
    external override suspend fun receiveCatching(): ChannelResult<E>

    override fun trySend(element: E): ChannelResult<Unit> {
        val accepted = put(element) ?: return ChannelResult.closed<Unit>(sendException)
        return if (accepted) ChannelResult.sent else ChannelResult.failure<Unit>()
    }

    override fun tryReceive(): ChannelResult<E> = take() ?: ChannelResult.failure<E>()
    override fun iterator(): ChannelIterator<E> = BufferedChannelIterator<E>(this)

    override val onSend: SelectClause2<E, SendChannel<E>>
        get() = Clause(this, { registerSend(it) }) { if (it.isClosed) throw sendException else this }
    override val onReceive: SelectClause1<E>
        get() = Clause(this, { registerReceive(it) }) { if (it.isClosed) answerClosed(RECEIVE, true) else it.element }
    override val onReceiveCatching: SelectClause1<ChannelResult<E>>
        get() = Clause(this, { registerReceive(it) }) { if (it.isClosed) answerClosed(RECEIVE_CATCHING, true) else ChannelResult<E>(it.element) }

    private val sendException: Throwable get() = closeCause ?: ClosedSendChannelException("Channel was closed")

    override fun answerClosed(operation: Int, hasWaited: Boolean): Any? {
        val cause = closeCause
        if (operation == RECEIVE_CATCHING) return ChannelResult.closed<E>(cause)
        if (operation == HAS_NEXT && cause == null) return false
        val failure = if (operation == SEND) sendException else cause ?: ClosedReceiveChannelException("Channel was closed")
        throw if (hasWaited) failure else debugCopy(failure) ?: failure
    }

    /** A sender that is cancelled gets its own cancellation instead. */
    override suspend fun sendToClosed(element: E) {
        val refusal = refuse(element)
        throw recoverStackTrace(coroutineContext[Job]?.takeUnless { it.isActive }?.getCancellationException() ?: refusal)
    }

    protected fun refuse(element: E): Throwable {
        val failure = reportUndelivered(element, null) ?: return sendException
        failure.addSuppressed(sendException)
        return failure
    }

    override fun undelivered(element: E, context: CoroutineContext?) {
        val failure = reportUndelivered(element, null) ?: return
        handleCoroutineException(context ?: throw failure, failure)
    }

    /** Gives the callback's failure, joined to an [earlier] one. */
    private fun reportUndelivered(element: E, earlier: Throwable?): Throwable? {
        try {
            onUndeliveredElement?.invoke(element)
        } catch (e: Throwable) {
            if (earlier == null || earlier.cause === e) return UndeliveredElementException("Exception in undelivered element handler for $element", e)
            earlier.addSuppressed(e)
        }
        return earlier
    }

    override fun close(cause: Throwable?): Boolean = shut(cause, false)
    override fun cancel(cause: CancellationException?) { shut(cause ?: CancellationException("Channel was cancelled"), true) }

    private fun shut(cause: Throwable?, cancel: Boolean): Boolean {
        val isFirst = markClosed(cause, cancel)
        val evicted = evict()
        var failure: Throwable? = null
        var index = if (onUndeliveredElement == null) 0 else evicted.size
        while (--index >= 0) {
            val entry = evicted[index]
            if (entry !is Waiter) failure = reportUndelivered(entry as E, failure)
            else if (entry.operation == SEND) failure = reportUndelivered(entry.element as E, failure)
        }
        for (entry in evicted) if (entry is Waiter) entry.wakeClosed()
        if (failure != null) throw failure
        if (isFirst && !closeHandler.compareAndSet(null, HandlerState.CLOSED)) {
            (closeHandler.getAndSet(HandlerState.INVOKED) as CompletionHandler)(cause)
        }
        return isFirst
    }

    override fun invokeOnClose(handler: (cause: Throwable?) -> Unit) {
        if (closeHandler.compareAndSet(null, handler)) return
        if (closeHandler.compareAndSet(HandlerState.CLOSED, HandlerState.INVOKED)) return handler(closeCause)
        val earlier = closeHandler.get()
        check(earlier !== HandlerState.INVOKED) { "Another handler was already registered and successfully invoked" }
        error("Another handler is already registered: $earlier")
    }

    override fun toString(): String {
        var cells = ""
        for (entry in contents()) cells += if (cells == "") describe(entry) else ",${describe(entry)}"
        return "${if (isCancelled) "cancelled," else if (isClosedForSend) "closed," else ""}capacity=$capacity,data=[$cells]"
    }

    private fun describe(entry: Any?): String {
        if (entry !is Waiter) return cell("<BUFFERED>", entry)
        if (entry.operation == SEND) return cell(if (entry is Choice) "onSend" else "send", entry.element)
        return if (entry is Choice) "onReceive" else if (entry.operation == RECEIVE) "receive" else if (entry.operation == HAS_NEXT) "$entry" else "receiveCatching"
    }

    private fun cell(state: String, element: Any?): String = if (element == null) state else "($state,$element)"

    private class BufferedChannelIterator<E>(channel: ChannelCore<E>) : Waiter(), ChannelIterator<E> {
        init { init(channel) }

        private external fun init(channel: ChannelCore<E>)
        external override suspend fun hasNext(): Boolean
        external override fun next(): E
    }
}

private enum class HandlerState { CLOSED, INVOKED }

/** A channel that drops elements, so that its senders never wait. */
internal class ConflatedBufferedChannel<E>(capacity: Int, overflow: BufferOverflow, onUndeliveredElement: ((E) -> Unit)?) :
    BufferedChannel<E>(capacity, overflow, onUndeliveredElement) {
    override suspend fun sendToClosed(element: E): Unit = throw refuse(element)
}

@JvmClass("kotlinx.coroutines.internal.UndeliveredElementException")
private class UndeliveredElementException(message: String, cause: Throwable) : RuntimeException(message, cause)
