package java.util.concurrent

import coroscope.internal.*

/** A task with a result. */
fun interface Callable<V> { fun call(): V }

/** A result that another thread will give. */
interface Future<V> {
    fun cancel(mayInterruptIfRunning: Boolean): Boolean
    fun isCancelled(): Boolean
    fun isDone(): Boolean
    /** Blocks this thread until there is a result. */
    fun get(): V!
    fun get(timeout: Long, unit: TimeUnit!): V!
}

interface RunnableFuture<V> : Runnable, Future<V>
interface Delayed : Comparable<Delayed!> { fun getDelay(unit: TimeUnit!): Long }
interface ScheduledFuture<V> : Delayed, Future<V>
interface RunnableScheduledFuture<V> : RunnableFuture<V>, ScheduledFuture<V> { fun isPeriodic(): Boolean }

/** How a future ended. */
internal class Outcome(val value: Any?, val failure: Throwable?)

@JvmClass("java.util.concurrent.Executors\$RunnableAdapter")
internal class RunnableAdapter<T>(private val task: Runnable, private val result: T) : Callable<T> {
    override fun call(): T { task.run(); return result }
    override fun toString(): String = "${super.toString()}[Wrapped task = $task]"
}

/** A task that keeps its result, or its failure, for `get`. */
open class FutureTask<V>(private val callable: Callable<V>) : RunnableFuture<V> {
    /** Orders the task's start and end with an interrupt from `cancel`. */
    private val guard: Guard = Guard()
    private val gate: Gate = Gate()
    private var runner: Thread? = null
    private var outcome: Outcome? = null
    private var wasCancelled: Boolean = false

    constructor(runnable: Runnable, result: V) : this(RunnableAdapter<V>(runnable, result))

    override fun isDone(): Boolean = outcome != null
    override fun isCancelled(): Boolean = wasCancelled
    override fun get(): V! = report(FOREVER)
    override fun get(timeout: Long, unit: TimeUnit!): V! = report(unit.toNanos(timeout))
    override fun run() { attempt(true) }

    override fun cancel(mayInterruptIfRunning: Boolean): Boolean {
        guard.guarded {
            if (outcome != null) return false
            wasCancelled = true
            outcome = Outcome(null, null)
            if (mayInterruptIfRunning) runner?.interrupt()
        }
        announce()
        return true
    }

    protected open fun done() {}
    protected open fun set(v: V) { finish(Outcome(v, null)) }
    protected open fun setException(t: Throwable!) { finish(Outcome(null, t)) }
    protected open fun runAndReset(): Boolean = attempt(false) && outcome == null

    override fun toString(): String = super.toString() + when {
        wasCancelled -> "[Cancelled]"
        outcome == null -> "[Not completed, task = $callable]"
        outcome?.failure == null -> "[Completed normally]"
        else -> "[Completed exceptionally: ${outcome?.failure}]"
    }

    /** False where it has ended, or another thread runs it. */
    private fun attempt(keepsResult: Boolean): Boolean {
        guard.guarded {
            if (outcome != null || runner != null) return false
            runner = Thread.currentThread()
        }
        try {
            val value = try { callable.call() } catch (e: Throwable) { setException(e); return true }
            if (keepsResult) set(value)
            return true
        } finally {
            guard.guarded { runner = null }
        }
    }

    private fun finish(ending: Outcome) {
        guard.guarded { if (outcome == null) outcome = ending else return }
        announce()
    }

    private fun announce() { gate.open(); done() }

    internal fun awaitOutcome(call: String, nanos: Long, interruptible: Boolean): Outcome? {
        if (outcome == null) gate.pass(call, nanos, interruptible)
        return outcome
    }

    private fun report(nanos: Long): V {
        val ending = awaitOutcome("Future.get", nanos, true) ?: throw TimeoutException()
        if (wasCancelled) throw CancellationException()
        if (ending.failure != null) throw ExecutionException(ending.failure)
        return ending.value as V
    }
}

interface CompletionService<V> {
    fun submit(task: Callable<V>): Future<V>
    fun submit(task: Runnable, result: V): Future<V>
    fun take(): Future<V>
    fun poll(): Future<V>!
    fun poll(timeout: Long, unit: TimeUnit): Future<V>!
}

/** Hands out the futures of its tasks in the order in which they end. */
open class ExecutorCompletionService<V>(
    private val executor: Executor, private val ended: BlockingQueue<Future<V>> = LinkedBlockingQueue<Future<V>>(),
) : CompletionService<V> {
    private class QueueingFuture<V>(task: Callable<V>, private val ended: BlockingQueue<Future<V>>) : FutureTask<V>(task) {
        override fun done() { ended.add(this) }
    }

    override fun submit(task: Callable<V>): Future<V> = QueueingFuture<V>(task, ended).also { executor.execute(it) }
    override fun submit(task: Runnable, result: V): Future<V> = submit(RunnableAdapter<V>(task, result))
    override fun take(): Future<V> = ended.take()
    override fun poll(): Future<V>! = ended.poll()
    override fun poll(timeout: Long, unit: TimeUnit): Future<V>! = ended.poll(timeout, unit)
}
