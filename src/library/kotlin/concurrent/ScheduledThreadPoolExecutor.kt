package java.util.concurrent

import coroscope.internal.*

/** A pool whose queue gives out each task when it is due. */
open class ScheduledThreadPoolExecutor private constructor(
    private val agenda: DelayQueue<ScheduledFutureTask<*>>, size: Int, threadFactory: ThreadFactory, handler: RejectedExecutionHandler,
) : ThreadPoolExecutor(size, Int.MAX_VALUE, 10L, TimeUnit.MILLISECONDS, agenda as BlockingQueue<Runnable>, threadFactory, handler),
    ScheduledExecutorService {
    private var removesOnCancel: Boolean = false
    private var keepsDelayed: Boolean = true
    private var keepsPeriodic: Boolean = false

    constructor(corePoolSize: Int, threadFactory: ThreadFactory, handler: RejectedExecutionHandler) :
        this(DelayQueue<ScheduledFutureTask<*>>(), corePoolSize, threadFactory, handler)
    constructor(corePoolSize: Int, threadFactory: ThreadFactory = Executors.defaultThreadFactory()) :
        this(corePoolSize, threadFactory, ThreadPoolExecutor.AbortPolicy())
    constructor(corePoolSize: Int, handler: RejectedExecutionHandler) : this(corePoolSize, Executors.defaultThreadFactory(), handler)

    /** [period] is positive for a fixed rate, negative for a fixed delay, and 0 for a task that runs once. */
    private class ScheduledFutureTask<V>(
        private val pool: ScheduledThreadPoolExecutor, callable: Callable<V>, override var due: Long, private val period: Long,
    ) : FutureTask<V>(callable), RunnableScheduledFuture<V>, Appointment {
        override val ticket: Long = pool.agenda.nextTicket()
        override fun isCalledOff(): Boolean = isCancelled()
        override fun isPeriodic(): Boolean = period != 0L

        override fun cancel(mayInterruptIfRunning: Boolean): Boolean {
            if (!super.cancel(mayInterruptIfRunning)) return false
            if (pool.removesOnCancel) pool.remove(this)
            pool.agenda.noteCancellation()
            return true
        }

        override fun run() {
            if (!pool.mayRun(this)) {
                cancel(false)
            } else if (period == 0L) {
                super<FutureTask>.run()
            } else if (runAndReset()) {
                due = if (period > 0L) due + period else timeAfter(-period)
                pool.enqueue(this)
            }
        }
    }

    private fun mayRun(task: ScheduledFutureTask<*>): Boolean =
        !isShutdown() || !isStopped() && if (task.isPeriodic()) keepsPeriodic else keepsDelayed || task.due <= runTime()

    private fun enqueue(task: ScheduledFutureTask<*>) {
        agenda.offer(task)
        if (!mayRun(task) && remove(task)) task.cancel(false) else ensureWorker()
    }

    private fun <V> book(callable: Callable<V>, delay: Long, period: Long): ScheduledFuture<V> {
        val task = ScheduledFutureTask<V>(this, callable, timeAfter(delay), period)
        if (isShutdown()) reject(task) else enqueue(task)
        return task
    }

    private fun periodOf(length: Long, unit: TimeUnit): Long =
        if (length <= 0L) throw IllegalArgumentException() else minOf(unit.toNanos(length), FOREVER / 2)

    override fun onShutdown() {
        for (task in agenda) if ((task.isCancelled() || !mayRun(task)) && agenda.remove(task)) task.cancel(false)
    }

    override fun schedule(command: Runnable, delay: Long, unit: TimeUnit): ScheduledFuture<*> =
        book<Any?>(Executors.callable(command), unit.toNanos(delay), 0L)
    override fun <V> schedule(callable: Callable<V>, delay: Long, unit: TimeUnit): ScheduledFuture<V> =
        book<V>(callable, unit.toNanos(delay), 0L)
    override fun scheduleAtFixedRate(command: Runnable, initialDelay: Long, period: Long, unit: TimeUnit): ScheduledFuture<*> =
        book<Any?>(Executors.callable(command), unit.toNanos(initialDelay), periodOf(period, unit))
    override fun scheduleWithFixedDelay(command: Runnable, initialDelay: Long, delay: Long, unit: TimeUnit): ScheduledFuture<*> =
        book<Any?>(Executors.callable(command), unit.toNanos(initialDelay), -periodOf(delay, unit))

    override fun execute(command: Runnable!) { schedule(command, 0L, TimeUnit.NANOSECONDS) }
    override fun <T> submit(task: Callable<T>): Future<T> = book<T>(task, 0L, 0L)
    override fun <T> submit(task: Runnable, result: T): Future<T> = book<T>(RunnableAdapter<T>(task, result), 0L, 0L)

    open fun getRemoveOnCancelPolicy(): Boolean = removesOnCancel
    open fun setRemoveOnCancelPolicy(value: Boolean) { removesOnCancel = value }
    open fun getExecuteExistingDelayedTasksAfterShutdownPolicy(): Boolean = keepsDelayed
    open fun setExecuteExistingDelayedTasksAfterShutdownPolicy(value: Boolean) { keepsDelayed = value; if (isShutdown()) shutdown() }
    open fun getContinueExistingPeriodicTasksAfterShutdownPolicy(): Boolean = keepsPeriodic
    open fun setContinueExistingPeriodicTasksAfterShutdownPolicy(value: Boolean) { keepsPeriodic = value; if (isShutdown()) shutdown() }
}

/**
 * Acts as a scheduled pool that is only ever asked to `execute`, without the cost of a future and a heap: each task
 * goes through the queue, and its failure is dropped.
 */
@JvmClass("java.util.concurrent.ScheduledThreadPoolExecutor")
internal class UnscheduledPool(size: Int, threadFactory: ThreadFactory) :
    ThreadPoolExecutor(size, size, 0L, TimeUnit.MILLISECONDS, LinkedBlockingQueue<Runnable>(), threadFactory) {
    override fun execute(command: Runnable!) {
        if (isShutdown()) return reject(command)
        getQueue().offer(command)
        if (isShutdown() && remove(command)) reject(command) else ensureWorker()
    }

    override fun perform(task: Runnable) { try { task.run() } catch (dropped: Throwable) {} }
}
