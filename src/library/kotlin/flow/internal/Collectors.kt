package kotlinx.coroutines.flow.internal

import kotlin.coroutines.*
import kotlin.coroutines.jvm.internal.ContinuationImpl
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.internal.ScopeCoroutine

/** A flow without the checks of `flow { }`, for operators that cannot break the rules. */
internal open class UnsafeFlow<T>(private val operator: Int = currentOperator(), private val block: suspend FlowCollector<T>.() -> Unit) : Flow<T> {
    override suspend fun collect(collector: FlowCollector<T>): Unit = block(collector.tapped<T>(operator))
}

internal class SafeCollector<T> : ContinuationImpl(), FlowCollector<T> {
    external override suspend fun emit(value: T)
    external fun release()
}

internal external fun <T> safeCollector(downstream: FlowCollector<T>, collectContext: CoroutineContext): SafeCollector<T>

/** Gives [block] a collector that passes values on to this one, if they are emitted by the rules. */
internal suspend inline fun <T> FlowCollector<T>.checked(block: (FlowCollector<T>) -> Unit) {
    val collector = safeCollector<T>(this, currentCoroutineContext())
    try {
        block(collector)
    } finally {
        collector.release()
    }
}

internal object NopCollector : FlowCollector<Any?> {
    override suspend fun emit(value: Any?) {}
}

/** What `onCompletion` emits into after a failure. */
internal class ThrowingCollector(val failure: Throwable) : FlowCollector<Any?> {
    override suspend fun emit(value: Any?): Unit = throw failure
}

internal fun FlowCollector<*>.ensureNotFailed() {
    if (this is ThrowingCollector) throw failure
}

/** Stands where there is no value yet, since null is one. */
internal object Absent

internal class AbortFlowException(val owner: Any) : CancellationException("Flow was aborted, no more elements needed")

internal class ChildCancelledException : CancellationException("Child of the scoped flow was cancelled")

/** Runs [block], which may be cut short by an AbortFlowException of this [owner]. True if it was. */
internal inline fun abortable(owner: Any, block: () -> Unit): Boolean {
    try {
        block()
        return false
    } catch (e: AbortFlowException) {
        if (e.owner !== owner) throw e
        return true
    }
}

/** Collects until [wantsMore] answers false. */
internal suspend fun <T> Flow<T>.collectWhile(wantsMore: suspend (T) -> Boolean) {
    val owner = Any()
    val aborted = abortable(owner) { collect { value -> if (!wantsMore(value)) throw AbortFlowException(owner) } }
    if (aborted) currentCoroutineContext().ensureActive()
}

/** A `coroutineScope` that is also cancelled when one of its children is. */
internal suspend fun flowScope(block: suspend CoroutineScope.() -> Unit): Unit = FlowCoroutine().runBlock(block)

private class FlowCoroutine : ScopeCoroutine<Unit>() {
    override fun childCancelled(cause: Throwable): Boolean = cause is ChildCancelledException || cancelCoroutine(cause)
}

/** For an operator that starts coroutines. */
internal fun <T> launchingFlow(operator: String, block: suspend FlowCollector<T>.(Origin) -> Unit): Flow<T> {
    val origin = Origin(operator)
    return UnsafeFlow<T> { block(this, origin) }
}

/**
 * Runs code in another context that has the same dispatcher, with no job and no dispatch in between. As in the real
 * library, thread elements stay in place while that code is suspended, where other coroutines see them.
 */
internal class ContextSwitch(private val target: CoroutineContext) {
    private val threadElements: List<ThreadContextElement<Any?>> = target.fold(ArrayList<ThreadContextElement<Any?>>()) { found, element ->
        if (element is ThreadContextElement<*>) found.add(element as ThreadContextElement<Any?>)
        found
    }

    suspend fun <V> run(value: V, block: suspend (V) -> Unit) {
        val oldStates = threadElements.map { it.updateThreadContext(target) }
        try {
            callInContext<V>(target, value, block)
        } finally {
            for (index in oldStates.size - 1 downTo 0) threadElements[index].restoreThreadContext(target, oldStates[index])
        }
    }
}

private external suspend fun <V> callInContext(context: CoroutineContext, value: V, block: suspend (V) -> Unit)

/** `context + added`, with the copies that CopyableThreadContextElements ask for. */
internal external fun plusWithCopies(context: CoroutineContext, added: CoroutineContext): CoroutineContext
