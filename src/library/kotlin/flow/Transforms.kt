package kotlinx.coroutines.flow

import kotlin.reflect.KClass
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.internal.*

/** Calls [transform] for each value; it may emit any number of values. */
fun <T, R> Flow<T>.transform(transform: suspend FlowCollector<R>.(value: T) -> Unit): Flow<R> = flow<R> { collect { transform(this, it) } }

/** Passes on what [transform] makes of each value. */
fun <T, R> Flow<T>.map(transform: suspend (value: T) -> R): Flow<R> = mapAs<T, R>(currentOperator(), transform)

/** An operator that only begins with a `map` leaves that out of the trace. */
internal fun <T, R> Flow<T>.mapAs(operator: Int, transform: suspend (value: T) -> R): Flow<R> = UnsafeFlow<R>(operator) { collect { emit(transform(it)) } }

/** What [transform] gives for each value, less the nulls. */
fun <T, R : Any> Flow<T>.mapNotNull(transform: suspend (value: T) -> R?): Flow<R> = mapAs<T, R?>(UNTRACED, transform).filterNotNull<R>()

/** Passes on the values that match. */
fun <T> Flow<T>.filter(predicate: suspend (T) -> Boolean): Flow<T> = UnsafeFlow<T> { collect { if (predicate(it)) emit(it) } }

/** The values that do not pass the test. */
fun <T> Flow<T>.filterNot(predicate: suspend (T) -> Boolean): Flow<T> = filter { !predicate(it) }
fun <T : Any> Flow<T?>.filterNotNull(): Flow<T> = UnsafeFlow<T> { collect { if (it != null) emit(it) } }
inline fun <reified R> Flow<*>.filterIsInstance(): Flow<R> = filter<Any?> { it is R } as Flow<R>
fun <R : Any> Flow<*>.filterIsInstance(klass: KClass<R>): Flow<R> = filter<Any?> { klass.isInstance(it) } as Flow<R>

/** Calls [action] with each value before passing it on. */
fun <T> Flow<T>.onEach(action: suspend (T) -> Unit): Flow<T> = UnsafeFlow<T> {
    collect {
        action(it)
        emit(it)
    }
}

/** Each value with its position, from 0. */
fun <T> Flow<T>.withIndex(): Flow<IndexedValue<T>> = UnsafeFlow<IndexedValue<T>> { collectIndexed { index, value -> emit(IndexedValue<T>(index, value)) } }

/** Emits [initial], and then each result of [operation]. */
fun <T, R> Flow<T>.scan(initial: R, operation: suspend (accumulator: R, value: T) -> R): Flow<R> = runningFold<T, R>(initial, operation)

/** Emits [initial], and then each result of [operation]. */
fun <T, R> Flow<T>.runningFold(initial: R, operation: suspend (accumulator: R, value: T) -> R): Flow<R> = UnsafeFlow<R> {
    emit(initial)
    fold<T, R>(initial) { sum, value -> operation(sum, value).also { emit(it) } }
}

/** Emits the first value, and then each result of [operation]. */
fun <T> Flow<T>.runningReduce(operation: suspend (accumulator: T, value: T) -> T): Flow<T> = UnsafeFlow<T> {
    fold<T, Any?>(Absent) { sum, value -> (if (sum === Absent) value else operation(sum as T, value)).also { emit(it) } }
}

/** Lists of [size] values; the last may be shorter. */
@ExperimentalCoroutinesApi
fun <T> Flow<T>.chunked(size: Int): Flow<List<T>> {
    require(size >= 1) { "Expected positive chunk size, but got $size" }
    return UnsafeFlow<List<T>> {
        var chunk = ArrayList<T>()
        collect { value ->
            chunk.add(value)
            if (chunk.size == size) {
                emit(chunk)
                chunk = ArrayList<T>()
            }
        }
        if (chunk.isNotEmpty()) emit(chunk)
    }
}

/** Skips each value that equals the one before it. */
fun <T> Flow<T>.distinctUntilChanged(): Flow<T> = if (this is StateFlow<*>) this else distinct<T>(null, null)
fun <T> Flow<T>.distinctUntilChanged(areEquivalent: (old: T, new: T) -> Boolean): Flow<T> = distinct<T>(null, areEquivalent as (Any?, Any?) -> Boolean)
/** Skips each value whose key equals that of the one before it. */
fun <T, K> Flow<T>.distinctUntilChangedBy(keySelector: (T) -> K): Flow<T> = distinct<T>(keySelector, null)

private fun <T> Flow<T>.distinct(keyOf: ((T) -> Any?)?, areSame: ((Any?, Any?) -> Boolean)?): Flow<T> =
    if (this is DistinctFlowImpl<*> && isBy(keyOf, areSame)) this else DistinctFlowImpl<T>(this, keyOf, areSame)

private class DistinctFlowImpl<T>(private val upstream: Flow<T>, private val keyOf: ((T) -> Any?)?, private val areSame: ((Any?, Any?) -> Boolean)?) : Flow<T> {
    private val operator: Int = currentOperator()

    fun isBy(key: Any?, comparison: Any?): Boolean = key === keyOf && comparison === areSame

    override suspend fun collect(collector: FlowCollector<T>) {
        var previous: Any? = Absent
        val downstream = collector.tapped<T>(operator)
        upstream.collect { value ->
            val key = if (keyOf == null) value else keyOf.invoke(value)
            if (previous === Absent || !(areSame?.invoke(previous, key) ?: (previous == key))) {
                previous = key
                downstream.emit(value)
            }
        }
    }
}

/** Skips the first [count] values. */
fun <T> Flow<T>.drop(count: Int): Flow<T> {
    require(count >= 0) { "Drop count should be non-negative, but had $count" }
    return UnsafeFlow<T> {
        var toSkip = count
        collect { if (toSkip > 0) toSkip-- else emit(it) }
    }
}

/** Skips values until the first that does not match. */
fun <T> Flow<T>.dropWhile(predicate: suspend (T) -> Boolean): Flow<T> = UnsafeFlow<T> {
    var skipping = true
    collect {
        skipping = skipping && predicate(it)
        if (!skipping) emit(it)
    }
}

/** Passes on the first [count] values, and then stops the upstream with an exception. */
fun <T> Flow<T>.take(count: Int): Flow<T> {
    require(count > 0) { "Requested element count $count should be positive" }
    return UnsafeFlow<T> {
        val owner = Any()
        var left = count
        abortable(owner) {
            collect {
                val isLast = --left <= 0
                emit(it)
                if (isLast) throw AbortFlowException(owner)
            }
        }
    }
}

/** Stops the upstream at the first value that does not match. */
fun <T> Flow<T>.takeWhile(predicate: suspend (T) -> Boolean): Flow<T> = UnsafeFlow<T> {
    collectWhile { value -> predicate(value).also { matches -> if (matches) emit(value) } }
}

/** Like `transform`, until [transform] answers false. */
fun <T, R> Flow<T>.transformWhile(transform: suspend FlowCollector<R>.(value: T) -> Boolean): Flow<R> = flow<R> { collectWhile { transform(this, it) } }
