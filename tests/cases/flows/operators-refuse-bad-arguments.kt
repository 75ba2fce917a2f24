import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*
import kotlin.time.Duration

suspend fun attempt(block: suspend () -> Any?) = println(runCatching { block() })

fun main() = runBlocking {
    val one = flowOf(1)
    attempt { one.take(0) }
    attempt { one.drop(-1) }
    attempt { one.chunked(0) }
    attempt { one.buffer(-3) }
    attempt { one.buffer(Channel.CONFLATED, BufferOverflow.DROP_LATEST) }
    attempt { one.flowOn(Job()) }
    attempt { one.retry(0) }
    attempt { one.debounce(-1) }
    attempt { one.debounce { -1L }.toList() }
    attempt { one.sample(0) }
    attempt { one.timeout(Duration.ZERO).toList() }
    attempt { one.flatMapMerge(0) { one } }
    attempt { MutableSharedFlow<Int>(-1) }
    attempt { MutableSharedFlow<Int>(0, -1) }
    attempt { MutableSharedFlow<Int>(onBufferOverflow = BufferOverflow.DROP_OLDEST) }
    attempt { MutableSharedFlow<Int>(Int.MAX_VALUE, Int.MAX_VALUE).apply { emit(1) }.replayCache }
    attempt { MutableStateFlow(1).resetReplayCache() }
    attempt { SharingStarted.WhileSubscribed(-1) }
    attempt { SharingStarted.WhileSubscribed(0, -1) }
    attempt { one.shareIn(this, SharingStarted.Lazily, -1) }
    attempt { emptyFlow<Int>().stateIn(this) }
    attempt { callbackFlow<Int> { }.toList() }
    attempt { produce { send(1) }.consumeAsFlow().run { toList() + toList() } }
}
