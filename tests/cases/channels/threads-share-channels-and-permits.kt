import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*
import kotlinx.coroutines.sync.*

import java.util.concurrent.atomic.AtomicInteger
import kotlin.concurrent.thread

fun main() = runBlocking(Dispatchers.Default) {
    for (capacity in listOf(0, 3)) {
        val lost = AtomicInteger()
        val channels = List(2) { Channel<Int>(capacity) { lost.addAndGet(it) } }
        val got = AtomicInteger()
        val receivers = List(4) { n ->
            launch {
                while (true) got.addAndGet(if (n < 2) channels[n].receive() else select { for (c in channels) c.onReceive { it } })
            }
        }
        List(4) { n -> launch { repeat(200) { channels[n % 2].send(1) } } }.joinAll()
        receivers.forEach { it.cancelAndJoin() }
        channels.forEach { it.cancel() }
        println(got.get() + lost.get())
    }

    val semaphore = Semaphore(2)
    val inside = AtomicInteger()
    val jobs = List(20) { launch { repeat(20) { semaphore.withPermit { check(inside.incrementAndGet() <= 2); inside.decrementAndGet(); yield() } } } }
    jobs.take(10).forEach { it.cancel() }
    jobs.joinAll()
    println(semaphore.availablePermits)

    val channel = Channel<Int>()
    val sender = thread { println(List(4) { channel.trySendBlocking(it) }) }
    repeat(3) { channel.receive() }
    channel.cancel()
    sender.join()
}
