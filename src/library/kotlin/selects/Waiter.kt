package kotlinx.coroutines.internal

import kotlin.coroutines.*
import kotlinx.coroutines.*

// The runtime's `Operation`, in its order.
internal const val SEND: Int = 0
internal const val RECEIVE: Int = 1
internal const val RECEIVE_CATCHING: Int = 2
internal const val HAS_NEXT: Int = 3

/** A place in the queue of a channel, a mutex or a semaphore. */
internal open class Waiter : DisposableHandle, (Throwable, Any?, CoroutineContext) -> Unit {
    external val operation: Int
    /** What it sends, or has received; for a mutex, the owner. */
    external val element: Any?
    external val isClosed: Boolean

    /** Leaves the queue. */
    external override fun dispose()
    /** Gives back what it was handed, because its coroutine was cancelled before it could take that. */
    external override fun invoke(cause: Throwable, value: Any?, context: CoroutineContext)
    external fun wakeClosed()
}

internal class WaitQueue
