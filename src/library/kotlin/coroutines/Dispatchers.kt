package kotlinx.coroutines

import kotlin.coroutines.*
import kotlinx.coroutines.android.AndroidDispatcherFactory
import kotlinx.coroutines.internal.*
import kotlinx.coroutines.scheduling.*

/** Decides on which thread a coroutine goes on. */
abstract class CoroutineDispatcher : AbstractCoroutineContextElement(ContinuationInterceptor), ContinuationInterceptor {
    @ExperimentalStdlibApi
    companion object Key : AbstractCoroutineContextKey<ContinuationInterceptor, CoroutineDispatcher>(ContinuationInterceptor, { it as? CoroutineDispatcher })

    /** False lets the coroutine go on in the thread that resumes it. */
    open external fun isDispatchNeeded(context: CoroutineContext): Boolean
    /** Has [block] run, later, on one of this dispatcher's threads. */
    abstract fun dispatch(context: CoroutineContext, block: Runnable)
    @InternalCoroutinesApi open external fun dispatchYield(context: CoroutineContext, block: Runnable)

    /** A view of this dispatcher that runs at most so many coroutines at the same moment. */
    open fun limitedParallelism(parallelism: Int, name: String? = null): CoroutineDispatcher = LimitedDispatcher(this, checkParallelism(parallelism), name)

    final external override fun <T> interceptContinuation(continuation: Continuation<T>): Continuation<T>

    @Deprecated("A context holds one dispatcher, so the one on the right of `+` would just replace the other.", level = DeprecationLevel.ERROR)
    operator fun plus(other: CoroutineDispatcher): CoroutineDispatcher = other

    /** Names it in the trace after the variable that takes it, or else [fallback]. */
    internal external fun labelAs(fallback: String?)

    override fun toString(): String = "$classSimpleName@$hexAddress"
}

/** A dispatcher that is confined to an application's main thread. */
abstract class MainCoroutineDispatcher : CoroutineDispatcher() {
    /** The same dispatcher, except that a coroutine which is on the main thread already goes on at once. */
    abstract val immediate: MainCoroutineDispatcher

    override fun limitedParallelism(parallelism: Int, name: String?): CoroutineDispatcher = limitedAlready(parallelism, name)
}

/** A dispatcher that keeps timers itself. */
@InternalCoroutinesApi
interface Delay {
    fun scheduleResumeAfterDelay(timeMillis: Long, continuation: CancellableContinuation<Unit>)
    fun invokeOnTimeout(timeMillis: Long, block: Runnable, context: CoroutineContext): DisposableHandle =
        DefaultExecutor.invokeOnTimeout(timeMillis, block, context)
}

internal interface DelayWithTimeoutDiagnostics : Delay {
    fun timeoutMessage(timeMillis: Long): String
}

/** The standard dispatchers, each of which decides on which threads a coroutine runs. */
external object Dispatchers {
    /** A pool with a thread for each core, for work that computes. */
    val Default: CoroutineDispatcher get() = DefaultScheduler
    /** Default's pool, with up to 64 more threads for work that blocks. */
    val IO: CoroutineDispatcher get() = DefaultIoScheduler
    /** The main thread, by way of its looper's queue. */
    val Main: MainCoroutineDispatcher get() = MainDispatcherLoader.dispatcher
    /** No thread of its own: a coroutine goes on in whichever thread resumes it. */
    val Unconfined: CoroutineDispatcher get() = kotlinx.coroutines.Unconfined

    /** Waits for the tasks of Default and IO, and then makes those two and the timer thread refuse new ones. */
    @DelicateCoroutinesApi external fun shutdown()
}

/** Only so that `import kotlinx.coroutines.IO`, which multiplatform code has, resolves. */
@Deprecated("Use the member.", level = DeprecationLevel.HIDDEN)
val Dispatchers.IO: CoroutineDispatcher get() = DefaultIoScheduler

/** The system property that sets how many threads Dispatchers.IO may use, if it is set before IO is first used. */
const val IO_PARALLELISM_PROPERTY_NAME: String = "kotlinx.coroutines.io.parallelism"

internal object MainDispatcherLoader {
    var dispatcher: MainCoroutineDispatcher = AndroidDispatcherFactory().createDispatcher()
}

internal external object Unconfined : CoroutineDispatcher() {
    @Native("CoroutineDispatcher.dispatch") external override fun dispatch(context: CoroutineContext, block: Runnable)
    override fun limitedParallelism(parallelism: Int, name: String?): CoroutineDispatcher =
        throw UnsupportedOperationException("limitedParallelism is not supported for Dispatchers.Unconfined")
    override fun toString(): String = "Dispatchers.Unconfined"
}

internal abstract class EventLoop : CoroutineDispatcher(), Delay {
    @Native("CoroutineDispatcher.dispatch") external override fun dispatch(context: CoroutineContext, block: Runnable)
    @Native("Delay.scheduleResumeAfterDelay")
    external override fun scheduleResumeAfterDelay(timeMillis: Long, continuation: CancellableContinuation<Unit>)
    @Native("Delay.invokeOnTimeout") external override fun invokeOnTimeout(timeMillis: Long, block: Runnable, context: CoroutineContext): DisposableHandle
    override fun limitedParallelism(parallelism: Int, name: String?): CoroutineDispatcher = limitedAlready(parallelism, name)
}

internal class BlockingEventLoop : EventLoop()

internal external object DefaultExecutor : EventLoop() {
    override fun toString(): String = "DefaultExecutor"
}

@JvmClass("java.lang.Thread")
internal class DefaultExecutorThread : Thread() {
    external override fun run()
}

internal class DelayedTask : Runnable, DisposableHandle {
    external override fun run()
    external override fun dispose()
}
