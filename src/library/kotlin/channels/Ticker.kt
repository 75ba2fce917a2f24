package kotlinx.coroutines.channels

import kotlin.coroutines.*
import kotlinx.coroutines.*

@ObsoleteCoroutinesApi
enum class TickerMode {
    /** Keeps to the beat, skipping the ticks that a slow receiver misses. */
    FIXED_PERIOD,
    /** Waits the whole delay after each tick is received. */
    FIXED_DELAY,
}

/** A channel that gives `Unit` every [delayMillis], until it is cancelled. */
@ObsoleteCoroutinesApi
fun ticker(
    delayMillis: Long,
    initialDelayMillis: Long = delayMillis,
    context: CoroutineContext = EmptyCoroutineContext,
    mode: TickerMode = TickerMode.FIXED_PERIOD,
): ReceiveChannel<Unit> {
    require(delayMillis >= 0) { "Expected non-negative delay, but has $delayMillis ms" }
    require(initialDelayMillis >= 0) { "Expected non-negative initial delay, but has $initialDelayMillis ms" }
    val coroutine = ProducerCoroutine<Unit>(GlobalScope.newCoroutineContext(Dispatchers.Unconfined + context), Channel<Unit>())
    coroutine.begin<SendChannel<Unit>>("ticker", CoroutineStart.DEFAULT.ordinal, coroutine) {
        val period = nanosOf(delayMillis)
        var beat = System.nanoTime() + nanosOf(initialDelayMillis)
        delay(initialDelayMillis)
        while (true) {
            send(Unit)
            if (mode == TickerMode.FIXED_DELAY || period == 0L) {
                delay(delayMillis)
            } else {
                val now = System.nanoTime()
                beat += period
                if (beat - now <= 0) beat = now + period - (now - beat) % period
                delay((beat - now) / NANOS_PER_MILLI)
            }
        }
    }
    return coroutine
}

private const val NANOS_PER_MILLI: Long = 1_000_000L

private fun nanosOf(millis: Long): Long = if (millis >= Long.MAX_VALUE / NANOS_PER_MILLI) Long.MAX_VALUE else millis * NANOS_PER_MILLI
