package kotlinx.coroutines.future

import java.util.concurrent.CompletableFuture
import java.util.concurrent.CompletionException
import java.util.concurrent.CompletionStage
import java.util.concurrent.ExecutionException
import java.util.function.BiFunction
import kotlin.coroutines.*
import kotlinx.coroutines.*

private class CompletableFutureCoroutine<T>(context: CoroutineContext, private val future: CompletableFuture<T>) :
    AbstractCoroutine<T>(context, true, true) {
    override fun onCompleted(value: T) { future.complete(value) }
    override fun onCancelled(cause: Throwable, handled: Boolean) { future.completeExceptionally(cause) }
}

/** Calls [action] when the stage ends, with its value or its failure. */
private fun <T> CompletionStage<T>.onEnd(action: (T, Throwable?) -> Unit) {
    handle<Unit>(BiFunction<T, Throwable?, Unit> { value, failure -> action(value, failure) })
}

private fun unwrapped(failure: Throwable): Throwable = (failure as? CompletionException)?.cause ?: failure

/** The result of a future that is done. */
private fun <T> CompletableFuture<T>.result(): T = try { get() } catch (e: ExecutionException) { throw e.cause ?: e }

/** Starts a coroutine whose result is a CompletableFuture. Ending the future cancels the coroutine. */
fun <T> CoroutineScope.future(
    context: CoroutineContext = EmptyCoroutineContext, start: CoroutineStart = CoroutineStart.DEFAULT,
    block: suspend CoroutineScope.() -> T,
): CompletableFuture<T> {
    require(start != CoroutineStart.LAZY) { "$start start is not supported" }
    val future = CompletableFuture<T>()
    val coroutine = CompletableFutureCoroutine<T>(newCoroutineContext(context), future)
    future.onEnd { _, _ -> coroutine.cancel() }
    coroutine.begin("future", start.ordinal, coroutine, block)
    return future
}

private fun <T> Job.mirror(result: (Throwable?) -> T): CompletableFuture<T> {
    val future = CompletableFuture<T>()
    future.onEnd { _, failure ->
        val isOther = failure != null && failure !is CancellationException
        cancel(if (isOther) CancellationException("CompletableFuture was completed exceptionally", failure) else failure as CancellationException?)
    }
    invokeOnCompletion { cause ->
        try { future.complete(result(cause)) } catch (e: Throwable) { future.completeExceptionally(e) }
    }
    return future
}

/** A future that ends with this job. Ending the future cancels the job. */
fun Job.asCompletableFuture(): CompletableFuture<Unit> = mirror<Unit> { cause -> if (cause != null) throw cause }

/** A future of this result. Ending the future cancels the job. */
fun <T> Deferred<T>.asCompletableFuture(): CompletableFuture<T> = mirror<T> { getCompleted() }

/** A Deferred of this result. Cancelling it cancels the future. */
fun <T> CompletionStage<T>.asDeferred(): Deferred<T> {
    val future = toCompletableFuture()
    val deferred = CompletableDeferred<T>()
    onEnd { value, failure ->
        runCatching { if (failure == null) deferred.complete(value) else deferred.completeExceptionally(unwrapped(failure)) }
            .onFailure { handleCoroutineException(EmptyCoroutineContext, it) }
    }
    deferred.invokeOnCompletion { cause -> if (cause != null && !future.isDone()) future.cancel(false) }
    return deferred
}

/** Suspends until there is a result, and blocks no thread. Cancelling the wait cancels the future. */
suspend fun <T> CompletionStage<T>.await(): T {
    val future = toCompletableFuture()
    if (future.isDone()) return future.result()
    return suspendCancellableCoroutine<T> { continuation ->
        onEnd { value, failure ->
            if (failure == null) continuation.resume(value) else continuation.resumeWithException(unwrapped(failure))
        }
        continuation.invokeOnCancellation { future.cancel(false) }
    }
}
