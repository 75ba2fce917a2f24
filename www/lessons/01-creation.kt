//? How is a coroutine created?
fun main() = runBlocking {
    val queued = launch {
    //? queued: The block is a `SuspendLambda`. `launch` calls its `create` for a fresh instance at `label` 0, and dispatches that.
        println("DEFAULT")
    }
    val lazy = launch(start = CoroutineStart.LAZY) {
    //? created: `LAZY` makes the job and the continuation, but dispatches nothing until it is started.
        println("LAZY")
    }
    val atomic = launch(start = CoroutineStart.ATOMIC) {
        println("ATOMIC, isActive=$isActive")
        //? prints: `ATOMIC` is dispatched like `DEFAULT`, but its body starts even though it was cancelled in the queue.
    }
    val eager = launch(start = CoroutineStart.UNDISPATCHED) {
        println("UNDISPATCHED")
        //? prints: `UNDISPATCHED` calls `invokeSuspend` right here, with no interception.
        delay(10)
        //? suspends: `invokeSuspend` sets `label` to 1 and returns. Its next call jumps to the code after `delay`.
        println("label 1")
    }
    atomic.cancel()
    lazy.join()
}
