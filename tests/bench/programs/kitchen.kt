// It has something for each view: jobs, dispatchers, a channel, a flow, a lock and timers.
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.sync.*

const val SIZE = 5

suspend fun cook(order: Int): Int = withContext(Dispatchers.Default) { order % 7 + 1 }

fun main() = runBlocking {
    val orders = Channel<Int>(4)
    val till = Mutex()
    var takings = 0
    val cooks = List(3) {
        launch(CoroutineName("cook")) {
            for (order in orders) {
                val price = async { cook(order) }
                till.withLock { takings += price.await() }
            }
        }
    }
    (1..SIZE).asFlow().onEach { if (it % 100 == 1) delay(1) }.filter { it % 10 != 0 }.collect { orders.send(it) }
    orders.close()
    cooks.joinAll()
    println("took $takings")
}
