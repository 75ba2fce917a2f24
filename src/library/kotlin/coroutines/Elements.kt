package kotlinx.coroutines

import kotlin.coroutines.*

/** A name for a coroutine, which debug mode adds to its thread's. */
data class CoroutineName(val name: String) : AbstractCoroutineContextElement(CoroutineName) {
    external companion object Key : CoroutineContext.Key<CoroutineName>

    override fun toString(): String = "CoroutineName($name)"
}

/** An element that sets up the thread each time its coroutine runs, and restores it each time that suspends. */
interface ThreadContextElement<S> : CoroutineContext.Element {
    fun updateThreadContext(context: CoroutineContext): S
    fun restoreThreadContext(context: CoroutineContext, oldState: S)
}

/** A ThreadContextElement of which each child coroutine gets its own copy. */
@DelicateCoroutinesApi
@ExperimentalCoroutinesApi
interface CopyableThreadContextElement<S> : ThreadContextElement<S> {
    fun copyForChild(): CopyableThreadContextElement<S>
    fun mergeForChild(overwritingElement: CoroutineContext.Element): CoroutineContext

    // A member, so that it is linked only into programs that have such an element.
    internal fun foldCopies(inherited: CoroutineContext, added: CoroutineContext, isNewCoroutine: Boolean): CoroutineContext {
        var unmerged = added
        val kept = inherited.fold<CoroutineContext>(EmptyCoroutineContext) { sum, element ->
            val overwriting = added[element.key]
            when {
                element !is CopyableThreadContextElement<*> -> sum + element
                overwriting == null -> sum + (if (isNewCoroutine) element.copyForChild() else element)
                else -> {
                    unmerged = unmerged.minusKey(element.key)
                    sum + element.mergeForChild(overwriting)
                }
            }
        }
        return unmerged.fold(kept) { sum, element -> sum + (if (element is CopyableThreadContextElement<*>) element.copyForChild() else element) }
    }
}

/** Gives this thread local [value] on whichever thread the coroutine runs. */
fun <T> ThreadLocal<T>.asContextElement(value: T = get()): ThreadContextElement<T> = ThreadLocalElement(value, this)

suspend fun ThreadLocal<*>.isPresent(): Boolean = coroutineContext[ThreadLocalKey(this)] != null
suspend fun ThreadLocal<*>.ensurePresent() {
    if (!isPresent()) error("ThreadLocal $this is missing from context $coroutineContext")
}

private data class ThreadLocalKey(val threadLocal: ThreadLocal<*>) : CoroutineContext.Key<ThreadLocalElement<*>>

private class ThreadLocalElement<T>(private val value: T, private val threadLocal: ThreadLocal<T>) : ThreadContextElement<T> {
    override val key: CoroutineContext.Key<*> = ThreadLocalKey(threadLocal)
    override fun updateThreadContext(context: CoroutineContext): T = threadLocal.get().also { threadLocal.set(value) }
    override fun restoreThreadContext(context: CoroutineContext, oldState: T): Unit = threadLocal.set(oldState)
    override fun toString(): String = "ThreadLocal(value=$value, threadLocal = $threadLocal)"
}

internal class CoroutineId : AbstractCoroutineContextElement(CoroutineId), ThreadContextElement<String> {
    external companion object Key : CoroutineContext.Key<CoroutineId>

    private external val id: Int
    fun nameIn(context: CoroutineContext): String = "${context[CoroutineName]?.name ?: "coroutine"}#$id"

    override fun updateThreadContext(context: CoroutineContext): String {
        val thread = Thread.currentThread()
        val oldName: String = thread.name
        thread.name = "${oldName.substringBeforeLast(" @")} @${nameIn(context)}"
        return oldName
    }

    override fun restoreThreadContext(context: CoroutineContext, oldState: String) { Thread.currentThread().name = oldState }
    override fun toString(): String = "CoroutineId($id)"
}

internal class YieldContext : AbstractCoroutineContextElement(Job)

internal external object UndispatchedMarker : AbstractCoroutineContextElement(Job)
