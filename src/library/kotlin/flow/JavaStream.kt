package kotlinx.coroutines.stream

import java.util.concurrent.atomic.AtomicBoolean
import java.util.stream.Stream
import kotlinx.coroutines.flow.*

/** The stream's elements, as a flow that can be collected once and then closes it. */
fun <T> Stream<T>.consumeAsFlow(): Flow<T> = StreamFlow<T>(this)

private class StreamFlow<T>(private val source: Stream<T>) : Flow<T> {
    private val isTaken: AtomicBoolean = AtomicBoolean()

    override suspend fun collect(collector: FlowCollector<T>) {
        check(!isTaken.getAndSet(true)) { "Stream.consumeAsFlow can be collected only once" }
        source.use { for (element in it) collector.emit(element) }
    }
}
