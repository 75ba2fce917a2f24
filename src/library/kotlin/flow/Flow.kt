package kotlinx.coroutines.flow

import kotlinx.coroutines.*
import kotlinx.coroutines.flow.internal.*

/** Values that are produced one after another, anew for each call of `collect`. */
interface Flow<out T> {
    /** Runs the flow in this coroutine, and hands each value to [collector]. */
    suspend fun collect(collector: FlowCollector<T>)
}

/** What a flow hands its values to. */
fun interface FlowCollector<in T> {
    /** Passes a value downstream, and returns once that has dealt with it. */
    suspend fun emit(value: T)
}

/** A base for flows of your own, with the checks that `flow { }` makes. */
@ExperimentalCoroutinesApi
abstract class AbstractFlow<T> : Flow<T>, CancellableFlow<T> {
    final override suspend fun collect(collector: FlowCollector<T>): Unit = collector.checked<T> { collectSafely(it) }
    abstract suspend fun collectSafely(collector: FlowCollector<T>)
}

/** A cold flow: [block] runs in the collector's coroutine, once for each `collect`. */
fun <T> flow(block: suspend FlowCollector<T>.() -> Unit): Flow<T> = SafeFlow<T>(block)

private class SafeFlow<T>(private val block: suspend FlowCollector<T>.() -> Unit) : AbstractFlow<T>() {
    private val operator: Int = currentOperator()
    override suspend fun collectSafely(collector: FlowCollector<T>): Unit = block(collector.tapped<T>(operator))
}

/** A flow that completes at once. */
fun <T> emptyFlow(): Flow<T> = EmptyFlow

private object EmptyFlow : Flow<Nothing> {
    override suspend fun collect(collector: FlowCollector<Nothing>) {}
}

/** A flow of these values. It does not check for cancellation. */
fun <T> flowOf(vararg elements: T): Flow<T> = ValuesFlow<T>("flowOf", 1) { for (element in elements) emit(element) }
fun <T> flowOf(value: T): Flow<T> = ValuesFlow<T>("flowOf", 2) { emit(value) }

fun <T> (() -> T).asFlow(): Flow<T> = ValuesFlow<T>("asFlow", 1) { emit(this@asFlow.invoke()) }
fun <T> (suspend () -> T).asFlow(): Flow<T> = ValuesFlow<T>("asFlow", 2) { emit(this@asFlow.invoke()) }
/** A flow of these values. It does not check for cancellation. */
fun <T> Iterable<T>.asFlow(): Flow<T> = ValuesFlow<T>("asFlow", 3) { for (element in this@asFlow) emit(element) }
fun <T> Iterator<T>.asFlow(): Flow<T> = ValuesFlow<T>("asFlow", 4) { while (hasNext()) emit(next()) }
fun <T> Sequence<T>.asFlow(): Flow<T> = ValuesFlow<T>("asFlow", 5) { for (element in this@asFlow) emit(element) }
fun <T> Array<T>.asFlow(): Flow<T> = ValuesFlow<T>("asFlow", 6) { for (element in this@asFlow) emit(element) }
fun IntArray.asFlow(): Flow<Int> = ValuesFlow<Int>("asFlow", 7) { for (element in this@asFlow) emit(element) }
fun LongArray.asFlow(): Flow<Long> = ValuesFlow<Long>("asFlow", 8) { for (element in this@asFlow) emit(element) }
/** A flow of these numbers. It does not check for cancellation. */
fun IntRange.asFlow(): Flow<Int> = ValuesFlow<Int>("asFlow", 9) { for (number in first..last) emit(number) }
fun LongRange.asFlow(): Flow<Long> = ValuesFlow<Long>("asFlow", 10) { for (number in first..last) emit(number) }

/** It prints as the class that kotlinc makes for that overload of the builder. */
private class ValuesFlow<T>(private val builder: String, private val overload: Int, block: suspend FlowCollector<T>.() -> Unit) : UnsafeFlow<T>(currentOperator(), block) {
    override fun toString(): String = "kotlinx.coroutines.flow.FlowKt__BuildersKt\$$builder\$\$inlined\$unsafeFlow\$$overload@$hexAddress"
}

/** A flow that checks for cancellation at each emission. */
internal interface CancellableFlow<out T> : Flow<T>

/** Checks for cancellation before each value, as `flow { }` does. */
fun <T> Flow<T>.cancellable(): Flow<T> = if (this is CancellableFlow<*>) this else CancellableFlowImpl<T>(this)

private class CancellableFlowImpl<T>(private val upstream: Flow<T>) : CancellableFlow<T> {
    override suspend fun collect(collector: FlowCollector<T>): Unit = upstream.collect { value ->
        currentCoroutineContext().ensureActive()
        collector.emit(value)
    }
}
