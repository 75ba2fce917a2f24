import java.util.concurrent.*
import java.util.concurrent.locks.*
import kotlin.concurrent.*

const val SIZE = 200_000

class Ledger {
    private val lock = ReentrantLock()
    var total = 0L
    var entries = 0

    fun add(amount: Int) = lock.withLock { total += amount }

    @Synchronized
    fun count() {
        entries++
    }
}

fun main() {
    val queue = ArrayBlockingQueue<Int>(256)
    val ledger = Ledger()
    val finished = CountDownLatch(2)
    repeat(2) {
        thread {
            for (amount in generateSequence { queue.take().takeIf { it >= 0 } }) {
                ledger.add(amount)
                ledger.count()
            }
            finished.countDown()
        }
    }
    List(2) { thread { repeat(SIZE) { queue.put(it % 100) } } }.forEach { it.join() }
    repeat(2) { queue.put(-1) }
    finished.await()
    println("${ledger.total} in ${ledger.entries}")
}
