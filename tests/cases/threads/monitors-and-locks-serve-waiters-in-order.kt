import java.util.concurrent.TimeUnit
import java.util.concurrent.locks.ReentrantLock
import java.util.concurrent.locks.ReentrantReadWriteLock
import kotlin.concurrent.*

fun staggered(count: Int, body: (Int) -> Unit) = (1..count).map { n -> thread(name = "t$n") { body(n) }.also { Thread.sleep(60) } }

fun main() {
    val any = Any()
    synchronized(any) { staggered(4) { synchronized(any) { print("entered $it, ") } } }.forEach { it.join() }
    println()
    val waiters = staggered(4) { synchronized(any) { (any as Object).wait(); print("woke $it, ") } }
    synchronized(any) { (any as Object).notifyAll(); println(waiters.map { it.state }) }
    waiters.forEach { it.join() }
    println()
    synchronized(any) { synchronized(any) { (any as Object).wait(20) }; println("timed out, ${Thread.holdsLock(any)}") }
    println(runCatching { (any as Object).wait() })
    runCatching { synchronized(any) { error("leaves") } }
    println(Thread.holdsLock(any))
    Thread.currentThread().interrupt()
    println(runCatching { synchronized(any) { (any as Object).wait() } })

    for (fair in listOf(false, true)) {
        val lock = ReentrantLock(fair)
        lock.withLock {
            staggered(3) { lock.withLock { print("locked $it, ") } }.also {
                println("${lock.isFair} ${lock.queueLength} ${it[0].state} ${lock.toString().substringAfter('[')}")
            }
        }.forEach { it.join() }
        println(lock.toString().substringAfter('['))
    }

    val lock = ReentrantLock()
    val ready = lock.newCondition()
    lock.lock()
    thread { println("timed: ${lock.tryLock(30, TimeUnit.MILLISECONDS)}") }.join()
    staggered(1) { println(runCatching { lock.lockInterruptibly() }) }.single().apply { interrupt(); join() }
    println("${ready.await(10, TimeUnit.MILLISECONDS)} ${ready.awaitNanos(1000) <= 0} ${lock.holdCount}")
    lock.unlock()
    println(runCatching { ready.signal() })
    val awaiting = staggered(3) { lock.withLock { print("${ready.await(5, TimeUnit.SECONDS)} $it, ") } }
    lock.withLock { println(lock.getWaitQueueLength(ready)); ready.signalAll() }
    awaiting.forEach { it.join() }
    println()

    val shared = ReentrantReadWriteLock()
    shared.read {
        thread { shared.read { println("readers: ${shared.readLockCount}") } }.join()
        println("upgrade: ${shared.writeLock().tryLock()}")
        staggered(2) { if (it == 1) shared.write { println("writer") } else shared.read { println("reader behind it") } }
            .also { println("queued: ${shared.queueLength}") }
    }.forEach { it.join() }
    shared.read { shared.write { shared.read { println(shared.toString().substringAfter('[')) } } }
    println(runCatching { shared.readLock().unlock() })
    val written = shared.writeLock().newCondition()
    shared.write { thread { shared.write { written.signal() } }; written.await(); println(shared.writeHoldCount) }

    var total = 0
    List(6) { n ->
        thread { repeat(3000) { if (n % 2 == 0) lock.withLock { synchronized(any) { total++ } } else synchronized(any) { total++ } } }
    }.forEach { it.join() }
    println(total)
}
