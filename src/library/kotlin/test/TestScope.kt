package kotlinx.coroutines.test

import kotlin.coroutines.*
import kotlin.time.*
import kotlinx.coroutines.*

/** The scope of a test, whose delays take no real time. */
sealed interface TestScope : CoroutineScope {
    val testScheduler: TestCoroutineScheduler
    /** For coroutines that never end: the test does not wait for them, and cancels them when it is over. */
    val backgroundScope: CoroutineScope
}

/** The virtual time, in milliseconds. */
@ExperimentalCoroutinesApi val TestScope.currentTime: Long get() = testScheduler.currentTime
@ExperimentalCoroutinesApi val TestScope.testTimeSource: TimeSource.WithComparableMarks get() = testScheduler.timeSource
/** Runs tasks, and moves the clock on, until only background work is left. */
@ExperimentalCoroutinesApi fun TestScope.advanceUntilIdle(): Unit = testScheduler.advanceUntilIdle()
/** Runs the tasks that are due now. */
@ExperimentalCoroutinesApi fun TestScope.runCurrent(): Unit = testScheduler.runCurrent()
/** Moves the clock on, and runs the tasks on the way, but not those that are due exactly at the end. */
@ExperimentalCoroutinesApi fun TestScope.advanceTimeBy(delayTimeMillis: Long): Unit = testScheduler.advanceTimeBy(delayTimeMillis)
@ExperimentalCoroutinesApi fun TestScope.advanceTimeBy(delayTime: Duration): Unit = testScheduler.advanceTimeBy(delayTime)

/** A scope for `runTest`, on a StandardTestDispatcher unless [context] has another test dispatcher. */
fun TestScope(context: CoroutineContext = EmptyCoroutineContext): TestScope {
    val scheduler = context[TestCoroutineScheduler]
    val dispatcher = context[ContinuationInterceptor] ?: StandardTestDispatcher(scheduler)
    if (dispatcher !is TestDispatcher) throw IllegalArgumentException("Dispatcher must implement TestDispatcher: $dispatcher")
    require(scheduler == null || scheduler === dispatcher.scheduler) {
        "Both a TestCoroutineScheduler $scheduler and TestDispatcher $dispatcher linked to another scheduler were passed."
    }
    require(context[CoroutineExceptionHandler] == null) {
        "A CoroutineExceptionHandler was passed to TestScope. Please pass it as an argument to a `launch` or `async` block " +
            "on an already-created scope if uncaught exceptions require special treatment."
    }
    val failures = TestFailures()
    return TestScopeImpl(context + dispatcher + dispatcher.scheduler + CoroutineExceptionHandler { _, e -> failures.report(e) }, failures)
}

internal class TestScopeImpl(context: CoroutineContext, val failures: TestFailures) : AbstractCoroutine<Unit>(context, true, true), TestScope {
    override val testScheduler: TestCoroutineScheduler = context[TestCoroutineScheduler]!!
    override val backgroundScope: CoroutineScope = CoroutineScope(coroutineContext + BackgroundWork + ReportingSupervisorJob(failures))
    override fun toString(): String = "TestScope[${failures.phase.description}]"
}

@JvmClass("kotlinx.coroutines.test.internal.ReportingSupervisorJob")
private class ReportingSupervisorJob(private val failures: TestFailures) : JobImpl(null) {
    override fun childCancelled(cause: Throwable): Boolean {
        try {
            if (cause !is CancellationException) failures.report(cause)
        } catch (refusal: Throwable) {
            if (refusal !== cause) cause.addSuppressed(refusal)
            handleCoroutineException(this, cause)
        }
        return false
    }
}

internal enum class TestPhase(val description: String) { NEW("test not started"), RUNNING("test started"), OVER("test ended") }

/** The exceptions that nothing caught while a test ran, in any scope. They fail it at its end. */
internal class TestFailures {
    var phase: TestPhase = TestPhase.NEW
    private val caught: ArrayList<Throwable> = ArrayList<Throwable>()

    fun report(exception: Throwable): Unit = synchronized(RunningTests) {
        if (phase == TestPhase.OVER) throw exception
        if (caught.any { unwrap(it) == unwrap(exception) }) return
        caught.add(exception)
        if (phase == TestPhase.NEW) throw UncaughtExceptionsBeforeTest(listOf(exception))
    }

    fun begin(): Unit = synchronized(RunningTests) {
        check(phase == TestPhase.NEW) { "Only a single call to `runTest` can be performed during one test." }
        phase = TestPhase.RUNNING
        for (stray in RunningTests.takeStrays()) report(stray)
        if (caught.isNotEmpty()) throw UncaughtExceptionsBeforeTest(caught)
        RunningTests.all.add(this)
    }

    fun end(): List<Throwable> = synchronized(RunningTests) {
        RunningTests.all.remove(this)
        phase = TestPhase.OVER
        caught
    }
}

private object RunningTests {
    val all: ArrayList<TestFailures> = ArrayList<TestFailures>()
    /** Thrown between two tests. They fail the next one. */
    private val strays: ArrayList<Throwable> = ArrayList<Throwable>()

    init {
        collectUncaught { exception ->
            synchronized(this) {
                for (test in all) test.report(exception)
                if (all.isEmpty()) strays.add(exception)
                all.isNotEmpty()
            }
        }
    }

    fun takeStrays(): List<Throwable> = strays.toList().also { strays.clear() }
}

private class UncaughtExceptionsBeforeTest(exceptions: List<Throwable>) : IllegalStateException(
    "There were uncaught exceptions before the test started. Please avoid this, " +
        "as such exceptions are also reported in a platform-dependent manner so that they are not lost.",
) {
    init { for (exception in exceptions) addSuppressed(exception) }
}
