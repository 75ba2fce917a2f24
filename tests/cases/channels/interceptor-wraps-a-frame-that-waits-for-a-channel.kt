import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.sync.*

object Loud : AbstractCoroutineContextElement(ContinuationInterceptor), ContinuationInterceptor {
    override fun <T> interceptContinuation(continuation: Continuation<T>): Continuation<T> {
        println("intercept")
        return Continuation(continuation.context) { println("resume $it"); continuation.resumeWith(it) }
    }
}

suspend fun twice(channel: Channel<Int>) = channel.receive() + channel.receive()

suspend fun main() {
    val channel = Channel<Int>()
    val mutex = Mutex(true)
    val job = GlobalScope.launch(Loud) {
        println(twice(channel))
        mutex.lock()
        println(channel.iterator().hasNext())
    }
    channel.send(1)
    channel.send(2)
    mutex.unlock()
    channel.close()
    job.join()
}
