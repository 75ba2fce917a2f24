package kotlin.coroutines

/** The rest of a suspended computation. */
interface Continuation<in T> {
    val context: CoroutineContext
    /** Goes on, with the result as that of the suspending call. */
    fun resumeWith(result: Result<T>)
}

/** Lets an extension of the marked class suspend only through that class's own functions. */
annotation class RestrictsSuspension

/** Goes on, with [value] as the result of the suspending call. */
inline fun <T> Continuation<T>.resume(value: T): Unit = resumeWith(Result<T>(value))

/** Goes on by throwing [exception] from the suspending call. */
inline fun <T> Continuation<T>.resumeWithException(exception: Throwable): Unit = resumeWith(Result.failure<T>(exception))

fun <T> Continuation(context: CoroutineContext, resumeWith: (Result<T>) -> Unit): Continuation<T> = LambdaContinuation(context, resumeWith)

private class LambdaContinuation<T>(override val context: CoroutineContext, private val action: (Result<T>) -> Unit) : Continuation<T> {
    override fun resumeWith(result: Result<T>): Unit = action(result)
}

/** A coroutine that starts when the result is resumed. */
@Native("createCoroutine") external fun <T> (suspend () -> T).createCoroutine(completion: Continuation<T>): Continuation<Unit>
@Native("createCoroutine") external fun <R, T> (suspend R.() -> T).createCoroutine(receiver: R, completion: Continuation<T>): Continuation<Unit>

/** Creates a coroutine, intercepts it and resumes it. */
@Native("startCoroutine") external fun <T> (suspend () -> T).startCoroutine(completion: Continuation<T>)
@Native("startCoroutine") external fun <R, T> (suspend R.() -> T).startCoroutine(receiver: R, completion: Continuation<T>)

/** Suspends until the continuation that [block] gets is resumed. Cancellation does not wake it. */
external suspend fun <T> suspendCoroutine(block: (Continuation<T>) -> Unit): T

/** The context of the running coroutine. */
external suspend val coroutineContext: CoroutineContext

internal class SafeContinuation<in T> : Continuation<T> {
    private external val delegate: Continuation<T>
    override val context: CoroutineContext get() = delegate.context
    external override fun resumeWith(result: Result<T>)
    override fun toString(): String = "SafeContinuation for $delegate"
}
