// Random trees of coroutines fail and are cancelled on several threads. No job completes before its children have.
import java.util.concurrent.ConcurrentLinkedQueue
import java.util.concurrent.atomic.AtomicBoolean
import kotlin.random.Random
import kotlinx.coroutines.*

val dispatchers = listOf(Dispatchers.Default, Dispatchers.IO, Dispatchers.Unconfined, Dispatchers.Default.limitedParallelism(2))
val starts = listOf(CoroutineStart.DEFAULT, CoroutineStart.ATOMIC, CoroutineStart.UNDISPATCHED)

fun CoroutineScope.grow(seed: Int, depth: Int, broken: AtomicBoolean): Job {
    val random = Random(seed)
    val children = ConcurrentLinkedQueue<Job>()
    val running = AtomicBoolean()
    val job = launch(dispatchers.random(random), starts.random(random)) {
        running.set(true)
        try {
            val branch: CoroutineScope.() -> Unit = {
                repeat(random.nextInt(depth + 1)) {
                    val child = grow(random.nextInt(), depth - 1, broken)
                    // A job that is cancelled already may complete without a child that comes that late.
                    if (isActive) children += child
                }
            }
            if (random.nextBoolean()) branch() else supervisorScope { branch() }
            when (random.nextInt(6)) {
                0 -> error("failed")
                1 -> cancel()
                2 -> children.firstOrNull()?.cancel()
                else -> yield()
            }
        } finally {
            withContext(NonCancellable) { yield() }
            running.set(false)
        }
    }
    job.invokeOnCompletion { if (running.get() || !children.all { it.isCompleted }) broken.set(true) }
    return job
}

suspend fun holds(seed: Int): Boolean {
    val broken = AtomicBoolean()
    withContext(CoroutineExceptionHandler { _, _ -> }) { supervisorScope { grow(seed, 4, broken) } }
    return !broken.get()
}

fun main() = runBlocking {
    println("broken by seeds ${(1..40).filterNot { holds(it) }}")
}
