package kotlinx.coroutines.flow.internal

import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

/** What neighbouring calls of `flowOn`, `buffer` and `conflate` have asked of the one channel that they share. */
internal data class Buffering(
    val context: CoroutineContext = EmptyCoroutineContext,
    val capacity: Int = Channel.OPTIONAL_CHANNEL,
    val overflow: BufferOverflow = BufferOverflow.SUSPEND,
) {
    /** The upstream context wins. Capacities add up, unless the later buffer drops values and so never fills. */
    fun then(later: Buffering): Buffering {
        val joined = later.context + context
        if (later.overflow != BufferOverflow.SUSPEND) return Buffering(joined, later.capacity, later.overflow)
        val total = when {
            // Both defaults are negative, and OPTIONAL_CHANNEL is the lesser.
            capacity < 0 || later.capacity < 0 -> maxOf(capacity, later.capacity)
            else -> minOf(capacity.toLong() + later.capacity, Channel.UNLIMITED.toLong()).toInt()
        }
        return Buffering(joined, total, overflow)
    }

    fun origin(): Origin = Origin(
        when {
            context !== EmptyCoroutineContext -> "flowOn"
            capacity == Channel.OPTIONAL_CHANNEL -> "produceIn"
            capacity == 0 && overflow == BufferOverflow.DROP_OLDEST -> "conflate"
            else -> "buffer"
        },
    )

    fun described(): List<String> = listOfNotNull(
        if (context !== EmptyCoroutineContext) "context=$context" else null,
        if (capacity != Channel.OPTIONAL_CHANNEL) "capacity=$capacity" else null,
        if (overflow != BufferOverflow.SUSPEND) "onBufferOverflow=$overflow" else null,
    )
}

internal fun defaultBuffering(): Buffering = Buffering(capacity = Channel.BUFFERED)

internal interface FusibleFlow<T> : Flow<T> {
    fun fuse(later: Buffering): Flow<T>
}

internal fun <T> Flow<T>.buffered(buffering: Buffering): Flow<T> =
    if (this is FusibleFlow<*>) (this as FusibleFlow<T>).fuse(buffering) else ChannelFlowOperatorImpl<T>(this, buffering)

/** A flow whose values come through a channel, from a coroutine of their own. */
internal abstract class ChannelFlow<T>(val origin: Origin, val buffering: Buffering) : FusibleFlow<T> {
    protected val operator: Int = currentOperator()

    protected abstract fun rebuilt(buffering: Buffering): Flow<T>
    protected abstract suspend fun sendAll(scope: ProducerScope<T>)
    protected open fun detail(): String? = null

    /** The flow without its channel, if that serves only `buffering`. */
    open fun unbuffered(): Flow<T>? = null

    override fun fuse(later: Buffering): Flow<T> {
        val fused = buffering.then(later)
        return if (fused == buffering) this else rebuilt(fused)
    }

    protected fun startProducer(scope: CoroutineScope, overflow: BufferOverflow, start: CoroutineStart): ReceiveChannel<T> {
        val capacity = if (buffering.capacity == Channel.OPTIONAL_CHANNEL) Channel.BUFFERED else buffering.capacity
        origin.claimNextCoroutine()
        return scope.produce<T>(buffering.context, capacity, overflow, start, null) { sendAll(this) }
    }

    // Atomic, so that the upstream's `finally` blocks run even if it is cancelled before it is dispatched.
    open fun openChannel(scope: CoroutineScope): ReceiveChannel<T> = startProducer(scope, buffering.overflow, CoroutineStart.ATOMIC)

    override suspend fun collect(collector: FlowCollector<T>): Unit = coroutineScope { collector.tapped<T>(operator).emitAll(openChannel(this)) }
    override fun toString(): String = "$classSimpleName[${(listOfNotNull(detail()) + buffering.described()).joinToString()}]"
}

internal class SendingCollector<T>(private val channel: SendChannel<T>) : FlowCollector<T> {
    override suspend fun emit(value: T): Unit = channel.send(value)
}

/** What `flowOn` and `buffer` make of a flow that has no channel yet. */
internal class ChannelFlowOperatorImpl<T>(private val upstream: Flow<T>, buffering: Buffering) : ChannelFlow<T>(buffering.origin(), buffering) {
    override fun rebuilt(buffering: Buffering): Flow<T> = ChannelFlowOperatorImpl<T>(upstream, buffering)
    override fun unbuffered(): Flow<T> = upstream
    override suspend fun sendAll(scope: ProducerScope<T>): Unit = upstream.collect(SendingCollector<T>(scope.channel))
    override fun toString(): String = "$upstream -> ${super.toString()}"

    override suspend fun collect(collector: FlowCollector<T>) {
        if (buffering.capacity != Channel.OPTIONAL_CHANNEL) return super.collect(collector)
        val outer = currentCoroutineContext()
        val inner = plusWithCopies(outer, buffering.context)
        when {
            inner == outer -> upstream.collect(collector.tapped<T>(operator))
            inner[ContinuationInterceptor] != outer[ContinuationInterceptor] -> super.collect(collector)
            else -> ContextSwitch(inner).run<FlowCollector<T>>(collector.emittingIn(outer).tapped<T>(operator)) { upstream.collect(it) }
        }
    }
}

private fun <T> FlowCollector<T>.emittingIn(context: CoroutineContext): FlowCollector<T> {
    if (this is SendingCollector<*> || this is NopCollector) return this
    val switch = ContextSwitch(context)
    val pass: suspend (T) -> Unit = { emit(it) }
    return FlowCollector<T> { switch.run<T>(it, pass) }
}
