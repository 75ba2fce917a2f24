package kotlinx.coroutines.flow

import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.internal.*

/** A hot flow: every subscriber gets each value that is emitted while it collects. It never completes. */
interface SharedFlow<out T> : Flow<T> {
    /** The values that a new subscriber gets first. */
    val replayCache: List<T>
    /** Subscribes until the coroutine is cancelled. */
    override suspend fun collect(collector: FlowCollector<T>): Nothing
}

/** A shared flow that you emit into. */
interface MutableSharedFlow<T> : SharedFlow<T>, FlowCollector<T> {
    /** Suspends while a subscriber is too far behind. With no subscribers it never does. */
    override suspend fun emit(value: T)
    /** Emits, unless that would suspend. */
    fun tryEmit(value: T): Boolean
    /** How many collectors there are. */
    val subscriptionCount: StateFlow<Int>
    @ExperimentalCoroutinesApi fun resetReplayCache()
}

/** A hot flow that keeps [replay] values for new subscribers, and [extraBufferCapacity] more for slow ones. */
fun <T> MutableSharedFlow(replay: Int = 0, extraBufferCapacity: Int = 0, onBufferOverflow: BufferOverflow = BufferOverflow.SUSPEND): MutableSharedFlow<T> {
    require(replay >= 0) { "replay cannot be negative, but was $replay" }
    require(extraBufferCapacity >= 0) { "extraBufferCapacity cannot be negative, but was $extraBufferCapacity" }
    // The runtime reads it as unsigned, so the sum cannot overflow.
    val capacity = replay + extraBufferCapacity
    require(capacity != 0 || onBufferOverflow == BufferOverflow.SUSPEND) {
        "replay or extraBufferCapacity must be positive with non-default onBufferOverflow strategy $onBufferOverflow"
    }
    return SharedFlowImpl<T>(SharedBuffer(replay, capacity, onBufferOverflow.ordinal), currentOperator())
}

/** A shared flow runs in no context and is a buffer itself, so some requests need no channel. */
internal interface HotFlow<T> : FusibleFlow<T>, CancellableFlow<T> {
    fun satisfies(later: Buffering): Boolean =
        later.overflow == BufferOverflow.SUSPEND && (later.capacity == Channel.RENDEZVOUS || later.capacity == Channel.OPTIONAL_CHANNEL)

    override fun fuse(later: Buffering): Flow<T> = if (satisfies(later)) this else ChannelFlowOperatorImpl<T>(this, later)
}

internal open class SharedFlowImpl<T>(private val shared: SharedBuffer, private val operator: Int) : MutableSharedFlow<T>, HotFlow<T> {
    override val subscriptionCount: StateFlow<Int> by lazy { SubscriptionCountStateFlow(shared.counts()) }
    override val replayCache: List<T> get() = shared.replayed().toList() as List<T>
    override suspend fun emit(value: T): Unit = shared.emit(value)
    override fun tryEmit(value: T): Boolean = shared.tryEmit(value)
    override fun resetReplayCache(): Unit = shared.resetReplay()

    override suspend fun collect(collector: FlowCollector<T>): Nothing {
        val context = currentCoroutineContext()
        val downstream = collector.tapped<T>(operator)
        val subscriber = shared.subscribe()
        try {
            collector.subscribed()
            while (true) {
                val value = shared.take(subscriber)
                if (value === subscriber) {
                    shared.awaitValue(subscriber)
                } else {
                    context.ensureActive()
                    downstream.emit(value as T)
                }
            }
        } finally {
            shared.unsubscribe(subscriber)
        }
    }
}

@JvmClass("kotlinx.coroutines.flow.internal.SubscriptionCountStateFlow")
internal class SubscriptionCountStateFlow(counts: SharedBuffer) : SharedFlowImpl<Int>(counts, UNTRACED), StateFlow<Int> {
    override val value: Int get() = replayCache[0]
}

/** A view through which nothing can be emitted. */
fun <T> MutableSharedFlow<T>.asSharedFlow(): SharedFlow<T> = ReadonlySharedFlow<T>(this)

private class ReadonlySharedFlow<T>(source: SharedFlow<T>) : SharedFlow<T> by source, HotFlow<T>

/** A view that is no SharedFlow. */
@ExperimentalCoroutinesApi
fun <T> SharedFlow<T>.asFlow(): Flow<T> = flow<T> { collect { emit(it) } }

/** Calls [action] once the subscriber is registered, so that it misses nothing that is emitted from then on. */
fun <T> SharedFlow<T>.onSubscription(action: suspend FlowCollector<T>.() -> Unit): SharedFlow<T> = SubscribedSharedFlow<T>(this, action)
fun <T> StateFlow<T>.onSubscription(action: suspend FlowCollector<T>.() -> Unit): StateFlow<T> = SubscribedStateFlow<T>(this, action)

private open class SubscribedSharedFlow<T>(private val source: SharedFlow<T>, private val action: suspend FlowCollector<T>.() -> Unit) : SharedFlow<T> {
    override val replayCache: List<T> get() = source.replayCache
    override suspend fun collect(collector: FlowCollector<T>): Nothing = source.collect(SubscribedCollector<T>(collector, action))
}

private class SubscribedStateFlow<T>(private val state: StateFlow<T>, action: suspend FlowCollector<T>.() -> Unit) :
    SubscribedSharedFlow<T>(state, action), StateFlow<T> {
    override val value: T get() = state.value
}

private class SubscribedCollector<T>(val downstream: FlowCollector<T>, val action: suspend FlowCollector<T>.() -> Unit) : FlowCollector<T> by downstream

/** Runs the actions of `onSubscription`, from the upstream down. */
internal suspend fun <T> FlowCollector<T>.subscribed() {
    val pending = this as? SubscribedCollector<T> ?: return
    pending.downstream.checked<T> { pending.action.invoke(it) }
    pending.downstream.subscribed<T>()
}
