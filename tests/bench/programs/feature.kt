// Repeated under new names, this makes the long programs.
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

data class Item(val name: String, val count: Int)

class Shelf(private val source: Flow<Item>) {
    private val stock = mutableMapOf<String, Int>()

    suspend fun fill(): Int {
        source.filter { it.count > 0 }.collect { (name, count) -> stock[name] = (stock[name] ?: 0) + count }
        return stock.values.sum()
    }
}

suspend fun restock(boxes: Int): Int = coroutineScope {
    val deliveries = (1..boxes).map { box -> async { delay(1); Item("box $box", box * 2) } }
    val shelf = Shelf(deliveries.awaitAll().asFlow())
    withTimeoutOrNull(10_000) { shelf.fill() } ?: -1
}

