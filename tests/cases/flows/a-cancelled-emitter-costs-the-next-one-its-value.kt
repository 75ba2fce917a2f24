import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

fun main() = runBlocking {
    val shared = MutableSharedFlow<Int>()
    val busy = Job()
    val subscriber = launch(start = CoroutineStart.UNDISPATCHED) { shared.collect { println("got $it"); busy.join() } }
    shared.emit(1)
    println(withTimeoutOrNull(10) { shared.emit(2) })
    busy.complete()
    shared.emit(3)
    println("3 was emitted")
    shared.emit(4)
    subscriber.cancel()
}
