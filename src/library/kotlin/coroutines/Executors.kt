package kotlinx.coroutines

import java.util.concurrent.Executor
import java.util.concurrent.ExecutorService
import java.util.concurrent.Future
import java.util.concurrent.RejectedExecutionException
import java.util.concurrent.ScheduledExecutorService
import java.util.concurrent.TimeUnit
import java.util.concurrent.atomic.AtomicInteger
import kotlin.coroutines.*

typealias Runnable = java.lang.Runnable
typealias CloseableCoroutineDispatcher = ExecutorCoroutineDispatcher

/** A dispatcher with threads of its own, which `close` ends. */
abstract class ExecutorCoroutineDispatcher : CoroutineDispatcher(), java.io.Closeable {
    @ExperimentalStdlibApi
    companion object Key : AbstractCoroutineContextKey<CoroutineDispatcher, ExecutorCoroutineDispatcher>(CoroutineDispatcher, { it as? ExecutorCoroutineDispatcher })

    abstract val executor: Executor
}

/** A dispatcher on this executor's threads. Close it, or they keep the process alive. */
fun ExecutorService.asCoroutineDispatcher(): ExecutorCoroutineDispatcher = ExecutorCoroutineDispatcherImpl(this, "Executor")
fun Executor.asCoroutineDispatcher(): CoroutineDispatcher = (this as? DispatcherExecutor)?.dispatcher ?: ExecutorCoroutineDispatcherImpl(this, "Executor")
fun CoroutineDispatcher.asExecutor(): Executor = (this as? ExecutorCoroutineDispatcher)?.executor ?: DispatcherExecutor(this)

/** A dispatcher with one new thread of this name. */
@DelicateCoroutinesApi
@ExperimentalCoroutinesApi
fun newSingleThreadContext(name: String): ExecutorCoroutineDispatcher = newFixedThreadPoolContext(1, name)

/** A dispatcher with so many new threads. */
@DelicateCoroutinesApi
fun newFixedThreadPoolContext(nThreads: Int, name: String): ExecutorCoroutineDispatcher {
    require(nThreads >= 1) { "Expected at least one thread, but $nThreads specified" }
    val made = AtomicInteger()
    val pool = java.util.concurrent.UnscheduledPool(nThreads) { work ->
        Thread(work, if (nThreads == 1) name else "$name-${made.incrementAndGet()}").also { it.isDaemon = true }
    }
    // The real one hides that its pool can schedule, so DefaultExecutor keeps its timers.
    return ExecutorCoroutineDispatcherImpl(pool, name)
}

private class DispatcherExecutor(val dispatcher: CoroutineDispatcher) : Executor {
    override fun execute(command: Runnable): Unit =
        if (dispatcher.isDispatchNeeded(EmptyCoroutineContext)) dispatcher.dispatch(EmptyCoroutineContext, command) else command.run()
    override fun toString(): String = dispatcher.toString()
}

private class ExecutorCoroutineDispatcherImpl(
    override val executor: Executor,
    label: String,
) : ExecutorCoroutineDispatcher(), Delay {
    private val scheduler: ScheduledExecutorService? = executor as? ScheduledExecutorService

    init {
        labelAs(label)
        (executor as? java.util.concurrent.ScheduledThreadPoolExecutor)?.setRemoveOnCancelPolicy(true)
    }

    override fun dispatch(context: CoroutineContext, block: Runnable) {
        // A rejected coroutine still has to run somewhere, to hear that it is cancelled.
        unlessRejected(context) { executor.execute(block) } ?: Dispatchers.IO.dispatch(context, block)
    }

    override fun scheduleResumeAfterDelay(timeMillis: Long, continuation: CancellableContinuation<Unit>) {
        val timer = schedule(timeMillis, continuation.context, Runnable { with(continuation) { resumeUndispatched(Unit) } })
        if (timer != null) continuation.disposeOnCancellation(timer) else DefaultExecutor.scheduleResumeAfterDelay(timeMillis, continuation)
    }

    override fun invokeOnTimeout(timeMillis: Long, block: Runnable, context: CoroutineContext): DisposableHandle =
        schedule(timeMillis, context, block) ?: DefaultExecutor.invokeOnTimeout(timeMillis, block, context)

    private fun schedule(timeMillis: Long, context: CoroutineContext, block: Runnable): DisposableHandle? {
        val future: Future<*> = unlessRejected(context) { scheduler?.schedule(block, timeMillis, TimeUnit.MILLISECONDS) } ?: return null
        return DisposableHandle { future.cancel(false) }
    }

    private inline fun <T> unlessRejected(context: CoroutineContext, submit: () -> T): T? = try {
        submit()
    } catch (e: RejectedExecutionException) {
        context.cancel(CancellationException("The task was rejected", e))
        null
    }

    override fun close() { (executor as? ExecutorService)?.shutdown() }
    override fun toString(): String = executor.toString()
    override fun equals(other: Any?): Boolean = other is ExecutorCoroutineDispatcherImpl && other.executor === executor
    override fun hashCode(): Int = System.identityHashCode(executor)
}
