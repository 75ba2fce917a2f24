import java.util.*
import java.util.concurrent.*
import java.util.concurrent.atomic.*
import java.util.concurrent.locks.*
import kotlin.concurrent.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private val scheduler = Executors.newSingleThreadScheduledExecutor { Thread(it, "scheduler").apply { isDaemon = true } }

suspend fun pause(time: Long): Unit = suspendCoroutine { cont -> scheduler.schedule({ cont.resume(Unit) }, time, TimeUnit.MILLISECONDS) }

class Namer(private val prefix: String) : ThreadFactory {
    private val next = AtomicInteger(1)
    override fun newThread(r: Runnable?): Thread = Thread(Thread.currentThread().threadGroup, r, prefix + next.getAndIncrement(), 0)
}

class Direct : Executor {
    override fun execute(command: Runnable) = command.run()
}

class Square(private val n: Int) : Callable<Int> {
    override fun call() = n * n
}

object Reporter : Thread.UncaughtExceptionHandler {
    override fun uncaughtException(t: Thread?, e: Throwable?) = println("${t?.name}: ${e?.message}")
}

class Mailbox : Object() {
    private var letter: String? = null
    @Synchronized fun put(text: String) { letter = text; notifyAll() }
    @Synchronized fun take(): String { while (letter == null) wait(); return letter!! }
}

class Ticker : Thread() {
    @Volatile var isRunning = true
    init { name = "ticker"; isDaemon = true }
    override fun run() { try { while (isRunning && !isInterrupted) sleep(5) } catch (e: InterruptedException) { interrupt() } }
}

fun wait(millis: Int) = Thread.sleep(millis.toLong())

fun main() = runBlocking {
    pause(10)
    wait(1)
    val pool: ExecutorService = Executors.newFixedThreadPool(2, Namer("io-"))
    val futures: List<Future<Int>> = (1..3).map { pool.submit(Square(it)) }
    println(futures.map { it.get() }.sum() + futures.map(Future<Int>::get).first())
    println(pool.invokeAll(listOf(Square(4), Square(5))).sumOf { it.get() })
    val untyped: Future<*> = pool.submit(::println)
    untyped.get()
    println((pool as ThreadPoolExecutor).run { "$corePoolSize $maximumPoolSize ${getKeepAliveTime(TimeUnit.SECONDS)}" })
    pool.asCoroutineDispatcher().use { withContext(it) { println(Thread.currentThread().name.take(3)) } }
    println(pool.isShutdown)
    Direct().execute { println("direct") }
    Executor { it.run() }.execute(Runnable { println("lambda") })
    Executor(Runnable::run).execute { println("reference") }

    Thread({ error("reported") }, "worker").also { it.uncaughtExceptionHandler = Reporter }.apply(Thread::start).join()
    val work: () -> Unit = { println("a function value") }
    Thread(work).run { start(); join() }
    val mailbox = Mailbox()
    thread { Thread.sleep(20); mailbox.put("letter") }
    println(mailbox.take())
    val ticker = Ticker().apply { start() }
    ticker.interrupt()
    ticker.join()
    println(when (ticker.state) { Thread.State.TERMINATED -> "over"; else -> "not over" })
    println("${Object().javaClass.name} ${listOf<Any>("text", 1).all { it is Object }} ${java.lang.Object() == Any()}")

    val lock: Lock = ReentrantLock()
    fun guarded(): Int { lock.withLock { return 1 } }
    val value: Int
    synchronized(this) { value = guarded() }
    println(value)

    val groups = ConcurrentHashMap<String, MutableList<Int>>()
    groups.computeIfAbsent("a") { CopyOnWriteArrayList() }.add(1)
    groups.getOrPut("a") { mutableListOf() } += 2
    groups.forEach { (key, list) -> println("$key $list") }
    groups.forEach { key, list -> println("$key $list") }
    val counters: MutableMap<String, AtomicLong> = ConcurrentHashMap()
    counters.computeIfAbsent("n") { AtomicLong(1) }.addAndGet(2)
    println("$counters ${Collections.newSetFromMap(ConcurrentHashMap<Int, Boolean>()).apply { add(1) }}")
    val state = AtomicReference<Job?>(null)
    state.getAndSet(launch { })?.cancel()
    val line: Queue<Int> = ConcurrentLinkedQueue()
    line += 1
    while (true) println(line.poll() ?: break)
    val local = ThreadLocal<MutableList<Int>>()
    local.set(mutableListOf(1))
    local.get().add(2)
    println(local.get()?.size)

    val answer = CompletableFuture.supplyAsync { 20 }.thenApply { it + 1 }.thenApply(Int::toLong)
        .thenCompose { CompletableFuture.completedFuture(it * 2) }.exceptionally { -1 }
        .whenComplete { result, failure -> if (failure != null) println(failure.message) else println(result + 0) }
    answer.thenAccept { println(it) }.get(1, TimeUnit.SECONDS)
    CompletableFuture.runAsync { println("run") }.thenRunAsync { println("then") }.join()
    val unit = CompletableFuture<Unit>().also { it.complete(Unit) }
    val nothing: CompletableFuture<Void> = CompletableFuture.allOf(unit, answer)
    println(nothing.get())
    println(CompletableFuture.completedFuture(null).get())
    try { throw ExecutionException(TimeoutException("slow")) } catch (e: ExecutionException) { println(e.cause) }
    println(suspendCoroutine<String> { cont -> Timer(true).schedule(timerTask { cont.resume("timed") }, 10) })
    val both = ArrayBlockingQueue<Pair<Int, String>>(1).apply { put(1 to "one") }
    val (number, word) = both.take()
    println("$number $word ${with(ThreadLocalRandom.current()) { nextLong(5, 6) }}")
}
