package kotlinx.coroutines.channels

import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.selects.*

/** The scope of a coroutine that receives from a mailbox of its own. */
@ObsoleteCoroutinesApi
interface ActorScope<E> : CoroutineScope, ReceiveChannel<E> {
    val channel: Channel<E>
}

/** Starts a coroutine that receives from a new channel, which is cancelled when it ends. */
@ObsoleteCoroutinesApi
fun <E> CoroutineScope.actor(
    context: CoroutineContext = EmptyCoroutineContext,
    capacity: Int = Channel.RENDEZVOUS,
    start: CoroutineStart = CoroutineStart.DEFAULT,
    onCompletion: CompletionHandler? = null,
    block: suspend ActorScope<E>.() -> Unit,
): SendChannel<E> {
    val own = newCoroutineContext(context)
    val mailbox = Channel<E>(capacity)
    val coroutine: ActorCoroutine<E> = if (start.isLazy) LazyActorCoroutine<E>(own, mailbox) else ActorCoroutine<E>(own, mailbox, true)
    if (onCompletion != null) coroutine.invokeOnCompletion(onCompletion)
    coroutine.begin<ActorScope<E>>("actor", start.ordinal, coroutine, block)
    return coroutine
}

private open class ActorCoroutine<E>(parentContext: CoroutineContext, mailbox: Channel<E>, active: Boolean) :
    ChannelCoroutine<E>(parentContext, mailbox, false, active), ActorScope<E> {
    // A cancelled parent calls `onCancelling` at once, which needs the mailbox to be set.
    init { initParentJob(parentContext[Job]) }

    override val channel: Channel<E> get() = this

    override fun onCancelling(cause: Throwable?): Unit = elements.cancelBecauseOf(cause, "$classSimpleName was cancelled")

    override fun handleJobException(exception: Throwable): Boolean {
        handleCoroutineException(context, exception)
        return true
    }
}

/** Any use of its mailbox by a sender starts it. */
private class LazyActorCoroutine<E>(parentContext: CoroutineContext, mailbox: Channel<E>) : ActorCoroutine<E>(parentContext, mailbox, false) {
    override suspend fun send(element: E) {
        start()
        return elements.send(element)
    }

    override fun trySend(element: E): ChannelResult<Unit> {
        start()
        return elements.trySend(element)
    }

    override fun close(cause: Throwable?): Boolean = elements.close(cause).also { start() }

    override val onSend: SelectClause2<E, SendChannel<E>>
        get() {
            val plain = elements.onSend as Clause
            return Clause(this, { start(); plain.register(it) }, plain.result)
        }
}
