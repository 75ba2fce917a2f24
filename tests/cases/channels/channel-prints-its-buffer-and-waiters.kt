import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

fun main() = runBlocking {
    for (capacity in listOf(0, 3, Channel.BUFFERED, Channel.CONFLATED, Channel.UNLIMITED)) {
        for (overflow in BufferOverflow.entries) {
            println(runCatching { Channel<Int>(capacity, overflow).let { "${it::class.simpleName} $it" } })
        }
    }
    println(runCatching { Channel<Int>(-3) })
    println(runCatching { Channel<Int>(-7, BufferOverflow.DROP_LATEST) })

    val full = Channel<String?>(2)
    full.send("a")
    full.send(null)
    launch { full.send("c") }
    launch { select { full.onSend("d") {} } }
    yield()
    println(full)
    full.close()
    println("$full ${full.isClosedForSend} ${full.isClosedForReceive} ${full.isEmpty}")
    println(full.toList())
    println("$full ${full.isClosedForReceive} ${full.isEmpty}")

    val empty = Channel<Int>()
    launch { empty.receive() }
    launch { empty.receiveCatching() }
    launch { select { empty.onReceive {} } }
    launch { for (x in empty) println(x) }
    yield()
    println(empty.toString().replace(Regex("@\\w+"), "") + " " + empty.isEmpty)
    empty.cancel()
    println(empty)
}
