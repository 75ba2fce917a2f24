import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

fun main() = runBlocking {
    val body = suspend { try { println("body") } finally { println("finally") } }
    val completion = Continuation<Unit>(EmptyCoroutineContext) { println("completed: ${it.exceptionOrNull()?.message}") }
    body.createCoroutineUnintercepted(completion).resumeWithException(IllegalStateException("too early"))

    val handle = launch { try { println("never") } catch (e: CancellationException) { println("caught") } }.run {
        cancel()
        invokeOnCompletion { println("cancelled") }
    }
    println(handle.toString().replace(Regex("@\\w+"), "@hash"))
}
