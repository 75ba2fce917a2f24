package kotlinx.coroutines.flow

import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.*

// Overloads that win over the ordinary ones where those would be a mistake, and say so.

@Deprecated("Inside a flow, this would ask the outer scope. Write `currentCoroutineContext().isActive`.", level = DeprecationLevel.ERROR)
val FlowCollector<*>.isActive: Boolean get() = rejected()

@Deprecated("Inside a flow, this would be the outer scope's context. Write `currentCoroutineContext()`.", level = DeprecationLevel.ERROR)
val FlowCollector<*>.coroutineContext: CoroutineContext get() = rejected()

@Deprecated("Inside a flow, this would cancel the outer scope. Write `currentCoroutineContext().cancel()`.", level = DeprecationLevel.ERROR)
fun FlowCollector<*>.cancel(cause: CancellationException? = null): Unit = rejected()

@Deprecated("A SharedFlow checks for cancellation already.", level = DeprecationLevel.ERROR)
fun <T> SharedFlow<T>.cancellable(): Flow<T> = rejected()

@Deprecated("A SharedFlow has no upstream whose context could change.", level = DeprecationLevel.ERROR)
fun <T> SharedFlow<T>.flowOn(context: CoroutineContext): Flow<T> = rejected()

@Deprecated("A StateFlow is conflated already.", level = DeprecationLevel.ERROR)
fun <T> StateFlow<T>.conflate(): Flow<T> = rejected()

@Deprecated("A StateFlow skips equal values already.", level = DeprecationLevel.ERROR)
fun <T> StateFlow<T>.distinctUntilChanged(): Flow<T> = rejected()

private fun rejected(): Nothing = throw UnsupportedOperationException("Not implemented, should not be called")

@Deprecated("A SharedFlow never fails, so this can catch only what `onSubscription` throws.")
fun <T> SharedFlow<T>.catch(action: suspend FlowCollector<T>.(cause: Throwable) -> Unit): Flow<T> = plain().catch<T>(action)

@Deprecated("A SharedFlow never fails, so there is nothing to retry.")
fun <T> SharedFlow<T>.retry(retries: Long = Long.MAX_VALUE, predicate: suspend (cause: Throwable) -> Boolean = { true }): Flow<T> =
    plain().retry<T>(retries, predicate)

@Deprecated("A SharedFlow never fails, so there is nothing to retry.")
fun <T> SharedFlow<T>.retryWhen(predicate: suspend FlowCollector<T>.(cause: Throwable, attempt: Long) -> Boolean): Flow<T> = plain().retryWhen<T>(predicate)

@Deprecated("A SharedFlow never completes, so this never returns.")
suspend fun <T> SharedFlow<T>.toList(): List<T> = plain().toList<T>()

@Deprecated("A SharedFlow never completes, so this never returns.")
suspend fun <T> SharedFlow<T>.toSet(): Set<T> = plain().toSet<T>()

@Deprecated("A SharedFlow never completes, so this never returns.")
suspend fun <T> SharedFlow<T>.count(): Int = plain().count<T>()

@Deprecated("A SharedFlow never completes, so this never returns.")
suspend fun <T> SharedFlow<T>.last(): T = plain().last<T>()

/** Adds each value to [destination] until the coroutine is cancelled. */
suspend fun <T> SharedFlow<T>.toList(destination: MutableList<T>): Nothing = collect { destination.add(it) }
suspend fun <T> SharedFlow<T>.toSet(destination: MutableSet<T>): Nothing = collect { destination.add(it) }

/** Like `collect`, but a new value cancels [action] for the one before. */
suspend fun <T> SharedFlow<T>.collectLatest(action: suspend (value: T) -> Unit): Nothing {
    plain().collectLatest<T>(action)
    error("SharedFlow never completes, this call should never return.")
}

private fun <T> SharedFlow<T>.plain(): Flow<T> = this

// Names that collections and reactive streams have.

@Deprecated("A flow has no `forEach`. Write `collect { }`, or `onEach { }` to pass the values on.", level = DeprecationLevel.ERROR)
fun <T> Flow<T>.forEach(action: suspend (value: T) -> Unit): Unit = rejected()

@Deprecated("Write `collect { }`, or `onEach { }.launchIn(scope)`.", level = DeprecationLevel.ERROR)
fun <T> Flow<T>.subscribe(onEach: suspend (T) -> Unit): Unit = rejected()

@Deprecated("Choose among `flatMapConcat`, `flatMapMerge` and `flatMapLatest`.", level = DeprecationLevel.ERROR)
fun <T, R> Flow<T>.flatMap(mapper: suspend (T) -> Flow<R>): Flow<R> = rejected()

@Deprecated("Write `flatMapLatest`.", level = DeprecationLevel.ERROR)
fun <T, R> Flow<T>.switchMap(transform: suspend (value: T) -> Flow<R>): Flow<R> = rejected()

@Deprecated("Choose between `flattenConcat` and `flattenMerge`.", level = DeprecationLevel.ERROR)
fun <T> Flow<Flow<T>>.flatten(): Flow<T> = rejected()

@Deprecated("Write `flowOn`, which changes the context of all that is upstream.", level = DeprecationLevel.ERROR)
fun <T> Flow<T>.subscribeOn(context: CoroutineContext): Flow<T> = rejected()

@Deprecated("A flow is collected in the collector's context, so call `collect` in the one that you want.", level = DeprecationLevel.ERROR)
fun <T> Flow<T>.observeOn(context: CoroutineContext): Flow<T> = rejected()
