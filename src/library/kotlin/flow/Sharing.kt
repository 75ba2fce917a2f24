package kotlinx.coroutines.flow

import kotlin.time.Duration
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.internal.*

enum class SharingCommand { START, STOP, STOP_AND_RESET_REPLAY_CACHE }

/** Decides when `shareIn` and `stateIn` collect their upstream. */
fun interface SharingStarted {
    fun command(subscriptionCount: StateFlow<Int>): Flow<SharingCommand>

    companion object {
        /** At once, and for good. */
        val Eagerly: SharingStarted = StartedEagerly()
        /** From the first subscriber on, and for good. */
        val Lazily: SharingStarted = StartedLazily()

        /** While there are subscribers, and for [stopTimeoutMillis] after the last has left. */
        fun WhileSubscribed(stopTimeoutMillis: Long = 0, replayExpirationMillis: Long = Long.MAX_VALUE): SharingStarted =
            StartedWhileSubscribed(stopTimeoutMillis, replayExpirationMillis)
    }
}

/** While there are subscribers, and for [stopTimeout] after the last has left. */
fun SharingStarted.Companion.WhileSubscribed(stopTimeout: Duration = Duration.ZERO, replayExpiration: Duration = Duration.INFINITE): SharingStarted =
    StartedWhileSubscribed(stopTimeout.inWholeMilliseconds, replayExpiration.inWholeMilliseconds)

private class StartedEagerly : SharingStarted {
    override fun command(subscriptionCount: StateFlow<Int>): Flow<SharingCommand> = flowOf(SharingCommand.START)
    override fun toString(): String = "SharingStarted.Eagerly"
}

private class StartedLazily : SharingStarted {
    override fun command(subscriptionCount: StateFlow<Int>): Flow<SharingCommand> =
        subscriptionCount.filter { it > 0 }.map { SharingCommand.START }.distinctUntilChanged()
    override fun toString(): String = "SharingStarted.Lazily"
}

private data class StartedWhileSubscribed(private val stopMillis: Long, private val expiryMillis: Long) : SharingStarted {
    init {
        require(stopMillis >= 0) { "stopTimeout($stopMillis ms) cannot be negative" }
        require(expiryMillis >= 0) { "replayExpiration($expiryMillis ms) cannot be negative" }
    }

    override fun command(subscriptionCount: StateFlow<Int>): Flow<SharingCommand> = subscriptionCount
        .latest<Int, SharingCommand>("WhileSubscribed") { count -> if (count > 0) emit(SharingCommand.START) else windDown(this) }
        .dropWhile { it != SharingCommand.START }
        .distinctUntilChanged()

    private suspend fun windDown(commands: FlowCollector<SharingCommand>) {
        delay(stopMillis)
        if (expiryMillis > 0) commands.emit(SharingCommand.STOP)
        delay(expiryMillis)
        commands.emit(SharingCommand.STOP_AND_RESET_REPLAY_CACHE)
    }

    override fun toString(): String = listOfNotNull(
        if (stopMillis > 0) "stopTimeout=${stopMillis}ms" else null,
        if (expiryMillis < Long.MAX_VALUE) "replayExpiration=${expiryMillis}ms" else null,
    ).joinToString(", ", "SharingStarted.WhileSubscribed(", ")")
}

/** Collects this flow once, in [scope], for any number of subscribers. */
fun <T> Flow<T>.shareIn(scope: CoroutineScope, started: SharingStarted, replay: Int = 0): SharedFlow<T> {
    val source = SharingSource<T>(this)
    val shared = MutableSharedFlow<T>(replay, source.extraCapacity(replay), source.buffering.overflow)
    source.launchIn(scope, started, shared) { shared.resetReplayCache() }
    return shared.asSharedFlow()
}

/** Collects this flow once, in [scope], and holds its latest value. */
fun <T> Flow<T>.stateIn(scope: CoroutineScope, started: SharingStarted, initialValue: T): StateFlow<T> {
    val state = MutableStateFlow<T>(initialValue)
    SharingSource<T>(this).launchIn(scope, started, state) { state.value = initialValue }
    return state.asStateFlow()
}

/** Starts to collect this flow in [scope], and suspends until its first value. */
suspend fun <T> Flow<T>.stateIn(scope: CoroutineScope): StateFlow<T> {
    val source = SharingSource<T>(this)
    // Null stands for an empty flow, which must not fail the scope.
    val ready = CompletableDeferred<StateFlow<T>?>(scope.coroutineContext[Job])
    nameNextCoroutine("stateIn")
    scope.launch(source.buffering.context) {
        try {
            source.upstream.fold<T, MutableStateFlow<T>?>(null) { state, value ->
                state?.also { it.value = value } ?: MutableStateFlow<T>(value).also { ready.complete(it.asStateFlow()) }
            }
            ready.complete(null)
        } catch (e: Throwable) {
            ready.completeExceptionally(e)
            throw e
        }
    }
    return ready.await() ?: throw NoSuchElementException("Flow is empty")
}

/** The sharing coroutine and its buffer take the place of those of a `flowOn` or `buffer` just before it. */
private class SharingSource<T>(source: Flow<T>) {
    private val unbuffered: Flow<T>? = (source as? ChannelFlow<T>)?.unbuffered()
    val upstream: Flow<T> = unbuffered ?: source
    val buffering: Buffering = if (unbuffered == null) Buffering() else (source as ChannelFlow<T>).buffering

    fun extraCapacity(replay: Int): Int = when {
        buffering.capacity > 0 -> buffering.capacity
        buffering.overflow != BufferOverflow.SUSPEND -> if (replay == 0) 1 else 0
        buffering.capacity == 0 -> 0
        else -> maxOf(Channel.CHANNEL_DEFAULT_CAPACITY - replay, 0)
    }

    fun launchIn(scope: CoroutineScope, started: SharingStarted, shared: MutableSharedFlow<T>, reset: () -> Unit) {
        // The others start at once, so that they see even a subscriber that comes before the first dispatch.
        val isEager = started === SharingStarted.Eagerly
        nameNextCoroutine(if (shared is StateFlow<*>) "stateIn" else "shareIn")
        scope.launch(buffering.context, if (isEager) CoroutineStart.DEFAULT else CoroutineStart.UNDISPATCHED) {
            if (isEager || started === SharingStarted.Lazily) {
                if (!isEager) shared.subscriptionCount.first { it > 0 }
                upstream.collect(shared)
            } else {
                started.command(shared.subscriptionCount).distinctUntilChanged().collectLatest { command ->
                    if (command == SharingCommand.START) upstream.collect(shared)
                    if (command == SharingCommand.STOP_AND_RESET_REPLAY_CACHE) reset()
                }
            }
        }
    }
}
