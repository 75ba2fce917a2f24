package kotlinx.coroutines

import kotlin.contracts.*
import kotlin.coroutines.*
import kotlin.time.Duration
import kotlin.time.Duration.Companion.nanoseconds
import kotlinx.coroutines.internal.ContextScope

/** Where coroutines are launched: they inherit its context, and become children of its job. */
interface CoroutineScope {
    /** The context that coroutines started in this scope inherit. */
    val coroutineContext: CoroutineContext
}

/** A scope with this context, and a new Job if that has none. */
fun CoroutineScope(context: CoroutineContext): CoroutineScope = ContextScope(if (context[Job] != null) context else context + Job())

/** A scope with a SupervisorJob, on Dispatchers.Main. */
fun MainScope(): CoroutineScope = ContextScope(SupervisorJob() + Dispatchers.Main)

/** A scope with no job: nothing waits for its coroutines, and nothing cancels them. */
@DelicateCoroutinesApi
object GlobalScope : CoroutineScope {
    override val coroutineContext: CoroutineContext get() = EmptyCoroutineContext
}

/** A scope whose context also has these elements. */
operator fun CoroutineScope.plus(context: CoroutineContext): CoroutineScope = ContextScope(coroutineContext + context)

/** False once the scope's job is cancelled or completed. */
val CoroutineScope.isActive: Boolean get() = coroutineContext.isActive

/** Throws a CancellationException if the scope's job is no longer active. */
fun CoroutineScope.ensureActive(): Unit = coroutineContext.ensureActive()

/** Cancels the scope's job, and so all its coroutines. */
fun CoroutineScope.cancel(cause: CancellationException? = null): Unit =
    (coroutineContext[Job] ?: error("Scope cannot be cancelled because it does not have a job: $this")).cancel(cause)

fun CoroutineScope.cancel(message: String, cause: Throwable? = null): Unit = cancel(CancellationException(message, cause))

/** The running coroutine's context, even where a scope's `coroutineContext` would hide it. */
suspend inline fun currentCoroutineContext(): CoroutineContext = coroutineContext

/** When and how a coroutine's body begins. */
enum class CoroutineStart {
    /** Dispatched at once; never runs if it is cancelled first. */
    DEFAULT,
    /** Only on `start`, `join` or `await`. */
    LAZY,
    /** Like DEFAULT, but it runs even if it is cancelled first. */
    @DelicateCoroutinesApi ATOMIC,
    /** On the calling thread, up to its first suspension. */
    UNDISPATCHED;

    @InternalCoroutinesApi val isLazy: Boolean get() = this === LAZY
}

/** Starts a coroutine as a child of this scope, and does not wait for it. */
fun CoroutineScope.launch(
    context: CoroutineContext = EmptyCoroutineContext,
    start: CoroutineStart = CoroutineStart.DEFAULT,
    block: suspend CoroutineScope.() -> Unit,
): Job = launchIn(coroutineContext, context, start.ordinal, block)

/** Starts a coroutine as a child of this scope; `await` gives its result. */
fun <T> CoroutineScope.async(
    context: CoroutineContext = EmptyCoroutineContext,
    start: CoroutineStart = CoroutineStart.DEFAULT,
    block: suspend CoroutineScope.() -> T,
): Deferred<T> = asyncIn(coroutineContext, context, start.ordinal, block)

private external fun launchIn(scope: CoroutineContext, added: CoroutineContext, start: Int, block: suspend CoroutineScope.() -> Unit): Job
private external fun <T> asyncIn(scope: CoroutineContext, added: CoroutineContext, start: Int, block: suspend CoroutineScope.() -> T): Deferred<T>

/** The context that a coroutine launched here would get, less its job. */
@ExperimentalCoroutinesApi
fun CoroutineScope.newCoroutineContext(context: CoroutineContext): CoroutineContext = contextForChild(coroutineContext, context)

@Native("newCoroutineContext") private external fun contextForChild(scope: CoroutineContext, added: CoroutineContext): CoroutineContext

/** Runs a coroutine, and blocks this thread until it and its children are done. */
external fun <T> runBlocking(context: CoroutineContext = EmptyCoroutineContext, block: suspend CoroutineScope.() -> T): T {
    contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }
}

/** Runs [block] and waits for the coroutines that it launches. If one fails, all are cancelled. */
external suspend fun <R> coroutineScope(block: suspend CoroutineScope.() -> R): R {
    contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }
}

/** Like coroutineScope, but a child's failure cancels nothing else. */
external suspend fun <R> supervisorScope(block: suspend CoroutineScope.() -> R): R {
    contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }
}

/** Runs [block] with these elements added to the context, on another dispatcher if one is among them. */
external suspend fun <T> withContext(context: CoroutineContext, block: suspend CoroutineScope.() -> T): T {
    contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }
}

suspend operator fun <T> CoroutineDispatcher.invoke(block: suspend CoroutineScope.() -> T): T = withContext(this, block)

/** Lets other coroutines on this dispatcher run, and checks for cancellation. */
external suspend fun yield()

/** Suspends for this long, leaving the thread free. */
external suspend fun delay(timeMillis: Long)

/** Suspends for this long, leaving the thread free. */
suspend fun delay(duration: Duration): Unit = delay(duration.toDelayMillis())

/** Suspends until the coroutine is cancelled. */
suspend fun awaitCancellation(): Nothing = suspendWaiting<Nothing>(Wait.CANCELLATION) {}

/** Cancels [block] with a TimeoutCancellationException if it takes longer than this. */
suspend fun <T> withTimeout(timeMillis: Long, block: suspend CoroutineScope.() -> T): T {
    contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }
    return withTimeoutOwnedBy(timeMillis, null, block)
}

suspend fun <T> withTimeout(timeout: Duration, block: suspend CoroutineScope.() -> T): T {
    contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }
    return withTimeout(timeout.toDelayMillis(), block)
}

/** Cancels [block] and gives null if it takes longer than this. */
suspend fun <T> withTimeoutOrNull(timeMillis: Long, block: suspend CoroutineScope.() -> T): T? {
    if (timeMillis <= 0L) return null
    val owner = Any()
    return try {
        withTimeoutOwnedBy(timeMillis, owner, block)
    } catch (e: TimeoutCancellationException) {
        if (e.owner === owner) null else throw e
    }
}

suspend fun <T> withTimeoutOrNull(timeout: Duration, block: suspend CoroutineScope.() -> T): T? = withTimeoutOrNull(timeout.toDelayMillis(), block)

private external suspend fun <T> withTimeoutOwnedBy(millis: Long, owner: Any?, block: suspend CoroutineScope.() -> T): T

/** Rounded up, so that any positive duration suspends. */
internal fun Duration.toDelayMillis(): Long = if (isPositive()) (this + 999_999L.nanoseconds).inWholeMilliseconds else 0L

/** Runs blocking code so that cancellation interrupts its thread. */
suspend fun <T> runInterruptible(context: CoroutineContext = EmptyCoroutineContext, block: () -> T): T = withContext(context) {
    val interrupter = Interrupter(Thread.currentThread())
    val handle = coroutineContext.job.invokeOnCompletion(onCancelling = true) { interrupter.interrupt() }
    try {
        block()
    } catch (e: InterruptedException) {
        throw CancellationException("Blocking call was interrupted due to parent cancellation", e)
    } finally {
        handle.dispose()
        interrupter.finish()
    }
}

/** Interrupts the thread only while it is inside the block, and leaves no interrupt behind. */
private class Interrupter(private var thread: Thread?) {
    private var interrupted: Boolean = false

    fun interrupt(): Unit = synchronized(this) {
        thread?.interrupt()
        interrupted = thread != null
    }

    fun finish(): Unit = synchronized(this) {
        thread = null
        if (interrupted) Thread.interrupted()
    }
}

/** The system property that turns debug mode on, if it is set before the first coroutine is made. */
const val DEBUG_PROPERTY_NAME: String = "kotlinx.coroutines.debug"
const val DEBUG_PROPERTY_VALUE_AUTO: String = "auto"
const val DEBUG_PROPERTY_VALUE_ON: String = "on"
const val DEBUG_PROPERTY_VALUE_OFF: String = "off"
