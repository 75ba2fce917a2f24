package kotlinx.coroutines.flow

import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.internal.*

/** A hot flow that always has a value. Subscribers get the latest one, and never the same one twice in a row. */
interface StateFlow<out T> : SharedFlow<T> {
    /** The latest value. */
    val value: T
}

/** A state flow whose value you set. */
interface MutableStateFlow<T> : StateFlow<T>, MutableSharedFlow<T> {
    /** Setting an equal value does nothing. */
    override var value: T
    /** Sets the value, atomically, if it equals [expect]. */
    fun compareAndSet(expect: T, update: T): Boolean
}

/** A hot flow that holds one value. Slow subscribers skip to the latest. */
fun <T> MutableStateFlow(value: T): MutableStateFlow<T> = StateFlowImpl<T>(StateCell(value))

/** Changes the value atomically. [function] runs again if another thread gets in between. */
inline fun <T> MutableStateFlow<T>.update(function: (T) -> T) { getAndUpdate<T>(function) }

inline fun <T> MutableStateFlow<T>.getAndUpdate(function: (T) -> T): T {
    var old = value
    while (!compareAndSet(old, function(old))) old = value
    return old
}

inline fun <T> MutableStateFlow<T>.updateAndGet(function: (T) -> T): T {
    var new: Any? = null
    getAndUpdate<T> { old -> function(old).also { new = it } }
    return new as T
}

/** A view through which the value cannot be set. */
fun <T> MutableStateFlow<T>.asStateFlow(): StateFlow<T> = ReadonlyStateFlow<T>(this)

private interface ConflatedFlow<T> : HotFlow<T> {
    override fun satisfies(later: Buffering): Boolean = later.overflow == BufferOverflow.DROP_OLDEST && later.capacity <= 1 || super.satisfies(later)
}

private class ReadonlyStateFlow<T>(source: StateFlow<T>) : StateFlow<T> by source, ConflatedFlow<T>

private class StateFlowImpl<T>(private val cell: StateCell) : MutableStateFlow<T>, ConflatedFlow<T> {
    private val operator: Int = currentOperator()

    override var value: T
        get() = cell.value as T
        set(value) { cell.set(value) }

    override val subscriptionCount: StateFlow<Int> by lazy { SubscriptionCountStateFlow(cell.counts()) }
    override val replayCache: List<T> get() = listOf<T>(value)
    override fun compareAndSet(expect: T, update: T): Boolean = cell.compareAndSet(expect, update)
    override fun tryEmit(value: T): Boolean = cell.set(value)
    override suspend fun emit(value: T) { cell.set(value) }
    override fun resetReplayCache(): Unit = throw UnsupportedOperationException("MutableStateFlow.resetReplayCache is not supported")

    override suspend fun collect(collector: FlowCollector<T>): Nothing {
        val context = currentCoroutineContext()
        val downstream = collector.tapped<T>(operator)
        val subscriber = cell.subscribe()
        try {
            collector.subscribed()
            var emitted: Any? = Absent
            while (true) {
                val current = cell.value
                context.ensureActive()
                if (emitted != current) {
                    downstream.emit(current as T)
                    emitted = current
                }
                cell.awaitChange(subscriber)
            }
        } finally {
            cell.unsubscribe(subscriber)
        }
    }
}
