package kotlinx.coroutines.channels

import kotlin.contracts.*
import kotlinx.coroutines.*

/** How an operation on a channel went: it succeeded, it would have had to wait, or the channel is closed. */
class ChannelResult<out T> internal constructor(internal val holder: Any?) {
    val isSuccess: Boolean get() = holder !is Failed
    /** True for a closed channel too. */
    val isFailure: Boolean get() = holder is Failed
    val isClosed: Boolean get() = holder is Closed
    fun getOrNull(): T? = if (holder is Failed) null else holder as T
    /** What the channel was closed with, if anything. */
    fun exceptionOrNull(): Throwable? = (holder as? Closed)?.cause

    fun getOrThrow(): T {
        if (isSuccess) return holder as T
        val subject = if (isClosed) "a channel closed without a cause" else "a failed result of a non-closed channel"
        throw exceptionOrNull() ?: IllegalStateException("Trying to call 'getOrThrow' on $subject")
    }

    override fun toString(): String = if (holder is Closed) "$holder" else "Value($holder)"
    override fun equals(other: Any?): Boolean = other is ChannelResult<*> && holder == other.holder
    override fun hashCode(): Int = holder?.hashCode() ?: 0

    internal open class Failed {
        override fun toString(): String = "Failed"
    }

    internal class Closed(val cause: Throwable?) : Failed() {
        override fun toString(): String = "Closed($cause)"
        override fun equals(other: Any?): Boolean = other is Closed && cause == other.cause
        override fun hashCode(): Int = cause?.hashCode() ?: 0
    }

    @InternalCoroutinesApi
    companion object {
        internal val sent: ChannelResult<Unit> = ChannelResult<Unit>(Unit)
        private val failed: ChannelResult<Nothing> = ChannelResult<Nothing>(Failed())

        fun <E> success(value: E): ChannelResult<E> = ChannelResult<E>(value)
        fun <E> failure(): ChannelResult<E> = failed
        fun <E> closed(cause: Throwable?): ChannelResult<E> = ChannelResult<E>(Closed(cause))
    }
}

inline fun <T> ChannelResult<T>.getOrElse(onFailure: (exception: Throwable?) -> T): T {
    contract { callsInPlace(onFailure, InvocationKind.AT_MOST_ONCE) }
    return if (isSuccess) holder as T else onFailure(exceptionOrNull())
}

inline fun <T> ChannelResult<T>.onSuccess(action: (value: T) -> Unit): ChannelResult<T> {
    contract { callsInPlace(action, InvocationKind.AT_MOST_ONCE) }
    if (isSuccess) action(holder as T)
    return this
}

/** Calls [action] if the operation would have had to wait, or the channel is closed. */
inline fun <T> ChannelResult<T>.onFailure(action: (exception: Throwable?) -> Unit): ChannelResult<T> {
    contract { callsInPlace(action, InvocationKind.AT_MOST_ONCE) }
    if (isFailure) action(exceptionOrNull())
    return this
}

inline fun <T> ChannelResult<T>.onClosed(action: (exception: Throwable?) -> Unit): ChannelResult<T> {
    contract { callsInPlace(action, InvocationKind.AT_MOST_ONCE) }
    if (isClosed) action(exceptionOrNull())
    return this
}
