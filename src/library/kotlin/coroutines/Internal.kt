package kotlinx.coroutines.internal

import kotlin.coroutines.*
import kotlinx.coroutines.*

internal class ContextScope(override val coroutineContext: CoroutineContext) : CoroutineScope {
    override fun toString(): String = "CoroutineScope(coroutineContext=$coroutineContext)"
}

internal open class ScopeCoroutine<T> : AbstractCoroutine<T>() {
    /** For subclasses: becomes a scope of the calling coroutine, and runs [block] in it. */
    external suspend fun runBlock(block: suspend CoroutineScope.() -> T): T
}

internal class DispatchedContinuation<in T> : DispatchedTask<T>() {
    private external val dispatcher: CoroutineDispatcher
    private external val continuation: Continuation<T>
    external override fun resumeWith(result: Result<T>)
    override fun toString(): String = "DispatchedContinuation[$dispatcher, ${continuation.toDebugString()}]"
}

internal class LimitedDispatcher(
    private val dispatcher: CoroutineDispatcher,
    private val parallelism: Int,
    private val name: String?,
) : CoroutineDispatcher() {
    init {
        init(dispatcher, parallelism)
        labelAs(name)
    }

    private external fun init(dispatcher: CoroutineDispatcher, parallelism: Int)
    @Native("CoroutineDispatcher.dispatch") external override fun dispatch(context: CoroutineContext, block: Runnable)
    override fun limitedParallelism(parallelism: Int, name: String?): CoroutineDispatcher =
        if (parallelism >= this.parallelism) limitedAlready(parallelism, name) else super.limitedParallelism(parallelism, name)
    override fun toString(): String = name ?: "$dispatcher.limitedParallelism($parallelism)"

    class Worker : Runnable {
        @Native("LimitedDispatcher.Worker.run") external override fun run()
    }
}

/** For a dispatcher that hands its work on: the same goes for its timers. */
internal interface ForwardingDelay : Delay {
    val target: CoroutineDispatcher
    private val timers: Delay get() = target as? Delay ?: DefaultExecutor

    override fun scheduleResumeAfterDelay(timeMillis: Long, continuation: CancellableContinuation<Unit>): Unit =
        timers.scheduleResumeAfterDelay(timeMillis, continuation)
    override fun invokeOnTimeout(timeMillis: Long, block: Runnable, context: CoroutineContext): DisposableHandle =
        timers.invokeOnTimeout(timeMillis, block, context)
}

private class NamedDispatcher(override val target: CoroutineDispatcher, private val name: String) : CoroutineDispatcher(), ForwardingDelay {
    init { labelAs(name) }

    override fun isDispatchNeeded(context: CoroutineContext): Boolean = target.isDispatchNeeded(context)
    override fun dispatch(context: CoroutineContext, block: Runnable): Unit = target.dispatch(context, block)
    override fun dispatchYield(context: CoroutineContext, block: Runnable): Unit = target.dispatchYield(context, block)
    override fun toString(): String = name
}

internal fun checkParallelism(parallelism: Int): Int =
    if (parallelism >= 1) parallelism else throw IllegalArgumentException("Expected positive parallelism level, but got $parallelism")

/** For a dispatcher that never exceeds the limit anyway. */
internal fun CoroutineDispatcher.limitedAlready(parallelism: Int, name: String?): CoroutineDispatcher {
    checkParallelism(parallelism)
    return if (name == null) this else NamedDispatcher(this, name)
}

internal class DiagnosticCoroutineContextException : RuntimeException() {
    private external val context: CoroutineContext
    override fun toString(): String = "kotlinx.coroutines.internal.DiagnosticCoroutineContextException: $context"
}

internal class Deque
