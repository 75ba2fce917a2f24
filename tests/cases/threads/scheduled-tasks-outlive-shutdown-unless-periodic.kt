import java.util.Timer
import java.util.TimerTask
import java.util.concurrent.*
import kotlin.concurrent.*

fun main() {
    val pool = ScheduledThreadPoolExecutor(1)
    for (n in 1..3) pool.execute { println("in order $n") }
    val later = pool.schedule({ println("delayed, after the shutdown") }, 500, TimeUnit.MILLISECONDS)
    var turns = 0
    val periodic = pool.scheduleWithFixedDelay({ println("turn ${++turns}"); Thread.sleep(100) }, 50, 100, TimeUnit.MILLISECONDS)
    val far = pool.schedule({ println("never") }, 90, TimeUnit.MINUTES)
    Thread.sleep(400)
    println("${far.getDelay(TimeUnit.HOURS)} ${later < far} ${far.cancel(false)} ${pool.queue.size}")
    println(runCatching { pool.scheduleAtFixedRate({}, 0, 0, TimeUnit.SECONDS) })
    pool.shutdown()
    println("${periodic.isCancelled} ${pool.queue.size} ${pool.isTerminating}")
    println(runCatching { pool.schedule({}, 1, TimeUnit.SECONDS) }.exceptionOrNull()?.javaClass)
    println(pool.awaitTermination(5, TimeUnit.SECONDS))

    val done = CountDownLatch(1)
    var ticks = 0
    val ticker = fixedRateTimer("ticker", period = 30) {
        println("tick ${++ticks} on ${Thread.currentThread().name}")
        if (ticks == 3) { println(cancel()); done.countDown() }
    }
    done.await()
    val task = object : TimerTask() { override fun run() = println("once") }
    ticker.schedule(task, 10)
    println(runCatching { ticker.schedule(task, 10) }.also { Thread.sleep(100) })
    println("${task.cancel()} ${runCatching { ticker.schedule(-1) { } }} ${runCatching { ticker.schedule(0, 0) { } }}")
    ticker.schedule(60_000) { println("never") }
    ticker.cancel()

    val fragile = Timer(true)
    fragile.schedule(0) { println(Thread.currentThread().name); error("ends the timer") }
    Thread.sleep(100)
    println(runCatching { fragile.schedule(0) { } })
}
