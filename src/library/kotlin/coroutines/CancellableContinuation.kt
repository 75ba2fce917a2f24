package kotlinx.coroutines

import kotlin.contracts.*
import kotlin.coroutines.*
import kotlinx.coroutines.internal.DispatchedContinuation

/** A continuation that is woken with a CancellationException when its job is cancelled. */
interface CancellableContinuation<in T> : Continuation<T> {
    val isActive: Boolean
    val isCompleted: Boolean
    val isCancelled: Boolean

    fun cancel(cause: Throwable? = null): Boolean
    /** Calls [handler] if the continuation is cancelled: the place to unregister a callback. */
    fun invokeOnCancellation(handler: CompletionHandler)
    /** Resumes; [onCancellation] gets the value if the coroutine is cancelled before it can take it. */
    fun <R : T> resume(value: R, onCancellation: ((cause: Throwable, value: R, context: CoroutineContext) -> Unit)?)
    @Deprecated("Use the overload whose lambda also takes the value and the context.")
    fun resume(value: T, onCancellation: ((cause: Throwable) -> Unit)?)

    @ExperimentalCoroutinesApi fun CoroutineDispatcher.resumeUndispatched(value: T)
    @ExperimentalCoroutinesApi fun CoroutineDispatcher.resumeUndispatchedWithException(exception: Throwable)
    @InternalCoroutinesApi fun tryResume(value: T, idempotent: Any? = null): Any?
    @InternalCoroutinesApi
    fun <R : T> tryResume(value: R, idempotent: Any?, onCancellation: ((cause: Throwable, value: R, context: CoroutineContext) -> Unit)?): Any?
    @InternalCoroutinesApi fun tryResumeWithException(exception: Throwable): Any?
    @InternalCoroutinesApi fun completeResume(token: Any)
}

/** Suspends until the continuation that [block] gets is resumed, or the coroutine is cancelled. */
external suspend fun <T> suspendCancellableCoroutine(block: (CancellableContinuation<T>) -> Unit): T {
    contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }
}

@InternalCoroutinesApi
fun CancellableContinuation<*>.disposeOnCancellation(handle: DisposableHandle): Unit = invokeOnCancellation { handle.dispose() }

/** What the trace says that a coroutine waits for. */
internal enum class Wait { CALLBACK, CANCELLATION, SEND, RECEIVE, SELECT, FLOW, JOBS }

internal suspend fun <T> suspendWaiting(wait: Wait, block: (CancellableContinuation<T>) -> Unit): T = suspendWaitingFor(wait.ordinal, block)

private external suspend fun <T> suspendWaitingFor(wait: Int, block: (CancellableContinuation<T>) -> Unit): T

internal abstract class DispatchedTask<in T> : Continuation<T>, Runnable {
    external override val context: CoroutineContext
    external override fun run()
}

internal class CancellableContinuationImpl<in T> : DispatchedTask<T>(), CancellableContinuation<T> {
    private external val delegate: Continuation<T>
    external override val isActive: Boolean
    override val isCompleted: Boolean get() = !isActive
    external override val isCancelled: Boolean

    external override fun resumeWith(result: Result<T>)
    external override fun cancel(cause: Throwable?): Boolean
    external override fun invokeOnCancellation(handler: CompletionHandler)
    external override fun <R : T> resume(value: R, onCancellation: ((cause: Throwable, value: R, context: CoroutineContext) -> Unit)?)
    override fun resume(value: T, onCancellation: ((cause: Throwable) -> Unit)?): Unit = resume<T>(value) { cause, _, _ -> onCancellation?.invoke(cause) }

    override fun CoroutineDispatcher.resumeUndispatched(value: T): Unit = resumeOn(this, Result.success(value))
    override fun CoroutineDispatcher.resumeUndispatchedWithException(exception: Throwable): Unit = resumeOn(this, Result.failure(exception))
    override fun tryResume(value: T, idempotent: Any?): Any? = tryResume<T>(value, idempotent, null)
    override fun <R : T> tryResume(value: R, idempotent: Any?, onCancellation: ((cause: Throwable, value: R, context: CoroutineContext) -> Unit)?): Any? =
        if (claim(Result.success(value), onCancellation)) this else null
    override fun tryResumeWithException(exception: Throwable): Any? = if (claim(Result.failure(exception), null)) this else null
    external override fun completeResume(token: Any)

    private external fun resumeOn(dispatcher: CoroutineDispatcher, result: Result<T>)
    private external fun claim(result: Result<T>, onCancellation: Any?): Boolean

    override fun toString(): String =
        "CancellableContinuation(${delegate.toDebugString()}){${if (isActive) "Active" else if (isCancelled) "Cancelled" else "Completed"}}@$hexAddress"
}

internal fun Continuation<*>.toDebugString(): String = if (this is DispatchedContinuation<*>) toString() else "$this@$hexAddress"
