package java.util.concurrent

import coroscope.internal.*
import java.util.concurrent.atomic.AtomicInteger

open class ForkJoinWorkerThread internal constructor(private val home: ForkJoinPool, work: Runnable, name: String) : Thread(work, name) {
    open fun getPool(): ForkJoinPool = home
}

/** Runs [wait]. A fork-join pool makes up for a worker that blocks in it with one more. */
internal inline fun <T> compensated(wait: () -> T): T {
    val pool = (Thread.currentThread() as? ForkJoinWorkerThread)?.getPool()
    pool?.resize(1)
    try { return wait() } finally { pool?.resize(-1) }
}

/** A pool of daemon threads that gives a task to the last worker to fall idle, or else starts one. */
open class ForkJoinPool private constructor(private val width: Int, private val prefix: String) : AbstractExecutorService() {
    private val backlog: HandOffQueue<Runnable> = WorkQueue()
    private val guard: Guard = Guard()
    private val threads: AtomicInteger = AtomicInteger()
    private val pool: ThreadPoolExecutor = ThreadPoolExecutor(
        0, width, 60L, TimeUnit.SECONDS, backlog, ThreadFactory { newWorker(it) }, RejectedExecutionHandler { task, _ -> postpone(task) },
    )

    constructor(parallelism: Int = Runtime.getRuntime().availableProcessors()) :
        this(parallelism, "ForkJoinPool-${pools.incrementAndGet()}-worker-")

    private fun newWorker(work: Runnable): Thread {
        val thread = ForkJoinWorkerThread(this, work, prefix + threads.incrementAndGet())
        thread.setDaemon(true)
        return thread
    }

    private fun postpone(task: Runnable) {
        if (pool.isShutdown() && (Thread.currentThread() as? ForkJoinWorkerThread)?.getPool() !== this) throw RejectedExecutionException()
        backlog.leave(task)
        pool.ensureWorker()
    }

    internal fun resize(by: Int) {
        guard.guarded { pool.setMaximumPoolSize(pool.getMaximumPoolSize() + by) }
        if (by > 0 && backlog.size > 0) pool.hire(null, pool.getMaximumPoolSize())
    }

    override fun execute(command: Runnable!) { pool.execute(command) }
    open fun execute(task: ForkJoinTask<*>) { execute(task.future) }
    open fun <T> submit(task: ForkJoinTask<T>): ForkJoinTask<T> { execute(task.future); return task }
    override fun submit(task: Runnable): ForkJoinTask<*> = submit<Any?>(task, null)
    override fun <T> submit(task: Callable<T>): ForkJoinTask<T> = submit<T>(ForkJoinTask.adapt<T>(task))
    override fun <T> submit(task: Runnable, result: T): ForkJoinTask<T> = submit<T>(RunnableAdapter<T>(task, result))
    open fun <T> invoke(task: ForkJoinTask<T>): T! = submit<T>(task).join()

    override fun shutdown() { if (this !== common) pool.shutdown() }
    override fun shutdownNow(): MutableList<Runnable> { if (this !== common) pool.shutdownNow(); return ArrayList<Runnable>() }
    override fun isShutdown(): Boolean = pool.isShutdown()
    override fun isTerminated(): Boolean = pool.isTerminated()
    override fun awaitTermination(timeout: Long, unit: TimeUnit!): Boolean {
        if (this !== common) return pool.awaitTermination(timeout, unit)
        awaitQuiescence(timeout, unit)
        return false
    }

    open fun isQuiescent(): Boolean = backlog.size == 0 && backlog.waitingConsumers() == pool.getPoolSize()
    open fun awaitQuiescence(timeout: Long, unit: TimeUnit): Boolean {
        val deadline = Deadline(unit.toNanos(timeout))
        while (!isQuiescent()) {
            if (deadline.left() <= 0L) return false
            Gate().pass("ForkJoinPool.awaitQuiescence", 5_000_000L, false)
        }
        return true
    }

    open fun getParallelism(): Int = width
    open fun getPoolSize(): Int = pool.getPoolSize()
    open fun getActiveThreadCount(): Int = pool.getActiveCount()
    open fun getQueuedSubmissionCount(): Int = backlog.size
    override fun toString(): String =
        "${super.toString()}[${pool.describeStage()}, parallelism = $width, size = ${getPoolSize()}, " +
            "active = ${getActiveThreadCount()}, running = ${getActiveThreadCount()}, steals = ${pool.getCompletedTaskCount()}, " +
            "tasks = 0, submissions = ${backlog.size}]"

    companion object {
        private val pools: AtomicInteger = AtomicInteger()
        private val common: ForkJoinPool = ForkJoinPool(getCommonPoolParallelism(), "ForkJoinPool.commonPool-worker-")

        /** The pool that CompletableFuture uses unless it is given another. */
        fun commonPool(): ForkJoinPool = common
        fun getCommonPoolParallelism(): Int = maxOf(1, Runtime.getRuntime().availableProcessors() - 1)
    }
}

private class WorkQueue : HandOffQueue<Runnable>(false) {
    override fun enqueue(element: Runnable, call: String?, nanos: Long): Boolean = handOver(element, call, nanos)
}

/** A task that can fork others and join them. A worker that joins a task which has not begun runs it itself. */
sealed class ForkJoinTask<V> : Future<V> {
    internal val future: FutureTask<V> = FutureTask<V>(Callable<V> { produce() })
    internal abstract fun produce(): V

    fun fork(): ForkJoinTask<V> = (getPool() ?: ForkJoinPool.commonPool()).submit<V>(this)
    fun invoke(): V! { future.run(); return join() }
    fun join(): V! {
        if (inForkJoinPool()) future.run()
        if (!isDone()) compensated { future.awaitOutcome("ForkJoinTask.join", FOREVER, false) }
        try { return future.get() } catch (e: ExecutionException) { throw e.cause!! }
    }

    override fun cancel(mayInterruptIfRunning: Boolean): Boolean = future.cancel(false) || isCancelled()
    override fun isCancelled(): Boolean = future.isCancelled()
    override fun isDone(): Boolean = future.isDone()
    override fun get(): V! = get(FOREVER, TimeUnit.NANOSECONDS)
    override fun get(timeout: Long, unit: TimeUnit!): V! {
        if (inForkJoinPool()) future.run()
        return future.get(timeout, unit)
    }

    private class AdaptedCallable<T>(private val callable: Callable<out T>) : ForkJoinTask<T>() {
        override fun produce(): T = callable.call()
    }

    companion object {
        fun <T> adapt(callable: Callable<out T>): ForkJoinTask<T> = AdaptedCallable<T>(callable)
        fun getPool(): ForkJoinPool! = (Thread.currentThread() as? ForkJoinWorkerThread)?.getPool()
        fun inForkJoinPool(): Boolean = Thread.currentThread() is ForkJoinWorkerThread
        fun invokeAll(vararg tasks: ForkJoinTask<*>) { invokeAll(tasks.asList()) }
        fun <T : ForkJoinTask<*>> invokeAll(tasks: Collection<T>): Collection<T> {
            for (task in tasks.drop(1)) task.fork()
            tasks.firstOrNull()?.invoke()
            for (task in tasks) task.join()
            return tasks
        }
    }
}

abstract class RecursiveTask<V> : ForkJoinTask<V>() {
    protected abstract fun compute(): V!
    override fun produce(): V = compute()
}

abstract class RecursiveAction : ForkJoinTask<Void?>() {
    protected abstract fun compute()
    override fun produce(): Void? { compute(); return null }
}
