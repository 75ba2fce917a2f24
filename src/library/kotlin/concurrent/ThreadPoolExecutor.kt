package java.util.concurrent

import coroscope.internal.*

fun interface RejectedExecutionHandler { fun rejectedExecution(r: Runnable!, executor: ThreadPoolExecutor!) }

// A pool's life, in order.
private const val RUNNING: Int = 0
/** It takes no new tasks, and runs those in its queue. */
private const val DRAINING: Int = 1
private const val STOPPED: Int = 2
private const val TIDYING: Int = 3
private const val TERMINATED: Int = 4

/** A task starts a thread until there are `corePoolSize`, then is queued; only a full queue adds more threads. */
open class ThreadPoolExecutor(
    corePoolSize: Int, maximumPoolSize: Int, keepAliveTime: Long, unit: TimeUnit,
    workQueue: BlockingQueue<Runnable>, threadFactory: ThreadFactory, handler: RejectedExecutionHandler,
) : AbstractExecutorService() {
    private var core: Int = corePoolSize
    private var most: Int = maximumPoolSize
    private var keepAlive: Long = unit.toNanos(keepAliveTime)
    private var coreRetires: Boolean = false
    private val tasks: BlockingQueue<Runnable> = workQueue
    private var factory: ThreadFactory = threadFactory
    private var onRejection: RejectedExecutionHandler = handler

    /** Held to change any of the fields below. */
    private val guard: Guard = Guard()
    private var stage: Int = RUNNING
    private val workers: ArrayList<Worker> = ArrayList<Worker>()
    /** The workers, with those that are being made and without those that have decided to leave. */
    private var headcount: Int = 0
    private var largest: Int = 0
    private var doneByLeavers: Long = 0L
    private val termination: Gate = Gate()

    init { if (core < 0 || most <= 0 || most < core || keepAlive < 0L) throw IllegalArgumentException() }

    constructor(
        corePoolSize: Int, maximumPoolSize: Int, keepAliveTime: Long, unit: TimeUnit, workQueue: BlockingQueue<Runnable>,
        threadFactory: ThreadFactory = Executors.defaultThreadFactory(),
    ) : this(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, threadFactory, AbortPolicy())

    constructor(
        corePoolSize: Int, maximumPoolSize: Int, keepAliveTime: Long, unit: TimeUnit, workQueue: BlockingQueue<Runnable>,
        handler: RejectedExecutionHandler,
    ) : this(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, Executors.defaultThreadFactory(), handler)

    /** It holds itself while it runs a task, so that only idle workers are interrupted. */
    private class Worker(private val pool: ThreadPoolExecutor, var first: Runnable?) : Guard(), Runnable {
        var thread: Thread? = null
        var done: Long = 0L
        override fun run() { pool.work(this) }
    }

    override fun execute(command: Runnable!) {
        if (command == null) throw NullPointerException()
        if (headcount < core && hire(command, core)) return
        if (stage == RUNNING && tasks.offer(command)) {
            if (stage != RUNNING && remove(command)) reject(command) else if (headcount == 0) hire(null, 1)
        } else if (!hire(command, most)) {
            reject(command)
        }
    }

    internal fun reject(task: Runnable) { onRejection.rejectedExecution(task, this) }
    internal fun isStopped(): Boolean = stage >= STOPPED
    internal open fun onShutdown() {}
    internal fun ensureWorker() { if (headcount < core || headcount == 0) hire(null, maxOf(core, 1)) }
    internal open fun perform(task: Runnable) {
        beforeExecute(Thread.currentThread(), task)
        try { task.run() } catch (e: Throwable) { afterExecute(task, e); throw e }
        afterExecute(task, null)
    }
    private fun hasNoFuture(): Boolean = stage >= STOPPED || stage == DRAINING && tasks.isEmpty()

    /** Starts a worker, unless there are [limit] already. */
    internal fun hire(first: Runnable?, limit: Int): Boolean {
        guard.guarded {
            if (headcount >= limit || hasNoFuture() || stage == DRAINING && first != null) return false
            headcount++
        }
        val worker = Worker(this, first)
        var started = false
        try {
            val thread: Thread = factory.newThread(worker) ?: return false
            worker.thread = thread
            guard.guarded { workers.add(worker); largest = maxOf(largest, workers.size) }
            thread.start()
            started = true
            return true
        } finally {
            if (!started) dismiss(worker, true)
        }
    }

    private fun work(worker: Worker) {
        val thread = Thread.currentThread()
        var task = worker.first
        worker.first = null
        var failed = true
        try {
            while (true) {
                val next = task ?: nextTask() ?: break
                task = null
                worker.guarded {
                    Thread.interrupted()
                    if (stage >= STOPPED) thread.interrupt()
                    try { perform(next) } finally { worker.done++ }
                }
            }
            failed = false
        } finally {
            dismiss(worker, failed)
            val needed = if (coreRetires) 0 else core
            hire(null, if (failed) most else if (needed == 0 && !tasks.isEmpty()) 1 else needed)
        }
    }

    /** Null tells the worker to leave, and has taken it off the headcount. */
    private fun nextTask(): Runnable? {
        var timedOut = false
        while (true) {
            if (timedOut || stage != RUNNING || headcount > most) guard.guarded {
                val spare = headcount > most || timedOut && (coreRetires || headcount > core)
                if (hasNoFuture() || spare && (headcount > 1 || tasks.isEmpty())) { headcount--; return null }
            }
            try {
                val task = awaitTask(if (coreRetires || headcount > core) keepAlive else FOREVER)
                if (task != null) return task
                timedOut = true
            } catch (e: InterruptedException) {
                timedOut = false
            }
        }
    }

    private fun awaitTask(nanos: Long): Runnable? {
        val queue = tasks
        if (queue is WaitingQueue<Runnable>) return queue.dequeue(if (nanos == FOREVER) IDLE else RETIRING, nanos)
        return if (nanos == FOREVER) queue.take() else queue.poll(nanos, TimeUnit.NANOSECONDS)
    }

    private fun dismiss(worker: Worker, stillCounted: Boolean) {
        guard.guarded {
            if (stillCounted) headcount--
            doneByLeavers += worker.done
            workers.remove(worker)
        }
        terminateIfDone()
    }

    private fun interruptIdle(onlyOne: Boolean) {
        guard.guarded {
            for (worker in workers) {
                if (worker.owner == null && worker.tryEnter()) try { worker.thread?.interrupt() } finally { worker.exit() }
                if (onlyOne) break
            }
        }
    }

    internal fun terminateIfDone() {
        guard.guarded {
            if (stage >= TIDYING || !hasNoFuture()) return
            // Each worker that leaves wakes the next.
            if (headcount > 0 || workers.size > 0) return interruptIdle(true)
            stage = TIDYING
        }
        try { terminated() } finally { stage = TERMINATED; termination.open() }
    }

    override fun shutdown() {
        guard.guarded { stage = maxOf(stage, DRAINING); interruptIdle(false); onShutdown() }
        terminateIfDone()
    }

    override fun shutdownNow(): MutableList<Runnable> {
        val unstarted = ArrayList<Runnable>()
        guard.guarded {
            stage = maxOf(stage, STOPPED)
            for (worker in workers) worker.thread?.interrupt()
            tasks.drainTo(unstarted)
            for (task in tasks) if (tasks.remove(task)) unstarted.add(task)
        }
        terminateIfDone()
        return unstarted
    }

    override fun isShutdown(): Boolean = stage != RUNNING
    override fun isTerminated(): Boolean = stage == TERMINATED
    open fun isTerminating(): Boolean = isShutdown() && !isTerminated()
    override fun awaitTermination(timeout: Long, unit: TimeUnit!): Boolean =
        isTerminated() || termination.pass("ExecutorService.awaitTermination", unit.toNanos(timeout), true)

    protected open fun beforeExecute(t: Thread!, r: Runnable!) {}
    protected open fun afterExecute(r: Runnable!, t: Throwable!) {}
    protected open fun terminated() {}

    open fun getQueue(): BlockingQueue<Runnable> = tasks
    open fun remove(task: Runnable): Boolean = tasks.remove(task).also { terminateIfDone() }
    open fun purge() { for (task in tasks) if (task is Future<*> && task.isCancelled()) remove(task) }
    open fun prestartCoreThread(): Boolean = hire(null, core)
    open fun prestartAllCoreThreads(): Int { var started = 0; while (hire(null, core)) started++; return started }

    open fun getThreadFactory(): ThreadFactory = factory
    open fun setThreadFactory(threadFactory: ThreadFactory) { factory = threadFactory }
    open fun getRejectedExecutionHandler(): RejectedExecutionHandler = onRejection
    open fun setRejectedExecutionHandler(handler: RejectedExecutionHandler) { onRejection = handler }
    open fun getCorePoolSize(): Int = core
    open fun setCorePoolSize(corePoolSize: Int) {
        if (corePoolSize < 0 || most < corePoolSize) throw IllegalArgumentException()
        val added = corePoolSize - core
        core = corePoolSize
        if (headcount > core) interruptIdle(false) else repeat(minOf(added, tasks.size)) { hire(null, core) }
    }
    open fun getMaximumPoolSize(): Int = most
    open fun setMaximumPoolSize(maximumPoolSize: Int) {
        if (maximumPoolSize <= 0 || maximumPoolSize < core) throw IllegalArgumentException()
        most = maximumPoolSize
        if (headcount > most) interruptIdle(false)
    }
    open fun getKeepAliveTime(unit: TimeUnit): Long = unit.convert(keepAlive, TimeUnit.NANOSECONDS)
    open fun setKeepAliveTime(time: Long, unit: TimeUnit) { setRetirement(unit.toNanos(time), coreRetires) }
    open fun allowsCoreThreadTimeOut(): Boolean = coreRetires
    open fun allowCoreThreadTimeOut(value: Boolean) { setRetirement(keepAlive, value) }

    private fun setRetirement(nanos: Long, ofCore: Boolean) {
        if (nanos < 0L) throw IllegalArgumentException()
        require(nanos > 0L || !ofCore) { "Core threads must have nonzero keep alive times" }
        keepAlive = nanos
        coreRetires = ofCore
        interruptIdle(false)
    }

    open fun getPoolSize(): Int = workers.size
    open fun getLargestPoolSize(): Int = largest
    open fun getActiveCount(): Int = guard.guarded { workers.count { it.owner != null || it.first != null } }
    open fun getCompletedTaskCount(): Long = guard.guarded { workers.fold(doneByLeavers) { sum, worker -> sum + worker.done } }
    open fun getTaskCount(): Long = guard.guarded { getCompletedTaskCount() + getActiveCount() + tasks.size }

    override fun toString(): String =
        "${super.toString()}[${describeStage()}, pool size = ${getPoolSize()}, active threads = ${getActiveCount()}, " +
            "queued tasks = ${tasks.size}, completed tasks = ${getCompletedTaskCount()}]"

    internal fun describeStage(): String = if (stage == RUNNING) "Running" else if (isTerminated()) "Terminated" else "Shutting down"

    open class AbortPolicy : RejectedExecutionHandler {
        override fun rejectedExecution(r: Runnable!, executor: ThreadPoolExecutor!) {
            throw RejectedExecutionException("Task $r rejected from $executor")
        }
    }

    open class CallerRunsPolicy : RejectedExecutionHandler {
        override fun rejectedExecution(r: Runnable!, executor: ThreadPoolExecutor!) { if (!executor.isShutdown()) r.run() }
    }

    open class DiscardPolicy : RejectedExecutionHandler {
        override fun rejectedExecution(r: Runnable!, executor: ThreadPoolExecutor!) {}
    }

    open class DiscardOldestPolicy : RejectedExecutionHandler {
        override fun rejectedExecution(r: Runnable!, executor: ThreadPoolExecutor!) {
            if (executor.isShutdown()) return
            executor.getQueue().poll()
            executor.execute(r)
        }
    }
}
