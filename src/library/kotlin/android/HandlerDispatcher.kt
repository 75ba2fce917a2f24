package kotlinx.coroutines.android

import android.os.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

/** A dispatcher that posts to a looper. */
sealed class HandlerDispatcher : MainCoroutineDispatcher(), Delay {
    abstract override val immediate: HandlerDispatcher

    internal external fun init(queue: MessageQueue, isImmediate: Boolean)
    @Native("CoroutineDispatcher.dispatch") external override fun dispatch(context: CoroutineContext, block: Runnable)
    @Native("Delay.scheduleResumeAfterDelay")
    external override fun scheduleResumeAfterDelay(timeMillis: Long, continuation: CancellableContinuation<Unit>)
    @Native("Delay.invokeOnTimeout") external override fun invokeOnTimeout(timeMillis: Long, block: Runnable, context: CoroutineContext): DisposableHandle
}

fun Handler.asCoroutineDispatcher(name: String? = null): HandlerDispatcher =
    HandlerContext(this, name ?: toString(), false).also { it.labelAs(name ?: looper.thread.name) }

internal class AndroidDispatcherFactory {
    fun createDispatcher(): MainCoroutineDispatcher = HandlerContext(Handler(Looper.getMainLooper()), "Dispatchers.Main", false)
}

private class HandlerContext(private val handler: Handler, private val name: String, private val isImmediate: Boolean) : HandlerDispatcher() {
    init { init(handler.looper.queue, isImmediate) }

    override val immediate: HandlerDispatcher = if (isImmediate) this else HandlerContext(handler, name, true)
    override fun toString(): String = if (isImmediate) "$name.immediate" else name
    override fun equals(other: Any?): Boolean = other is HandlerContext && other.handler === handler && other.isImmediate == isImmediate
    override fun hashCode(): Int = handler.hashCode() xor isImmediate.hashCode()
}
