import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

suspend fun attempt(block: suspend FlowCollector<Int>.() -> Unit) {
    val result = runCatching { flow(block).collect { delay(1); check(it != 13) { "unlucky\nnumber" } } }
    println(result.exceptionOrNull()?.message ?: "fine")
}

fun main() = runBlocking {
    attempt { coroutineScope { supervisorScope { withTimeout(1000) { emit(1) } } }; emit(2) }
    attempt { withContext(CoroutineName("other")) { emit(1) } }
    attempt { withContext(NonCancellable) { emit(1) } }
    attempt { coroutineScope { launch { emit(1) } } }
    attempt { try { emit(13) } finally { emit(14) } }
    attempt { runCatching { withContext(Dispatchers.Unconfined) { emit(1) } }; emit(2) }
}
