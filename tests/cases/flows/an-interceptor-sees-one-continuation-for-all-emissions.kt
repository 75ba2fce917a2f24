import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*
import kotlin.coroutines.*

class Counting : AbstractCoroutineContextElement(ContinuationInterceptor), ContinuationInterceptor {
    override fun <T> interceptContinuation(continuation: Continuation<T>): Continuation<T> {
        println("intercept")
        return Continuation(continuation.context) { continuation.resumeWith(it) }
    }

    override fun releaseInterceptedContinuation(continuation: Continuation<*>) = println("release")
}

var parked: Continuation<Unit>? = null
suspend fun park() = suspendCoroutine { parked = it }

fun main() {
    CoroutineScope(Counting()).launch {
        flow { repeat(3) { emit(it) } }.collect(object : FlowCollector<Int> {
            override suspend fun emit(value: Int) = park()
        })
        println("collected")
    }
    repeat(3) {
        println("resume $it")
        parked?.resume(Unit)
    }
}
