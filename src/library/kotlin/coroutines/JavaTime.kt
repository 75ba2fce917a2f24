package kotlinx.coroutines.time

import java.time.Duration
import kotlin.contracts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.selects.*

suspend fun delay(duration: Duration): Unit = kotlinx.coroutines.delay(duration.asDelay())

suspend fun <T> withTimeout(duration: Duration, block: suspend CoroutineScope.() -> T): T {
    contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }
    return kotlinx.coroutines.withTimeout(duration.asDelay(), block)
}

suspend fun <T> withTimeoutOrNull(duration: Duration, block: suspend CoroutineScope.() -> T): T? =
    kotlinx.coroutines.withTimeoutOrNull(duration.asDelay(), block)

@FlowPreview fun <T> Flow<T>.debounce(timeout: Duration): Flow<T> = debounce<T>(timeout.asDelay())
@FlowPreview fun <T> Flow<T>.sample(period: Duration): Flow<T> = sample<T>(period.asDelay())
fun <R> SelectBuilder<R>.onTimeout(duration: Duration, block: suspend () -> R): Unit = onTimeout(duration.asDelay(), block)

/** In milliseconds, rounded down, though never from a positive duration to none. */
private fun Duration.asDelay(): Long = if (isNegative() || isZero()) 0L else maxOf(toMillis(), 1L)
