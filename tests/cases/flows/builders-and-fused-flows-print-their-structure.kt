import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

fun main() {
    val source = flow { emit(1) }
    val numbers = listOf(flowOf(1, 2), flowOf(1), emptyFlow(), source, listOf(1).asFlow(), listOf(1).iterator().asFlow(), sequenceOf(1).asFlow(),
        arrayOf(1).asFlow(), intArrayOf(1).asFlow(), longArrayOf(1).asFlow(), (1..2).asFlow(), (1L..2L).asFlow(), { 1 }.asFlow(), suspend { 1 }.asFlow())
    for (flow in numbers) println("$flow ${runBlocking { flow.toList() }}")
    println(source.buffer())
    println(source.buffer(3).buffer(4).buffer())
    println(source.buffer(Channel.UNLIMITED).buffer(1))
    println(source.buffer(5).conflate().buffer(2))
    println(source.flowOn(CoroutineName("first")).flowOn(CoroutineName("second") + Dispatchers.IO).buffer(0))
    println(source.mapLatest { it }.buffer(1, BufferOverflow.DROP_LATEST))
    println(merge(source, source).flowOn(Dispatchers.Default))
    println(source.flatMapMerge(3) { source })
    println(source.distinctUntilChanged())
    println(flowOf(1).cancellable())
    println(source.cancellable() === source)
    val state = MutableStateFlow(0)
    val shared = MutableSharedFlow<Int>()
    println(listOf(state, state.asStateFlow(), shared, shared.asSharedFlow(), shared.subscriptionCount, shared.onSubscription { }, state.onSubscription { }))
    val plain: Flow<Int> = state
    println(listOf(plain.conflate(), plain.buffer(0), plain.flowOn(Dispatchers.IO), plain.distinctUntilChanged(), plain.buffer(2)).map { it === state })
    println(listOf(SharingStarted.Eagerly, SharingStarted.Lazily, SharingStarted.WhileSubscribed(), SharingStarted.WhileSubscribed(5000, 0)))
    println(SharingStarted.WhileSubscribed(7).hashCode())
}
