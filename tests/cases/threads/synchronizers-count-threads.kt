import java.util.concurrent.*
import java.util.concurrent.atomic.AtomicInteger
import kotlin.concurrent.thread

fun Any.status() = toString().substringAfter('[')
fun settled(body: () -> Unit) = thread(block = body).also { Thread.sleep(60) }

fun main() {
    println("${CountDownLatch(2).status()} ${runCatching { CountDownLatch(-1) }}")
    Thread.currentThread().interrupt()
    println(runCatching { CountDownLatch(0).await() })

    val permits = Semaphore(2, true)
    println("${permits.tryAcquire()} ${permits.tryAcquire(2)} ${permits.tryAcquire(2, 10, TimeUnit.MILLISECONDS)} ${permits.status()}")
    val greedy = settled { permits.acquire(2); println("two at once"); permits.release(2) }
    val modest = settled { permits.acquire(); println("one, behind it") }
    println(permits.queueLength)
    permits.release()
    greedy.join()
    modest.join()
    println("${permits.drainPermits()} ${permits.availablePermits()} ${runCatching { permits.acquire(-1) }}")

    val limit = Semaphore(3)
    val inside = AtomicInteger()
    val most = AtomicInteger()
    List(8) {
        thread { limit.acquire(); most.accumulateAndGet(inside.incrementAndGet(), ::maxOf); Thread.sleep(40); inside.decrementAndGet(); limit.release() }
    }.forEach { it.join() }
    println("at most $most")

    val barrier = CyclicBarrier(3) { println("tripped on ${Thread.currentThread().name}") }
    val places = ConcurrentHashMap<Int, Int>()
    val early = List(2) { n -> settled { places[n] = barrier.await() } }
    println("${barrier.numberWaiting} of ${barrier.parties}")
    places[2] = barrier.await()
    early.forEach { it.join() }
    println(places)
    var fate: Any? = null
    val stranded = settled { fate = runCatching { barrier.await() } }
    println(runCatching { barrier.await(10, TimeUnit.MILLISECONDS) })
    stranded.join()
    println("$fate ${barrier.isBroken}")
    barrier.reset()
    println(barrier.isBroken)

    val phaser = Phaser(1)
    phaser.register()
    val partner = settled { phaser.arriveAndAwaitAdvance(); phaser.arriveAndDeregister() }
    println(phaser.status())
    println(phaser.arriveAndAwaitAdvance())
    partner.join()
    println("${phaser.arriveAndDeregister()} ${phaser.isTerminated}")

    val exchanger = Exchanger<String>()
    val trader = settled { fate = exchanger.exchange("apple") }
    println(exchanger.exchange("pear"))
    trader.join()
    println("$fate ${runCatching { exchanger.exchange("plum", 10, TimeUnit.MILLISECONDS) }}")
}
