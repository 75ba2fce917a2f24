package kotlin.coroutines.cancellation

/** What a suspend function throws in a cancelled coroutine. It ends the coroutine without failing its parent. */
typealias CancellationException = java.util.concurrent.CancellationException

fun CancellationException(message: String?, cause: Throwable?): CancellationException = kotlinx.coroutines.CancellationException(message, cause)
fun CancellationException(cause: Throwable?): CancellationException = kotlinx.coroutines.CancellationException(cause?.toString(), cause)
