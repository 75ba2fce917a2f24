import java.util.concurrent.CompletableFuture
import kotlinx.coroutines.*
import kotlinx.coroutines.future.*

fun main() = runBlocking {
    println(runCatching { future(start = CoroutineStart.LAZY) { } })
    supervisorScope { println(runCatching { future<Int> { error("inside") }.await() }) }

    val job = launch { try { awaitCancellation() } catch (e: CancellationException) { println("$e, ${e.cause}") } }
    yield()
    job.asCompletableFuture().completeExceptionally(Exception("outside"))
    job.join()
    println(launch { }.asCompletableFuture().await())

    val pending = CompletableFuture<Int>()
    pending.asDeferred().cancel()
    println(pending.isCancelled)
    val source = CompletableFuture<Int>()
    val derived = source.thenApply { 1 / it }.asDeferred()
    launch { source.complete(0) }
    println(runCatching { derived.await() })
    println(CompletableFuture.completedFuture(3).asDeferred().isCompleted)

    val deferred = CompletableDeferred<Int>()
    deferred.asCompletableFuture().cancel(true)
    println(deferred.isCancelled)
}
