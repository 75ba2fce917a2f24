import java.time.temporal.ChronoUnit
import java.util.concurrent.*
import kotlinx.coroutines.*
import kotlinx.coroutines.future.*

class LoudPool : ScheduledThreadPoolExecutor(1) {
    override fun schedule(command: Runnable, delay: Long, unit: TimeUnit): ScheduledFuture<*> {
        println("schedule after ${unit.toMillis(delay)} ms")
        return super.schedule(command, delay, unit)
    }
}

fun main() = runBlocking {
    val pool = LoudPool()
    pool.asCoroutineDispatcher().use { dispatcher ->
        val sleeper = launch(dispatcher) { delay(ChronoUnit.MINUTES.duration.toMillis()) }
        delay(300)
        sleeper.cancelAndJoin()
        println("timers left: ${pool.queue.size}")
    }

    Thread.setDefaultUncaughtExceptionHandler { _, e -> println("uncaught, caused by ${e.cause}") }
    val future = CompletableFuture<Int>()
    future.asDeferred().invokeOnCompletion { error("from a handler") }
    println(future.complete(1))
}
