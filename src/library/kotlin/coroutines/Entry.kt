package coroscope.internal

import kotlin.coroutines.*
import kotlinx.coroutines.*

/** Runs the statements of a snippet that has no `main`. */
internal fun runScript(block: suspend CoroutineScope.() -> Unit) {
    val script = launchScript(MainScope().coroutineContext, EmptyCoroutineContext, CoroutineStart.DEFAULT.ordinal, block)
    script.invokeOnCompletion { if (it != null && it !is CancellationException) markCrashed() }
}

/** Runs `suspend fun main`. */
internal fun runSuspend(block: suspend () -> Unit) {
    val completion = RunSuspend(Thread.currentThread())
    startMain(block, completion)
    while (completion.result == null) parkMain()
    completion.result?.getOrThrow()
}

private class RunSuspend(private val main: Thread) : Continuation<Unit> {
    var result: Result<Unit>? = null
    override val context: CoroutineContext get() = EmptyCoroutineContext
    override fun resumeWith(result: Result<Unit>) {
        this.result = result
        unparkThread(main)
    }
}

private external fun launchScript(scope: CoroutineContext, added: CoroutineContext, start: Int, block: suspend CoroutineScope.() -> Unit): Job
private external fun startMain(block: suspend () -> Unit, completion: Continuation<Unit>)
private external fun parkMain()
private external fun unparkThread(thread: Thread)
private external fun markCrashed()

/** A traced program calls this when a `catch` clause begins. */
internal external fun noteCaught(byName: Boolean, exception: Throwable, continuation: Any)
/** And this before a `throw`. */
internal external fun noteThrown(exception: Throwable)
