package kotlinx.coroutines

import kotlin.coroutines.*
import kotlinx.coroutines.selects.*

typealias CompletionHandler = (cause: Throwable?) -> Unit

/** Work that can be cancelled and waited for, in a tree of parents and children. */
interface Job : CoroutineContext.Element {
    external companion object Key : CoroutineContext.Key<Job>

    /** The job that waits for this one, and whose cancellation cancels it. */
    @ExperimentalCoroutinesApi val parent: Job?
    /** Started, and neither completed nor cancelled. */
    val isActive: Boolean
    /** Done for whatever reason, its children included. */
    val isCompleted: Boolean
    /** Cancelled or failed, though perhaps not yet done. */
    val isCancelled: Boolean
    /** The children that have not completed yet. */
    val children: Sequence<Job>

    @InternalCoroutinesApi fun getCancellationException(): CancellationException
    /** Starts a lazy coroutine; false if it was started already. */
    fun start(): Boolean
    /** Asks this job and its children to stop at their next suspension. */
    fun cancel(cause: CancellationException? = null)
    /** Suspends until the job is completed, starting it if it is lazy. */
    suspend fun join()
    /** `join`, as a clause of `select`. */
    val onJoin: SelectClause0
    /** Calls [handler] once the job is completed, with the cause if it was cancelled or failed. */
    fun invokeOnCompletion(handler: CompletionHandler): DisposableHandle
    @InternalCoroutinesApi
    fun invokeOnCompletion(onCancelling: Boolean = false, invokeImmediately: Boolean = true, handler: CompletionHandler): DisposableHandle

    @Deprecated("A context holds one job, so the one on the right of `+` would just replace the other.", level = DeprecationLevel.ERROR)
    operator fun plus(other: Job): Job = other
}

/** A job with no body, which you complete yourself. */
interface CompletableJob : Job {
    /** Completes it, once its children are done. False if it was too late for that. */
    fun complete(): Boolean
    /** Fails it with [exception]. False if it was too late for that. */
    fun completeExceptionally(exception: Throwable): Boolean
}

/** A job with a result. */
interface Deferred<out T> : Job {
    /** Suspends until there is a result; a failure is thrown here. */
    suspend fun await(): T
    /** `await`, as a clause of `select`. */
    val onAwait: SelectClause1<T>
    /** The result, without suspending; throws if there is none yet. */
    @ExperimentalCoroutinesApi fun getCompleted(): T
    @ExperimentalCoroutinesApi fun getCompletionExceptionOrNull(): Throwable?
}

/** A result that you supply yourself. */
interface CompletableDeferred<T> : Deferred<T> {
    fun complete(value: T): Boolean
    fun completeExceptionally(exception: Throwable): Boolean
}

fun interface DisposableHandle {
    fun dispose()
}

@InternalCoroutinesApi
external object NonDisposableHandle : DisposableHandle {
    @Native("doNothing") external override fun dispose()
    override fun toString(): String = "NonDisposableHandle"
}

/** A job with no body. A child's failure cancels it and its other children. */
fun Job(parent: Job? = null): CompletableJob = JobImpl(parent)

/** A job whose children fail on their own, without cancelling it or each other. */
fun SupervisorJob(parent: Job? = null): CompletableJob = SupervisorJobImpl(parent)

fun <T> CompletableDeferred(parent: Job? = null): CompletableDeferred<T> = CompletableDeferredImpl<T>(parent)
fun <T> CompletableDeferred(value: T): CompletableDeferred<T> = CompletableDeferredImpl<T>(null).also { it.complete(value) }
fun <T> CompletableDeferred<T>.completeWith(result: Result<T>): Boolean = result.fold({ complete(it) }, { completeExceptionally(it) })
@ExperimentalCoroutinesApi fun <T> CompletableDeferred<T>.asDeferred(): Deferred<T> = ReadonlyDeferred(this)

private class ReadonlyDeferred<T>(private val deferred: Deferred<T>) : Deferred<T> by deferred {
    override fun toString(): String = "ReadonlyDeferred($deferred)"
}

fun Job.cancel(message: String, cause: Throwable? = null): Unit = cancel(CancellationException(message, cause))

/** Cancels the job and suspends until it is completed. */
suspend fun Job.cancelAndJoin() {
    cancel()
    join()
}

/** Cancels the children and leaves the job itself active. */
fun Job.cancelChildren(cause: CancellationException? = null) {
    for (child in children) child.cancel(cause)
}

/** Throws a CancellationException unless the job is active. */
fun Job.ensureActive() {
    if (!isActive) throw getCancellationException()
}

/** Whether the context's job is active; true if it has none. */
external val CoroutineContext.isActive: Boolean
/** The context's job; throws if it has none. */
val CoroutineContext.job: Job get() = get(Job) ?: error("Current context doesn't contain Job in it: $this")
external fun CoroutineContext.ensureActive()
fun CoroutineContext.cancel(cause: CancellationException? = null) { get(Job)?.cancel(cause) }
fun CoroutineContext.cancelChildren(cause: CancellationException? = null) { get(Job)?.cancelChildren(cause) }

/** Suspends until all of the jobs have completed. */
suspend fun joinAll(vararg jobs: Job) { for (job in jobs) job.join() }
/** Suspends until all of the jobs have completed. */
suspend fun Collection<Job>.joinAll() { for (job in this) job.join() }

/** All the results, in order. It fails as soon as any one does. */
suspend fun <T> awaitAll(vararg deferreds: Deferred<T>): List<T> = deferreds.asList().awaitAll()

/** All the results, in order. It fails as soon as any one does. */
suspend fun <T> Collection<Deferred<T>>.awaitAll(): List<T> {
    if (isEmpty()) return emptyList()
    val all = toAnyArray() as Array<Deferred<T>>
    return suspendWaiting<List<T>>(Wait.JOBS) { waiter ->
        val left = Countdown(all.size)
        val handler: CompletionHandler = { cause ->
            if (cause != null) waiter.tryResumeWithException(cause)?.let { waiter.completeResume(it) }
            else if (left.isLast()) waiter.resume(all.map { it.getCompleted() })
        }
        val handles = Array<DisposableHandle>(all.size) { all[it].start(); all[it].invokeOnCompletion(false, true, handler) }
        waiter.invokeOnCancellation { for (handle in handles) handle.dispose() }
    }
}

private class Countdown(private var left: Int) {
    external fun isLast(): Boolean
}

/** In `withContext`, lets code suspend although its coroutine is cancelled. */
object NonCancellable : AbstractCoroutineContextElement(Job), Job {
    override val parent: Job? get() = null
    override val isActive: Boolean get() = true
    override val isCompleted: Boolean get() = false
    override val isCancelled: Boolean get() = false
    override val children: Sequence<Job> get() = emptySequence()
    override fun start(): Boolean = false
    override fun cancel(cause: CancellationException?) {}
    override suspend fun join(): Unit = throw UnsupportedOperationException("This job is always active")
    override val onJoin: SelectClause0 get() = throw UnsupportedOperationException("This job is always active")
    override fun getCancellationException(): CancellationException = throw IllegalStateException("This job is always active")
    override fun invokeOnCompletion(handler: CompletionHandler): DisposableHandle = NonDisposableHandle
    override fun invokeOnCompletion(onCancelling: Boolean, invokeImmediately: Boolean, handler: CompletionHandler): DisposableHandle =
        NonDisposableHandle
    override fun toString(): String = "NonCancellable"
}
