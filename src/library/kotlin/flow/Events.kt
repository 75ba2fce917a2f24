package kotlinx.coroutines.flow

import kotlinx.coroutines.*
import kotlinx.coroutines.flow.internal.*

/** Calls [action] before the upstream is collected. It may emit. */
fun <T> Flow<T>.onStart(action: suspend FlowCollector<T>.() -> Unit): Flow<T> = UnsafeFlow<T> {
    checked<T> { action(it) }
    collect(this)
}

/** Calls [action] when the collection ends, with the exception if there was one, from either side. It catches nothing. */
fun <T> Flow<T>.onCompletion(action: suspend FlowCollector<T>.(cause: Throwable?) -> Unit): Flow<T> = UnsafeFlow<T> {
    try {
        collect(this)
    } catch (cause: Throwable) {
        try {
            action(ThrowingCollector(cause), cause)
        } catch (another: Throwable) {
            throw if (another === cause) cause else another.suppressing(cause)
        }
        throw cause
    }
    checked<T> { action(it, null) }
}

/** Calls [action] if the upstream completes without a value. It may emit. */
fun <T> Flow<T>.onEmpty(action: suspend FlowCollector<T>.() -> Unit): Flow<T> = UnsafeFlow<T> {
    var hasEmitted = false
    collect {
        hasEmitted = true
        emit(it)
    }
    if (!hasEmitted) checked<T> { action(it) }
}

/** Handles an exception of the upstream, but not one of what follows, nor cancellation. [action] may emit. */
fun <T> Flow<T>.catch(action: suspend FlowCollector<T>.(cause: Throwable) -> Unit): Flow<T> = UnsafeFlow<T> {
    val failure = upstreamFailure(this)
    if (failure != null) action(this, failure)
}

/** Collects the upstream again after a failure that matches, up to [retries] times. */
fun <T> Flow<T>.retry(retries: Long = Long.MAX_VALUE, predicate: suspend (cause: Throwable) -> Boolean = { true }): Flow<T> {
    require(retries > 0) { "Expected positive amount of retries, but had $retries" }
    return retryWhen<T> { cause, attempt -> attempt < retries && predicate(cause) }
}

/** Collects the upstream again each time that it fails and [predicate] agrees. Attempts count from 0. */
fun <T> Flow<T>.retryWhen(predicate: suspend FlowCollector<T>.(cause: Throwable, attempt: Long) -> Boolean): Flow<T> = UnsafeFlow<T> {
    var attempt = 0L
    while (true) {
        val failure = upstreamFailure(this) ?: break
        if (!predicate(this, failure, attempt++)) throw failure
    }
}

/** Collects, and gives the exception if the upstream alone is to blame for it. Any other is thrown. */
private suspend fun <T> Flow<T>.upstreamFailure(downstream: FlowCollector<T>): Throwable? {
    val watched = WatchedCollector<T>(downstream)
    try {
        collect(watched)
        return null
    } catch (thrown: Throwable) {
        val job = currentCoroutineContext()[Job]
        val own = watched.failure
        throw when {
            job != null && job.isCancelled && unwrap(job.getCancellationException()) == unwrap(thrown) -> thrown
            own == null -> return thrown
            unwrap(own) == unwrap(thrown) -> thrown
            thrown is CancellationException -> own.suppressing(thrown)
            else -> thrown.suppressing(own)
        }
    }
}

private class WatchedCollector<T>(private val downstream: FlowCollector<T>) : FlowCollector<T> {
    var failure: Throwable? = null

    override suspend fun emit(value: T) {
        try {
            downstream.emit(value)
        } catch (e: Throwable) {
            failure = e
            throw e
        }
    }
}

private fun Throwable.suppressing(other: Throwable): Throwable = also { it.addSuppressed(other) }
