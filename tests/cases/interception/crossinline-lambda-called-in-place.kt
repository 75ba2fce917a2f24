import kotlin.coroutines.*

object Counting : AbstractCoroutineContextElement(ContinuationInterceptor), ContinuationInterceptor {
    override fun <T> interceptContinuation(continuation: Continuation<T>) = continuation.also { println("intercept ${it.javaClass.name}") }
}

suspend fun pause() = suspendCoroutine { it.resume(Unit) }

suspend inline fun twice(crossinline block: suspend () -> Unit) { block(); block() }

fun main() {
    suspend {
        twice { pause(); println("in ${Throwable().stackTrace[0].methodName}") }
        println("end")
    }.startCoroutine(Continuation(Counting) { })
}
