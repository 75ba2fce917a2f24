import java.util.concurrent.*
import java.util.concurrent.atomic.AtomicInteger

fun name(): String = Thread.currentThread().name
fun Any?.plain() = toString().replace(Regex("@[0-9a-f]+"), "")

class Chore(private val label: String, private val body: () -> Unit = {}) : Runnable {
    override fun run() = body()
    override fun toString() = label
}

class Watched : ThreadPoolExecutor(1, 2, 100, TimeUnit.MILLISECONDS, ArrayBlockingQueue(1)) {
    override fun afterExecute(r: Runnable?, t: Throwable?) { if (t != null) println("after $r: $t") }
    override fun terminated() = println("terminated")
}

fun main() {
    val gate = CountDownLatch(1)
    val pool = Watched()
    repeat(3) { pool.execute(Chore("blocker") { gate.await() }); println("${pool.poolSize} ${pool.queue.size}") }
    Thread.sleep(60)
    println(runCatching { pool.execute(Chore("extra")) }.plain())
    pool.rejectedExecutionHandler = ThreadPoolExecutor.CallerRunsPolicy()
    pool.execute { println("overflow runs on ${name()}") }
    gate.countDown()
    Thread.sleep(300)
    println("${pool.poolSize} ${pool.largestPoolSize} ${pool.completedTaskCount} ${pool.activeCount}")
    pool.execute(Chore("faulty") { Thread.currentThread().name = "doomed"; error("broken") })
    Thread.sleep(100)
    println(pool.submit(Callable { name() }).get())
    pool.shutdown()
    println("${pool.awaitTermination(1, TimeUnit.SECONDS).also { Thread.sleep(60) }} ${pool.plain()}")

    val single = Executors.newSingleThreadExecutor()
    println("${single.submit { 1 }.get()} ${single.submit<Int> { 2 }.get()} ${single.submit({ }, 3).get()} ${single.plain()}")
    val failed = single.submit(Callable<Int> { throw ArithmeticException("zero") })
    println("${runCatching { failed.get() }} ${failed.plain()}")
    val slow = single.submit { println(runCatching { Thread.sleep(5000) }) }
    println(runCatching { slow.get(60, TimeUnit.MILLISECONDS) })
    val cancelled = slow.cancel(true)
    single.submit { println("the flag is clear: ${!Thread.currentThread().isInterrupted}") }.get()
    println("$cancelled ${slow.isCancelled} ${slow.isDone} ${slow.cancel(true)} ${runCatching { slow.get() }}")
    single.execute { runCatching { Thread.sleep(5000) } }
    single.execute(Chore("waiting"))
    Thread.sleep(60)
    println("${single.shutdownNow()} ${single.isShutdown} ${single.awaitTermination(1, TimeUnit.SECONDS)}")
    Thread.sleep(60)
    println(runCatching { single.submit(Chore("late")) }.plain())

    val cached = Executors.newCachedThreadPool()
    val tasks = listOf(150L, 50L, 100L).map { Callable { Thread.sleep(it); "$it on ${name()}" } }
    println(cached.invokeAll(tasks).map { it.get() })
    Thread.sleep(50)
    println(cached.submit(Callable { name() }).get())
    println(cached.invokeAny(tasks).substringBefore(" "))
    println(cached.invokeAll(listOf(Callable { 1 }, Callable { Thread.sleep(5000); 2 }), 100, TimeUnit.MILLISECONDS).map { it.isCancelled })
    val service = ExecutorCompletionService<String>(cached)
    tasks.forEach { service.submit(it) }
    println(tasks.map { service.take().get().substringBefore(" ") })
    cached.shutdown()

    val made = AtomicInteger()
    val fixed = Executors.newFixedThreadPool(3) { Thread(it, "own-${made.incrementAndGet()}") }
    val total = AtomicInteger()
    repeat(5000) { fixed.execute { total.incrementAndGet() } }
    fixed.shutdown()
    fixed.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS)
    println("$total by $made ${runCatching { Executors.newFixedThreadPool(0) }}")

    val task = FutureTask { name() }
    Thread(task, "by hand").start()
    println(task.get())
}
