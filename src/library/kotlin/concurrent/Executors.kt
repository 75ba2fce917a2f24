package java.util.concurrent

import coroscope.internal.*
import java.util.concurrent.atomic.AtomicInteger

/** Something that runs tasks, usually on other threads. */
fun interface Executor { fun execute(command: Runnable!) }

fun interface ThreadFactory { fun newThread(r: Runnable!): Thread! }

/** An executor that gives futures and can be shut down. */
interface ExecutorService : Executor {
    /** Takes no new tasks, and lets its threads end once the queued ones are done. */
    fun shutdown()
    /** Interrupts the running tasks, and gives back those that never began. */
    fun shutdownNow(): MutableList<Runnable>
    fun isShutdown(): Boolean
    fun isTerminated(): Boolean
    fun awaitTermination(timeout: Long, unit: TimeUnit!): Boolean
    fun submit(task: Runnable): Future<*>
    fun <T> submit(task: Callable<T>): Future<T>
    fun <T> submit(task: Runnable, result: T): Future<T>
    fun <T> invokeAll(tasks: Collection<Callable<T>>): MutableList<Future<T>>
    fun <T> invokeAll(tasks: Collection<Callable<T>>, timeout: Long, unit: TimeUnit): MutableList<Future<T>>
    fun <T> invokeAny(tasks: Collection<Callable<T>>): T!
    fun <T> invokeAny(tasks: Collection<Callable<T>>, timeout: Long, unit: TimeUnit): T!
}

/** An executor that can run tasks later, or again and again. */
interface ScheduledExecutorService : ExecutorService {
    fun schedule(command: Runnable, delay: Long, unit: TimeUnit): ScheduledFuture<*>
    fun <V> schedule(callable: Callable<V>, delay: Long, unit: TimeUnit): ScheduledFuture<V>
    fun scheduleAtFixedRate(command: Runnable, initialDelay: Long, period: Long, unit: TimeUnit): ScheduledFuture<*>
    fun scheduleWithFixedDelay(command: Runnable, initialDelay: Long, delay: Long, unit: TimeUnit): ScheduledFuture<*>
}

abstract class AbstractExecutorService : ExecutorService {
    protected open fun <T> newTaskFor(callable: Callable<T>): RunnableFuture<T> = FutureTask<T>(callable)
    protected open fun <T> newTaskFor(runnable: Runnable, value: T): RunnableFuture<T> = FutureTask<T>(runnable, value)

    override fun submit(task: Runnable): Future<*> = submit<Any?>(task, null)
    override fun <T> submit(task: Callable<T>): Future<T> = newTaskFor<T>(task).also { execute(it) }
    override fun <T> submit(task: Runnable, result: T): Future<T> = newTaskFor<T>(task, result).also { execute(it) }
    override fun <T> invokeAll(tasks: Collection<Callable<T>>): MutableList<Future<T>> = invokeAll<T>(tasks, FOREVER, TimeUnit.NANOSECONDS)
    override fun <T> invokeAny(tasks: Collection<Callable<T>>): T! = invokeAny<T>(tasks, FOREVER, TimeUnit.NANOSECONDS)

    override fun <T> invokeAll(tasks: Collection<Callable<T>>, timeout: Long, unit: TimeUnit): MutableList<Future<T>> {
        val deadline = Deadline(unit.toNanos(timeout))
        val futures = ArrayList<Future<T>>()
        try {
            for (task in tasks) futures.add(newTaskFor<T>(task).also { execute(it) })
            for (future in futures) {
                if (future is FutureTask<T>) future.awaitOutcome("ExecutorService.invokeAll", deadline.left(), true)
                else runCatching { future.get(deadline.left(), TimeUnit.NANOSECONDS) }.onFailure { if (it is InterruptedException) throw it }
            }
            return futures
        } finally {
            for (future in futures) future.cancel(true)
        }
    }

    override fun <T> invokeAny(tasks: Collection<Callable<T>>, timeout: Long, unit: TimeUnit): T! {
        if (tasks.isEmpty()) throw IllegalArgumentException()
        val deadline = Deadline(unit.toNanos(timeout))
        val queue = LinkedBlockingQueue<Future<T>>()
        val service = ExecutorCompletionService<T>(this, queue)
        val futures = ArrayList<Future<T>>()
        try {
            for (task in tasks) futures.add(service.submit(task))
            var pending = futures.size
            while (true) {
                val ended: Future<T> = queue.dequeue("ExecutorService.invokeAny", deadline.left()) ?: throw TimeoutException()
                try { return ended.get() } catch (e: ExecutionException) { if (--pending == 0) throw e }
            }
        } finally {
            for (future in futures) future.cancel(true)
        }
    }
}

/** Makes the usual kinds of thread pool. Their threads keep the program alive until `shutdown`. */
object Executors {
    /** A pool of so many threads, with one queue. */
    fun newFixedThreadPool(nThreads: Int, threadFactory: ThreadFactory = defaultThreadFactory()): ExecutorService =
        ThreadPoolExecutor(nThreads, nThreads, 0L, TimeUnit.MILLISECONDS, LinkedBlockingQueue<Runnable>(), threadFactory)

    /** One thread that runs tasks in order. */
    fun newSingleThreadExecutor(threadFactory: ThreadFactory = defaultThreadFactory()): ExecutorService =
        FinalizableDelegatedExecutorService(newFixedThreadPool(1, threadFactory))

    /** A pool that starts a thread whenever none is free. */
    fun newCachedThreadPool(threadFactory: ThreadFactory = defaultThreadFactory()): ExecutorService =
        ThreadPoolExecutor(0, Int.MAX_VALUE, 60L, TimeUnit.SECONDS, SynchronousQueue<Runnable>(), threadFactory)

    fun newScheduledThreadPool(corePoolSize: Int, threadFactory: ThreadFactory = defaultThreadFactory()): ScheduledExecutorService =
        ScheduledThreadPoolExecutor(corePoolSize, threadFactory)

    /** One thread that runs tasks when they are due. */
    fun newSingleThreadScheduledExecutor(threadFactory: ThreadFactory = defaultThreadFactory()): ScheduledExecutorService =
        DelegatedScheduledExecutorService(ScheduledThreadPoolExecutor(1, threadFactory))

    fun newWorkStealingPool(parallelism: Int = Runtime.getRuntime().availableProcessors()): ExecutorService = ForkJoinPool(parallelism)
    fun unconfigurableExecutorService(executor: ExecutorService): ExecutorService = DelegatedExecutorService(executor)
    fun defaultThreadFactory(): ThreadFactory = DefaultThreadFactory("pool-${pools.incrementAndGet()}-thread-")
    fun callable(task: Runnable): Callable<Any?> = RunnableAdapter<Any?>(task, null)
    fun <T> callable(task: Runnable, result: T): Callable<T> = RunnableAdapter<T>(task, result)

    private val pools: AtomicInteger = AtomicInteger()

    private class DefaultThreadFactory(private val prefix: String) : ThreadFactory {
        private val threads: AtomicInteger = AtomicInteger()
        override fun newThread(r: Runnable!): Thread! {
            val thread = Thread(r, prefix + threads.incrementAndGet())
            thread.setDaemon(false)
            thread.setPriority(Thread.NORM_PRIORITY)
            return thread
        }
    }

    private open class DelegatedExecutorService(pool: ExecutorService) : ExecutorService by pool
    private class FinalizableDelegatedExecutorService(pool: ExecutorService) : DelegatedExecutorService(pool)
    private class DelegatedScheduledExecutorService(pool: ScheduledExecutorService) : ScheduledExecutorService by pool
}
