package kotlin.coroutines.cancellation

typealias CancellationException = java.util.concurrent.CancellationException

fun CancellationException(message: String?, cause: Throwable?): CancellationException = kotlinx.coroutines.CancellationException(message, cause)
fun CancellationException(cause: Throwable?): CancellationException = kotlinx.coroutines.CancellationException(cause?.toString(), cause)
