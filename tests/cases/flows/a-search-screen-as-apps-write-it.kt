import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*
import java.io.IOException

sealed interface Ui<out T> {
    data object Loading : Ui<Nothing>
    data class Ready<T>(val data: T) : Ui<T>
    data class Failed(val reason: String?) : Ui<Nothing>
}

fun <T> Flow<T>.asUi(): Flow<Ui<T>> = map<T, Ui<T>> { Ui.Ready(it) }.onStart { emit(Ui.Loading) }.catch { emit(Ui.Failed(it.message)) }

fun <T> Flow<T>.pairwise() = flow {
    var previous: T? = null
    collect { value ->
        previous?.let { emit(it to value) }
        previous = value
    }
}

class Keyboard {
    var listener: ((String) -> Unit)? = null
    fun texts() = callbackFlow {
        listener = { trySend(it).onFailure { e -> println(e) } }
        awaitClose { listener = null; println("unregistered") }
    }
}

class Search(scope: CoroutineScope, keyboard: Keyboard) {
    private var calls = 0
    private val descending = MutableStateFlow(false)
    private fun find(query: String) = flow {
        if (calls++ == 0 || query == "zz") throw IOException("offline")
        emit(listOf("ant", "ape", "bee").filter { it.startsWith(query) })
    }.retryWhen { cause, attempt -> cause is IOException && attempt < 1 }

    val state = keyboard.texts()
        .map(String::trim)
        .filter(String::isNotEmpty)
        .distinctUntilChanged()
        .combine(descending, ::Pair)
        .flatMapLatest { (query, down) -> find(query).map { if (down) it.reversed() else it }.asUi() }
        .stateIn(scope, SharingStarted.WhileSubscribed(), Ui.Loading)

    fun flip() = descending.update(Boolean::not)
}

suspend fun settle() = repeat(30) { yield() }

fun main() = runBlocking {
    val keyboard = Keyboard()
    val search = Search(this, keyboard)
    val screen = search.state.onEach(::println).launchIn(this)
    for (text in listOf("", "a", "a ", "flip", "zz")) {
        settle()
        if (text == "flip") search.flip() else keyboard.listener?.invoke(text)
    }
    settle()
    screen.cancel()
    settle()
    coroutineContext.cancelChildren()

    (1..4).asFlow().pairwise().collect(::println)
    println(merge(flowOf(1), flowOf("one")).fold("") { all, next -> all + next })
    println(flowOf(1, 2).transform { emit(it); emit(it / 2.0) }.toList())
    println(channelFlow { launch { send(1) }; send(null) }.toList())
    println(flowOf(flowOf(1), emptyFlow(), flowOf(2, 3)).flattenMerge().runningFold(emptyList<Int>()) { all, n -> all + n }.last())
    println(flow { emitAll(flowOf('a')); emitAll(produce { send('b') }) }.withIndex().map { (index, char) -> "$index$char" }.reduce(String::plus))
    println(flow<Int> { error("none") }.catch { e -> if (e !is IllegalStateException) throw e }.firstOrNull() ?: "default")
}
