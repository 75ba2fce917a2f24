package kotlinx.coroutines

import kotlin.coroutines.*
import kotlinx.coroutines.internal.ScopeCoroutine
import kotlinx.coroutines.selects.*

// The runtime makes most of these classes itself, so only those that Kotlin code constructs may declare fields.

@InternalCoroutinesApi
open class JobSupport internal constructor() : Job {
    @Native("Element.key") external override val key: CoroutineContext.Key<*>
    external override val parent: Job?
    external override val isActive: Boolean
    external override val isCompleted: Boolean
    external override val isCancelled: Boolean
    override val children: Sequence<Job> get() = Sequence { childrenNow().iterator() }

    external override fun getCancellationException(): CancellationException
    external override fun start(): Boolean
    override fun cancel(cause: CancellationException?) { cancelCoroutine(cause) }
    external fun cancelCoroutine(cause: Throwable?): Boolean
    external override suspend fun join()
    override val onJoin: SelectClause0 get() = joinClause()
    external fun getCompletionExceptionOrNull(): Throwable?

    override fun invokeOnCompletion(handler: CompletionHandler): DisposableHandle = invokeOnCompletion(false, true, handler)
    override fun invokeOnCompletion(onCancelling: Boolean, invokeImmediately: Boolean, handler: CompletionHandler): DisposableHandle {
        val handle = addHandler(onCancelling, handler)
        if (handle == null && invokeImmediately) handler(completionCause)
        return handle ?: NonDisposableHandle
    }

    @Native("doNothing") protected open external fun onStart()
    @Native("doNothing") protected open external fun onCancelling(cause: Throwable?)
    protected open external fun handleJobException(exception: Throwable): Boolean
    open external fun childCancelled(cause: Throwable): Boolean

    protected external fun initParentJob(parent: Job?)
    internal external val completionCause: Throwable?
    internal external fun defaultCancellationException(cause: Throwable?): CancellationException
    internal external fun makeCompleting(value: Any?, failure: Throwable?): Boolean
    private external val stateName: String
    private external fun childrenNow(): Array<Job>
    private external fun addHandler(onCancelling: Boolean, handler: CompletionHandler): DisposableHandle?

    internal open fun nameString(): String = classSimpleName
    override fun toString(): String = "${nameString()}{$stateName}@$hexAddress"
}

internal abstract class JobNode : DisposableHandle {
    external override fun dispose()
    external override fun toString(): String
}

internal class ChildHandleNode : JobNode()
internal class ChildContinuation : JobNode()
internal class InvokeOnCancelling : JobNode()
internal class InvokeOnCompletion : JobNode()
internal class ResumeOnCompletion : JobNode()
internal class ResumeAwaitOnCompletion : JobNode()
internal class ChildCompletion : JobNode()
internal class DisposeOnCompletion : JobNode()

internal open class JobImpl(parent: Job?) : JobSupport(), CompletableJob {
    init { initParentJob(parent) }
    override fun complete(): Boolean = makeCompleting(Unit, null)
    override fun completeExceptionally(exception: Throwable): Boolean = makeCompleting(null, exception)
}

internal class SupervisorJobImpl(parent: Job?) : JobImpl(parent)

internal class CompletableDeferredImpl<T>(parent: Job?) : JobSupport(), CompletableDeferred<T> {
    init { initParentJob(parent) }
    @Native("JobSupport.await") external override suspend fun await(): T
    override val onAwait: SelectClause1<T> get() = awaitClause()
    @Native("JobSupport.getCompleted") external override fun getCompleted(): T
    override fun complete(value: T): Boolean = makeCompleting(value, null)
    override fun completeExceptionally(exception: Throwable): Boolean = makeCompleting(null, exception)
}

/** A coroutine: its job, its scope, and the completion of its body, all in one object. */
@InternalCoroutinesApi
abstract class AbstractCoroutine<in T> : JobSupport, Continuation<T>, CoroutineScope {
    constructor(parentContext: CoroutineContext, initParentJob: Boolean, active: Boolean) : super() { init(parentContext, initParentJob, active) }
    internal constructor() : super()

    @Native("Completion.context") external override val context: CoroutineContext
    @Native("Completion.context") external override val coroutineContext: CoroutineContext
    @Native("Completion.resumeWith") external override fun resumeWith(result: Result<T>)

    @Native("doNothing") protected open external fun onCompleted(value: T)
    @Native("doNothing") protected open external fun onCancelled(cause: Throwable, handled: Boolean)

    fun <R> start(start: CoroutineStart, receiver: R, block: suspend R.() -> T): Unit = begin(classSimpleName, start.ordinal, receiver, block)

    /** [builder] names it in the trace. */
    internal external fun <R> begin(builder: String, start: Int, receiver: R, block: suspend R.() -> T)
    private external fun init(parentContext: CoroutineContext, initParentJob: Boolean, active: Boolean)

    override fun nameString(): String {
        val id = context[CoroutineId] ?: return classSimpleName
        return "\"${id.nameIn(context)}\":$classSimpleName"
    }
}

internal open class StandaloneCoroutine : AbstractCoroutine<Unit>()
internal class LazyStandaloneCoroutine : StandaloneCoroutine()

internal open class DeferredCoroutine<T> : AbstractCoroutine<T>(), Deferred<T> {
    @Native("JobSupport.await") external override suspend fun await(): T
    override val onAwait: SelectClause1<T> get() = awaitClause()
    @Native("JobSupport.getCompleted") external override fun getCompleted(): T
}

internal class LazyDeferredCoroutine<T> : DeferredCoroutine<T>()
internal class BlockingCoroutine<T> : AbstractCoroutine<T>()
internal class SupervisorCoroutine<T> : ScopeCoroutine<T>()
internal class DispatchedCoroutine<T> : ScopeCoroutine<T>()
internal class UndispatchedCoroutine<T> : ScopeCoroutine<T>()

internal class TimeoutCoroutine<T> : ScopeCoroutine<T>(), Runnable {
    private external val millis: Long
    external override fun run()
    override fun nameString(): String = "${super.nameString()}(timeMillis=$millis)"
}

internal external val Any.classSimpleName: String
internal external val Any.hexAddress: String
internal external val isDebug: Boolean
