package kotlinx.coroutines.flow

import kotlin.time.Duration
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.internal.*
import kotlinx.coroutines.selects.*

/** Passes on a value only once no newer one has come for this long. The last one is always passed on. */
@FlowPreview
fun <T> Flow<T>.debounce(timeoutMillis: Long): Flow<T> = if (checkDebounce(timeoutMillis) == 0L) this else debounceBy<T> { timeoutMillis }

/** Passes on a value only once no newer one has come for this long. The last one is always passed on. */
@FlowPreview
fun <T> Flow<T>.debounce(timeout: Duration): Flow<T> = debounce<T>(timeout.toDelayMillis())

@FlowPreview
@OverloadResolutionByLambdaReturnType
fun <T> Flow<T>.debounce(timeoutMillis: (T) -> Long): Flow<T> = debounceBy<T>(timeoutMillis)

@FlowPreview
@OverloadResolutionByLambdaReturnType
fun <T> Flow<T>.debounce(timeout: (T) -> Duration): Flow<T> = debounceBy<T> { timeout(it).toDelayMillis() }

private fun checkDebounce(millis: Long): Long = millis.also { require(it >= 0L) { "Debounce timeout should not be negative" } }

private fun <T> Flow<T>.debounceBy(millisFor: (T) -> Long): Flow<T> = timedFlow<T>("debounce") { origin, held ->
    origin.claimNextCoroutine()
    val values = produce<T> { collect { channel.send(it) } }
    do {
        val millis = if (held.isPresent) checkDebounce(millisFor(held.value as T)) else 0L
        if (millis == 0L) held.pass()
        val isOpen = select<Boolean> {
            if (held.isPresent) onTimeout(millis) { held.pass(); true }
            values.onReceiveCatching { held.replace(it) }
        }
    } while (isOpen)
    held.pass()
}

/** At the end of each period, passes on the latest value that came in it. */
@FlowPreview
fun <T> Flow<T>.sample(periodMillis: Long): Flow<T> {
    require(periodMillis > 0) { "Sample period should be positive" }
    return timedFlow<T>("sample") { origin, held ->
        origin.claimNextCoroutine()
        val values = produce<T>(capacity = Channel.CONFLATED) { collect { channel.send(it) } }
        origin.claimNextCoroutine()
        val ticks = produce<Unit> {
            while (true) {
                delay(periodMillis)
                send(Unit)
            }
        }
        whileSelect {
            values.onReceiveCatching { held.replace(it) }
            ticks.onReceive { held.pass(); true }
        }
        ticks.cancel(ChildCancelledException())
    }
}

/** At the end of each period, passes on the latest value that came in it. */
@FlowPreview
fun <T> Flow<T>.sample(period: Duration): Flow<T> = sample<T>(period.toDelayMillis())

/** Fails with a TimeoutCancellationException if the upstream takes longer than this over a value. */
@FlowPreview
fun <T> Flow<T>.timeout(timeout: Duration): Flow<T> = timedFlow<T>("timeout") { _, held ->
    if (!timeout.isPositive()) throw TimeoutCancellationException("Timed out immediately")
    val values = buffer(Channel.RENDEZVOUS).produceIn(this)
    whileSelect {
        values.onReceiveCatching { held.replace(it).also { held.pass() } }
        onTimeout(timeout) { throw TimeoutCancellationException("Timed out waiting for $timeout") }
    }
}

private fun <T> timedFlow(operator: String, block: suspend CoroutineScope.(Origin, HeldValue<T>) -> Unit): Flow<T> = launchingFlow<T>(operator) { origin ->
    val held = HeldValue<T>(this)
    flowScope { block(this, origin, held) }
}

/** The latest value that has not been passed on. */
private class HeldValue<T>(private val downstream: FlowCollector<T>) {
    var value: Any? = Absent
    val isPresent: Boolean get() = value !== Absent

    /** False if the channel is closed. Its failure is thrown. */
    fun replace(received: ChannelResult<T>): Boolean {
        received.exceptionOrNull()?.let { throw it }
        if (received.isSuccess) value = received.getOrThrow()
        return received.isSuccess
    }

    suspend fun pass() {
        val passed = value
        value = Absent
        if (passed !== Absent) downstream.emit(passed as T)
    }
}
