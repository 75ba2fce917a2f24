import kotlinx.coroutines.*

fun main() = runBlocking {
    val job = launch { }
    println(coroutineContext.job.children)
    println(job.invokeOnCompletion { })
    job.join()
    println(job.invokeOnCompletion { })
}
