package kotlinx.coroutines.flow.internal

import java.util.concurrent.atomic.AtomicInteger
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.sync.Semaphore

internal class ChannelFlowTransformLatest<T, R>(
    private val upstream: Flow<T>,
    private val action: suspend FlowCollector<R>.(T) -> Unit,
    origin: Origin,
    buffering: Buffering,
) : ChannelFlow<R>(origin, buffering) {
    override fun rebuilt(buffering: Buffering): Flow<R> = ChannelFlowTransformLatest<T, R>(upstream, action, origin, buffering)
    override fun toString(): String = "$upstream -> ${super.toString()}"

    override suspend fun sendAll(scope: ProducerScope<R>): Unit = coroutineScope {
        val sender = SendingCollector<R>(scope.channel)
        var latest: Job? = null
        upstream.collect { value ->
            latest?.cancel(ChildCancelledException())
            latest?.join()
            origin.claimNextCoroutine()
            latest = launch(start = CoroutineStart.UNDISPATCHED) { action(sender, value) }
        }
    }
}

/** As in the real library, a merge's channel always suspends when it is full, whatever `buffer` has asked for. */
internal abstract class MergingFlow<T>(origin: Origin, buffering: Buffering) : ChannelFlow<T>(origin, buffering) {
    protected fun ProducerScope<T>.launchSending(source: Flow<T>, onEnd: () -> Unit) {
        val sender = SendingCollector<T>(channel)
        origin.claimNextCoroutine()
        launch { try { source.collect(sender) } finally { onEnd() } }
    }

    override fun openChannel(scope: CoroutineScope): ReceiveChannel<T> = startProducer(scope, BufferOverflow.SUSPEND, CoroutineStart.DEFAULT)
}

internal class ChannelLimitedFlowMerge<T>(private val flows: Iterable<Flow<T>>, origin: Origin, buffering: Buffering) :
    MergingFlow<T>(origin, buffering) {
    override fun rebuilt(buffering: Buffering): Flow<T> = ChannelLimitedFlowMerge<T>(flows, origin, buffering)

    override suspend fun sendAll(scope: ProducerScope<T>) {
        for (source in flows) scope.launchSending(source) {}
    }
}

internal class ChannelFlowMerge<T>(private val flows: Flow<Flow<T>>, private val concurrency: Int, origin: Origin, buffering: Buffering) :
    MergingFlow<T>(origin, buffering) {
    override fun rebuilt(buffering: Buffering): Flow<T> = ChannelFlowMerge<T>(flows, concurrency, origin, buffering)
    override fun detail(): String = "concurrency=$concurrency"

    override suspend fun sendAll(scope: ProducerScope<T>) {
        val places = Semaphore(concurrency)
        flows.collect { source ->
            scope.ensureActive()
            places.acquire()
            scope.launchSending(source) { places.release() }
        }
    }
}

/** Calls [action] with the latest value of each flow, once all have one and whenever any changes. It reuses the array. */
internal suspend fun collectCombined(flows: List<Flow<*>>, origin: Origin, action: suspend (Array<Any?>) -> Unit): Unit = flowScope {
    if (flows.isEmpty()) return@flowScope
    val updates = Channel<IndexedValue<Any?>>(flows.size)
    val running = AtomicInteger(flows.size)
    for (index in flows.indices) {
        origin.claimNextCoroutine()
        launch {
            try {
                flows[index].collect { value ->
                    updates.send(IndexedValue<Any?>(index, value))
                    // Lets the other flows have their turn.
                    yield()
                }
            } finally {
                if (running.decrementAndGet() == 0) updates.close()
            }
        }
    }
    val latest = Array<Any?>(flows.size) { Absent }
    var missing = flows.size
    // A batch takes the updates that are ready, up to the first flow that comes a second time.
    val lastBatchOf = IntArray(flows.size)
    var batch = 0
    while (true) {
        var update: IndexedValue<Any?>? = updates.receiveCatching().getOrNull() ?: break
        batch++
        while (update != null) {
            val index = update.index
            if (latest[index] === Absent) missing--
            latest[index] = update.value
            update = if (lastBatchOf[index] == batch) null else updates.tryReceive().getOrNull()
            lastBatchOf[index] = batch
        }
        if (missing == 0) action(latest)
    }
}
