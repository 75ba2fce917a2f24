import java.util.concurrent.*
import java.util.concurrent.atomic.AtomicInteger
import java.util.concurrent.locks.ReentrantLock
import java.util.concurrent.locks.ReentrantReadWriteLock
import kotlin.concurrent.*

const val TURNS = 200

/** Runs the steps on their own threads, each until it has succeeded so often, under a hail of interrupts. */
fun harried(vararg steps: () -> Boolean) {
    val threads = steps.map { step ->
        thread { var done = 0; while (done < TURNS) try { if (step()) done++ } catch (e: InterruptedException) { } }
    }
    repeat(20) { threads[it % threads.size].interrupt(); Thread.sleep(1) }
    threads.forEach { it.join() }
}

fun main() {
    val micros = TimeUnit.MICROSECONDS
    for (queue in listOf<BlockingQueue<Int>>(ArrayBlockingQueue(1), SynchronousQueue(), PriorityBlockingQueue())) {
        harried({ queue.put(1); true }, { queue.offer(1, 50, micros) }, { queue.take() == 1 }, { queue.poll(50, micros) != null })
        println(queue.size)
    }
    for (lock in listOf(ReentrantLock(), ReentrantLock(true), ReentrantReadWriteLock().writeLock())) {
        var count = 0
        fun bump(): Boolean { val seen = count; Thread.yield(); count = seen + 1; lock.unlock(); return true }
        harried({ lock.lock(); bump() }, { lock.lockInterruptibly(); bump() }, { lock.tryLock(20, micros) && bump() })
        println(count)
    }
    val permits = Semaphore(0)
    harried({ permits.release(3); true }, { permits.acquire(2); true }, { permits.tryAcquire(50, micros) })
    println(permits.availablePermits())

    val monitor = Object()
    var turn = 0
    fun player(n: Int) = { synchronized(monitor) { while (turn % 3 != n) monitor.wait(); turn++; monitor.notifyAll(); true } }
    harried(player(0), player(1), player(2))
    println(turn)

    val ran = AtomicInteger()
    repeat(10) {
        for (pool in listOf(Executors.newCachedThreadPool(), Executors.newFixedThreadPool(3), Executors.newScheduledThreadPool(2), ForkJoinPool(2))) {
            List(2) { thread { repeat(10) { pool.execute { ran.incrementAndGet() } } } }.forEach { it.join() }
            pool.shutdown()
            check(pool.awaitTermination(10, TimeUnit.SECONDS))
        }
    }
    println(ran)
}
