package kotlinx.coroutines.flow

import kotlinx.coroutines.*
import kotlinx.coroutines.flow.internal.*

@FlowPreview
const val DEFAULT_CONCURRENCY_PROPERTY_NAME: String = "kotlinx.coroutines.flow.defaultConcurrency"

/** How many flows `flatMapMerge` collects at once, unless it is told. */
@FlowPreview
val DEFAULT_CONCURRENCY: Int get() = 16

/** Collects each of the flows to its end before it asks for the next. */
@ExperimentalCoroutinesApi
fun <T> Flow<Flow<T>>.flattenConcat(): Flow<T> = UnsafeFlow<T> { collect { emitAll(it) } }

/** Makes a flow of each value, and collects it to its end before it asks for the next. */
@ExperimentalCoroutinesApi
fun <T, R> Flow<T>.flatMapConcat(transform: suspend (value: T) -> Flow<R>): Flow<R> = mapAs<T, Flow<R>>(UNTRACED, transform).flattenConcat<R>()

/** Collects up to [concurrency] of the flows at once, and passes on their values as they come. */
@ExperimentalCoroutinesApi
fun <T> Flow<Flow<T>>.flattenMerge(concurrency: Int = DEFAULT_CONCURRENCY): Flow<T> = merged<T>("flattenMerge", concurrency)

private fun <T> Flow<Flow<T>>.merged(operator: String, concurrency: Int): Flow<T> {
    require(concurrency > 0) { "Expected positive concurrency level, but had $concurrency" }
    return if (concurrency > 1) ChannelFlowMerge<T>(this, concurrency, Origin(operator), defaultBuffering()) else flattenConcat<T>()
}

/** Makes a flow of each value, and collects up to [concurrency] of them at once. */
@ExperimentalCoroutinesApi
fun <T, R> Flow<T>.flatMapMerge(concurrency: Int = DEFAULT_CONCURRENCY, transform: suspend (value: T) -> Flow<R>): Flow<R> =
    mapAs<T, Flow<R>>(UNTRACED, transform).merged<R>("flatMapMerge", concurrency)

/** Collects all the flows at once, and passes on their values as they come. */
fun <T> Iterable<Flow<T>>.merge(): Flow<T> = ChannelLimitedFlowMerge<T>(this, Origin("merge"), defaultBuffering())

/** Collects all the flows at once, and passes on their values as they come. */
fun <T> merge(vararg flows: Flow<T>): Flow<T> = flows.asList().merge<T>()

/** Like `transform`, but a new value cancels the work on the one before. */
@ExperimentalCoroutinesApi
fun <T, R> Flow<T>.transformLatest(transform: suspend FlowCollector<R>.(value: T) -> Unit): Flow<R> = latest<T, R>("transformLatest", transform)

internal fun <T, R> Flow<T>.latest(operator: String, transform: suspend FlowCollector<R>.(T) -> Unit): Flow<R> =
    ChannelFlowTransformLatest<T, R>(this, transform, Origin(operator), defaultBuffering())

/** Makes a flow of each value, and cancels the one before. */
@ExperimentalCoroutinesApi
fun <T, R> Flow<T>.flatMapLatest(transform: suspend (value: T) -> Flow<R>): Flow<R> = latest<T, R>("flatMapLatest") { transform(it).collect(this) }

/** Like `map`, but a new value cancels the work on the one before. */
@ExperimentalCoroutinesApi
fun <T, R> Flow<T>.mapLatest(transform: suspend (value: T) -> R): Flow<R> = latest<T, R>("mapLatest") { emit(transform(it)) }
