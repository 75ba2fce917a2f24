package kotlinx.coroutines.test

import kotlin.coroutines.*
import kotlin.time.Duration
import kotlin.time.Duration.Companion.seconds
import kotlinx.coroutines.*

typealias TestResult = Unit

/** Runs a test in virtual time, so that its delays are skipped. [timeout] is in real time. */
fun runTest(context: CoroutineContext = EmptyCoroutineContext, timeout: Duration = 60.seconds, testBody: suspend TestScope.() -> Unit): TestResult {
    check(context[RunningInRunTest] == null) { "Calls to `runTest` can't be nested. Please read the docs on `TestResult` for details." }
    TestScope(context + RunningInRunTest).runTest(timeout, testBody)
}

/** Runs a test in this scope, which serves only once. */
fun TestScope.runTest(timeout: Duration = 60.seconds, testBody: suspend TestScope.() -> Unit): TestResult {
    val test = TestRun(this as TestScopeImpl, timeout)
    failures.begin()
    runBlocking { test.run(this, testBody) }
}

private class TestRun(private val test: TestScopeImpl, private val timeout: Duration) {
    private val scheduler: TestCoroutineScheduler = test.testScheduler
    private var bodyHasEnded: Boolean = false
    private var overrun: Throwable? = null
    private val overrunCancellation: CancellationException = CancellationException("The test timed out")

    /** [host] is the `runBlocking` whose thread runs the scheduler's tasks. */
    suspend fun run(host: CoroutineScope, body: suspend TestScope.() -> Unit) {
        test.begin<TestScope>("runTest", CoroutineStart.UNDISPATCHED.ordinal, test) {
            // Leaves the start to the dispatcher, without entering an unconfined loop that would hold back the body's children.
            yield()
            try { body(this) } finally { bodyHasEnded = true }
        }
        val runner = host.launch(CoroutineName("kotlinx.coroutines.test runner")) {
            while (true) if (scheduler.runNextIf { isActive }) yield() else scheduler.awaitWork()
        }
        try {
            withTimeout(timeout) {
                // A handler, because the timer may fire while this thread is deep inside a task.
                coroutineContext.job.invokeOnCompletion(onCancelling = true) { if (it is TimeoutCancellationException) giveUp() }
                test.join()
                runner.cancelAndJoin()
            }
        } catch (e: TimeoutCancellationException) {
            test.join()
            val failure = test.getCompletionExceptionOrNull()
            if (failure != null && failure !== overrunCancellation) overrun?.addSuppressed(failure)
            runner.cancelAndJoin()
        } finally {
            finish()
        }
    }

    private fun giveUp() {
        val unfinished = test.children.filter { it.isActive }.toList()
        val reason = when {
            !bodyHasEnded -> "the test body did not run to completion"
            unfinished.isEmpty() -> "the test completed, but only after the timeout"
            else -> "there were active child jobs: $unfinished. Use `TestScope.backgroundScope` " +
                "to launch the coroutines that need to be cancelled when the test body finishes"
        }
        overrun = UncompletedCoroutinesError("After waiting for $timeout, $reason")
        test.cancelCoroutine(overrunCancellation)
    }

    private fun finish() {
        test.backgroundScope.cancel()
        scheduler.runWhile { true }
        val uncaught = test.failures.end()
        val failures = listOfNotNull(overrun ?: test.getCompletionExceptionOrNull()) + uncaught
        val first = failures.firstOrNull() ?: return
        for (other in failures) if (other !== first) first.addSuppressed(other)
        throw first
    }
}

private class UncompletedCoroutinesError(message: String) : AssertionError(message)
