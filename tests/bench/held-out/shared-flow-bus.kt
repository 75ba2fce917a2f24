import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

const val SIZE = 80_000

open class Event
class Click(val x: Int) : Event()
class Key(val letter: Char) : Event()
object Quit : Event()

fun main() = runBlocking {
    val bus = MutableSharedFlow<Event>(extraBufferCapacity = 8)
    val events = bus.takeWhile { it !== Quit }
    val clicks = List(3) { async { events.filterIsInstance<Click>().fold(0L) { sum, click -> sum + click.x } } }
    val vowels = List(2) { async { events.filterIsInstance<Key>().count { it.letter in "aeiou" } } }
    bus.subscriptionCount.first { it == 5 }
    repeat(SIZE) { bus.emit(if (it % 3 == 0) Key('a' + it % 26) else Click(it % 640)) }
    bus.emit(Quit)
    println("${clicks.awaitAll()} ${vowels.awaitAll()}")
}
