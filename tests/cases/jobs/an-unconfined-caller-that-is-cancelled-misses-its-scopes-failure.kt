import kotlinx.coroutines.*
import kotlin.coroutines.*

fun main() {
    lateinit var child: Continuation<Unit>
    val caller = GlobalScope.launch(Dispatchers.Unconfined) {
        try {
            coroutineScope {
                // Ends outside any unconfined loop.
                launch(start = CoroutineStart.UNDISPATCHED) {
                    kotlin.coroutines.intrinsics.suspendCoroutineUninterceptedOrReturn<Unit> {
                        child = it
                        kotlin.coroutines.intrinsics.COROUTINE_SUSPENDED
                    }
                    error("the child's failure")
                }
            }
        } catch (e: Throwable) {
            println(e.message)
        }
    }
    caller.cancel("the caller's cancellation")
    child.resume(Unit)
}
