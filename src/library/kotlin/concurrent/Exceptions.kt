package java.util.concurrent

/** Says that a task or a coroutine was cancelled. */
open class CancellationException(message: String? = null) : IllegalStateException(message)
open class TimeoutException(message: String? = null) : Exception(message)
open class BrokenBarrierException(message: String? = null) : Exception(message)

/** What `Future.get` throws for a task that failed; the failure is its cause. */
open class ExecutionException(message: String?, cause: Throwable?) : Exception(message, cause) {
    constructor(cause: Throwable?) : this(cause?.toString(), cause)
}

/** What carries a failure through the stages of a CompletableFuture. */
open class CompletionException(message: String?, cause: Throwable?) : RuntimeException(message, cause) {
    constructor(cause: Throwable?) : this(cause?.toString(), cause)
}

open class RejectedExecutionException(message: String? = null, cause: Throwable? = null) :
    RuntimeException(message, cause) {
    constructor(cause: Throwable?) : this(cause?.toString(), cause)
}
