// Holders of a Mutex and of a Semaphore's permits are cancelled at random. There are never too many, and all comes back.
import java.util.concurrent.atomic.AtomicInteger
import kotlin.random.Random
import kotlinx.coroutines.*
import kotlinx.coroutines.sync.*

val dispatchers = listOf(Dispatchers.Default, Dispatchers.IO, Dispatchers.Unconfined)

class Room {
    private val inside = AtomicInteger()
    val most = AtomicInteger()

    suspend fun visit() {
        most.accumulateAndGet(inside.incrementAndGet(), ::maxOf)
        try { yield() } finally { inside.decrementAndGet() }
    }
}

suspend fun holds(random: Random): Boolean {
    val (mutex, semaphore) = Mutex() to Semaphore(2)
    val (single, double) = Room() to Room()
    coroutineScope {
        val visitors = List(5) {
            launch(dispatchers.random(random)) {
                repeat(3) { semaphore.withPermit { double.visit() }; mutex.withLock { single.visit() } }
            }
        }
        repeat(2) { yield(); visitors.random(random).cancel() }
    }
    return single.most.get() == 1 && double.most.get() <= 2 && !mutex.isLocked && semaphore.availablePermits == 2
}

fun main() = runBlocking {
    println("broken by seeds ${(1..30).filterNot { holds(Random(it)) }}")
}
