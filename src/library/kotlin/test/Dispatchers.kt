package kotlinx.coroutines.test

import kotlin.coroutines.*
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.coroutines.internal.ForwardingDelay

/** A dispatcher whose delays are kept by a scheduler, in virtual time. */
abstract class TestDispatcher internal constructor() : CoroutineDispatcher(), DelayWithTimeoutDiagnostics {
    abstract val scheduler: TestCoroutineScheduler

    override fun scheduleResumeAfterDelay(timeMillis: Long, continuation: CancellableContinuation<Unit>) {
        val resume = Runnable { with(continuation) { this@TestDispatcher.resumeUndispatched(Unit) } }
        continuation.disposeOnCancellation(scheduler.schedule(timeMillis, continuation.context, resume))
    }

    override fun invokeOnTimeout(timeMillis: Long, block: Runnable, context: CoroutineContext): DisposableHandle = scheduler.schedule(timeMillis, context, block)

    override fun timeoutMessage(timeMillis: Long): String =
        "Timed out after ${timeMillis.milliseconds} of _virtual_ (kotlinx.coroutines.test) time. " +
            "To use the real time, wrap 'withTimeout' in 'withContext(Dispatchers.Default.limitedParallelism(1))'"
}

/** Queues coroutines until the test suspends or advances its scheduler. */
fun StandardTestDispatcher(scheduler: TestCoroutineScheduler? = null, name: String? = null): TestDispatcher =
    StandardTestDispatcherImpl(scheduler ?: defaultScheduler(), name ?: "StandardTestDispatcher")

/** Starts and resumes coroutines at once, as Dispatchers.Unconfined does, and skips their delays. */
@ExperimentalCoroutinesApi
fun UnconfinedTestDispatcher(scheduler: TestCoroutineScheduler? = null, name: String? = null): TestDispatcher =
    UnconfinedTestDispatcherImpl(scheduler ?: defaultScheduler(), name ?: "UnconfinedTestDispatcher")

private fun defaultScheduler(): TestCoroutineScheduler = (TestMainDispatcher.replacement as? TestDispatcher)?.scheduler ?: TestCoroutineScheduler()

private abstract class NamedTestDispatcher(override val scheduler: TestCoroutineScheduler, private val name: String) : TestDispatcher() {
    init { labelAs(name) }

    override fun toString(): String = "$name[scheduler=$scheduler]"
}

private class StandardTestDispatcherImpl(scheduler: TestCoroutineScheduler, name: String) : NamedTestDispatcher(scheduler, name) {
    override fun dispatch(context: CoroutineContext, block: Runnable) { scheduler.schedule(0L, context, block) }
}

private class UnconfinedTestDispatcherImpl(scheduler: TestCoroutineScheduler, name: String) : NamedTestDispatcher(scheduler, name) {
    override fun isDispatchNeeded(context: CoroutineContext): Boolean = false

    override fun dispatch(context: CoroutineContext, block: Runnable) {
        scheduler.checkIsThatOf(context)
        scheduler.signalWork()
        try {
            Dispatchers.Unconfined.dispatch(context, block)
        } catch (e: UnsupportedOperationException) {
            throw UnsupportedOperationException(
                e.message?.replace("Dispatchers.Unconfined.dispatch function", "Function UnconfinedTestCoroutineDispatcher.dispatch"),
            )
        }
    }
}

/** Has Dispatchers.Main hand its work to [dispatcher]. */
@ExperimentalCoroutinesApi
fun Dispatchers.setMain(dispatcher: CoroutineDispatcher) {
    require(dispatcher !== Dispatchers.Main) { "Dispatchers.setMain(Dispatchers.Main) is prohibited, probably Dispatchers.resetMain() should be used instead" }
    installTestMain()
    TestMainDispatcher.replacement = dispatcher
}

/** Undoes `setMain`. */
@ExperimentalCoroutinesApi
fun Dispatchers.resetMain() { TestMainDispatcher.replacement = null }

/** A program that uses `setMain` starts with this, so that even an earlier reference to Main is redirected. */
internal fun installTestMain() {
    MainDispatcherLoader.dispatcher = TestMainDispatcher
}

@JvmClass("kotlinx.coroutines.test.internal.TestMainDispatcher")
private object TestMainDispatcher : MainCoroutineDispatcher(), ForwardingDelay {
    var replacement: CoroutineDispatcher? = null
    private val original: CoroutineDispatcher = MainDispatcherLoader.dispatcher
    override val target: CoroutineDispatcher get() = replacement ?: original

    init { labelAs("Dispatchers.Main") }

    override val immediate: MainCoroutineDispatcher get() = (target as? MainCoroutineDispatcher)?.immediate ?: this
    override fun isDispatchNeeded(context: CoroutineContext): Boolean = target.isDispatchNeeded(context)
    override fun dispatch(context: CoroutineContext, block: Runnable): Unit = target.dispatch(context, block)
    override fun dispatchYield(context: CoroutineContext, block: Runnable): Unit = target.dispatchYield(context, block)
    override fun toString(): String = "Dispatchers.Main"
}
