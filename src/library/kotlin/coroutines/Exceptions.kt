package kotlinx.coroutines

import kotlin.coroutines.*

/** Thrown where a cancelled coroutine suspends. It ends the coroutine quietly, without failing its parent. */
typealias CancellationException = java.util.concurrent.CancellationException

fun CancellationException(message: String?, cause: Throwable?): CancellationException =
    java.util.concurrent.CancellationException(message).also { it.initCause(cause) }

/** An exception that says how debug mode copies it. */
@ExperimentalCoroutinesApi
interface CopyableThrowable<T> where T : Throwable, T : CopyableThrowable<T> {
    fun createCopy(): T?
}

internal class JobCancellationException : CancellationException(), CopyableThrowable<JobCancellationException> {
    private external val job: Job
    @Native("Throwable.copy") external override fun createCopy(): JobCancellationException?
    override fun toString(): String = "kotlinx.coroutines.JobCancellationException: $message; job=$job"
    override fun equals(other: Any?): Boolean =
        other is JobCancellationException && other.message == message && other.job == job && other.cause == cause
    override fun hashCode(): Int = (message.hashCode() * 31 + job.hashCode()) * 31 + cause.hashCode()
}

/** What withTimeout cancels its block with. */
class TimeoutCancellationException internal constructor(message: String) : CancellationException(message), CopyableThrowable<TimeoutCancellationException> {
    internal external val owner: Any?
    @Native("Throwable.copy") external override fun createCopy(): TimeoutCancellationException
}

@InternalCoroutinesApi
class CompletionHandlerException(message: String, cause: Throwable) : RuntimeException(message, cause)

internal class DispatchException : Exception()

internal class CoroutinesInternalError : Error()

/** Gets the exceptions of root coroutines that nothing else handles. */
interface CoroutineExceptionHandler : CoroutineContext.Element {
    external companion object Key : CoroutineContext.Key<CoroutineExceptionHandler>

    fun handleException(context: CoroutineContext, exception: Throwable)
}

/** Gets the exceptions of root coroutines that nothing else handles. */
inline fun CoroutineExceptionHandler(crossinline handler: (CoroutineContext, Throwable) -> Unit): CoroutineExceptionHandler =
    object : AbstractCoroutineContextElement(CoroutineExceptionHandler), CoroutineExceptionHandler {
        override fun handleException(context: CoroutineContext, exception: Throwable): Unit = handler(context, exception)
        override fun toString(): String = handler.toString()
    }

@InternalCoroutinesApi
external fun handleCoroutineException(context: CoroutineContext, exception: Throwable)

internal external fun <E : Throwable> recoverStackTrace(exception: E): E

/** Unlike `recoverStackTrace`, it copies even a copy. */
internal external fun debugCopy(exception: Throwable): Throwable?

/** The exception of which debug mode made this copy, or else itself. */
internal external fun unwrap(exception: Throwable): Throwable

/** Offers [collector] each exception that no handler takes. If it answers true, the thread's handler is spared. */
internal external fun collectUncaught(collector: (Throwable) -> Boolean)
