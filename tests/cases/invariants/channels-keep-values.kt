// Senders and receivers on several threads are cancelled at random. Each value that was given to `send` is then
// received or reported as undelivered, once, and each receiver sees a sender's values in order.
import java.util.concurrent.ConcurrentLinkedQueue
import kotlin.random.Random
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.select

val dispatchers = listOf(Dispatchers.Default, Dispatchers.IO, Dispatchers.Unconfined)

suspend fun holds(random: Random): Boolean {
    val sent = ConcurrentLinkedQueue<Int>()
    val undelivered = ConcurrentLinkedQueue<Int>()
    val received = List(3) { ConcurrentLinkedQueue<Int>() }
    val channel = Channel<Int>(listOf(0, 1, 3, Channel.UNLIMITED).random(random), BufferOverflow.entries.random(random)) { undelivered += it }
    coroutineScope {
        val senders = List(3) { sender ->
            launch(dispatchers.random(random)) {
                for (value in sender * 100..sender * 100 + 7) { sent += value; channel.send(value) }
            }
        }
        val receivers = received.map { own ->
            val way = random.nextInt(3)
            launch(dispatchers.random(random)) {
                while (true) own += when (way) {
                    0 -> channel.receive()
                    1 -> channel.receiveCatching().getOrThrow()
                    else -> select<Int> { channel.onReceive { it } }
                }
            }
        }
        repeat(random.nextInt(4)) { yield() }
        senders.random(random).cancel()
        receivers.random(random).cancel()
        senders.joinAll()
        receivers.forEach { it.cancel() }
    }
    channel.cancel()
    val isOrdered = received.all { own -> own.groupBy { it / 100 }.values.all { it == it.sorted() } }
    return isOrdered && (received.flatten() + undelivered).sorted() == sent.sorted()
}

fun main() = runBlocking {
    println("broken by seeds ${(1..40).filterNot { holds(Random(it)) }}")
}
