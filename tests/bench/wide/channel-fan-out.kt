import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

const val SIZE = 100_000

class Order(val id: Int, val quantity: Int)
class Invoice(val id: Int, val cents: Long)

fun main() = runBlocking {
    val orders = produce(Dispatchers.Default, capacity = 64) { repeat(SIZE) { send(Order(it, it % 9 + 1)) } }
    val invoices = Channel<Invoice>(64)
    val clerks = List(8) {
        launch(Dispatchers.Default) { for (order in orders) invoices.send(Invoice(order.id, order.quantity * 199L)) }
    }
    launch {
        clerks.joinAll()
        invoices.close()
    }
    var count = 0
    var total = 0L
    invoices.consumeEach {
        count++
        total += it.cents
    }
    println("$count invoices, $total cents")
}
