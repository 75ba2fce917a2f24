import kotlin.coroutines.*
import kotlinx.coroutines.*

class Loud(private val tag: String) : AbstractCoroutineContextElement(Key), ContinuationInterceptor {
    companion object Key : CoroutineContext.Key<Loud>
    override fun <T> interceptContinuation(continuation: Continuation<T>) = continuation.also { println("$tag intercepts") }
    override fun toString() = tag
}

fun main() = runBlocking {
    withContext(CoroutineName("x")) { println(coroutineContext) }
    println(Loud("own key") + CoroutineName("y"))
    launch(Loud("own key")) { println(coroutineContext[ContinuationInterceptor] is CoroutineDispatcher) }
    println("launched")
    yield()
    GlobalScope.launch(Loud("alone")) { println(coroutineContext[ContinuationInterceptor]) }.join()
}
