import java.io.IOException
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

const val SIZE = 15_000

sealed interface Load {
    data object Started : Load
    data class Item(val id: Int) : Load
    data class Failed(val why: String) : Load
}

fun fetch(request: Int): Flow<Load> {
    var attempts = 0
    return flow<Load> {
        if (attempts++ < request % 4) throw IOException("attempt $attempts")
        for (id in 0 until 20) emit(Load.Item(request + id))
    }
        .retry(2) { it is IOException }
        .onStart { emit(Load.Started) }
        .catch { emit(Load.Failed(it.message ?: "")) }
}

fun main() = runBlocking {
    var items = 0L
    var failures = 0
    var completed = 0
    repeat(SIZE) { request ->
        fetch(request).take(12).onCompletion { completed++ }.collect { load ->
            when (load) {
                Load.Started -> {}
                is Load.Item -> items += load.id
                is Load.Failed -> failures += load.why.length
            }
        }
    }
    println("$items $failures $completed")
}
