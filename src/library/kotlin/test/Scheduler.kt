package kotlinx.coroutines.test

import java.util.PriorityQueue
import kotlin.coroutines.*
import kotlin.time.*
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.Channel

/** The virtual clock of a test, and the tasks that wait for it. */
class TestCoroutineScheduler : AbstractCoroutineContextElement(TestCoroutineScheduler) {
    companion object Key : CoroutineContext.Key<TestCoroutineScheduler>

    /** Guards itself, the counts and the clock. */
    private val tasks: PriorityQueue<Task> = PriorityQueue<Task>()
    private var scheduled: Long = 0L
    private var inForeground: Int = 0
    private val arrivals: Channel<Unit> = Channel<Unit>(Channel.CONFLATED)

    /** The virtual time, in milliseconds. */
    @ExperimentalCoroutinesApi
    var currentTime: Long = 0L
        private set

    val timeSource: TimeSource.WithComparableMarks = object : AbstractLongTimeSource(DurationUnit.MILLISECONDS) {
        override fun read(): Long = currentTime
    }

    /** Runs tasks, and moves the clock on, until only background work is left. */
    fun advanceUntilIdle(): Unit = runWhile { inForeground > 0 }

    /** Runs the tasks that are due now. */
    fun runCurrent() {
        val now = currentTime
        runWhile { due -> due <= now }
    }

    @ExperimentalCoroutinesApi
    fun advanceTimeBy(delayTimeMillis: Long): Unit = advanceTimeBy(delayTimeMillis.milliseconds)

    /** Moves the clock on, and runs the tasks on the way, but not those that are due exactly at the end. */
    fun advanceTimeBy(delayTime: Duration) {
        require(!delayTime.isNegative()) { "Can not advance time by a negative delay: $delayTime" }
        val end = timeIn(delayTime.inWholeMilliseconds)
        runWhile { due -> due < end }
        currentTime = end
    }

    private fun timeIn(millis: Long): Long = currentTime + minOf(millis, Long.MAX_VALUE - currentTime)

    internal fun checkIsThatOf(context: CoroutineContext): Unit = check((context[TestCoroutineScheduler] ?: this) === this) {
        "Detected use of different schedulers. If you need to use several test coroutine dispatchers, " +
            "create one `TestCoroutineScheduler` and pass it to each of them."
    }

    internal fun schedule(millis: Long, context: CoroutineContext, block: Runnable): DisposableHandle {
        require(millis >= 0) { "Attempted scheduling an event earlier in time (with the time delta $millis)" }
        checkIsThatOf(context)
        val task = synchronized(tasks) { Task(timeIn(millis), scheduled++, context[BackgroundWork] == null, block).also { tasks.add(it) } }
        signalWork()
        return task
    }

    internal fun signalWork() { arrivals.trySend(Unit) }
    internal suspend fun awaitWork(): Unit = arrivals.receive()

    internal fun runWhile(isWanted: (due: Long) -> Boolean) {
        while (runNextIf(isWanted)) continue
    }

    internal fun runNextIf(isWanted: (due: Long) -> Boolean): Boolean {
        val block = synchronized(tasks) {
            while (tasks.isNotEmpty() && tasks.peek().block == null) tasks.poll()
            if (tasks.isEmpty() || !isWanted(tasks.peek().due)) return false
            val task = tasks.poll()
            currentTime = maxOf(currentTime, task.due)
            task.claim()
        }
        block?.run()
        return true
    }

    /** A cancelled one stays in the queue, without its block. */
    private inner class Task(val due: Long, val number: Long, private val isForeground: Boolean, var block: Runnable?) : Comparable<Task>, DisposableHandle {
        init { if (isForeground) inForeground++ }

        fun claim(): Runnable? = block?.also {
            block = null
            if (isForeground) inForeground--
        }

        override fun dispose() { synchronized(tasks) { claim() } }
        override fun compareTo(other: Task): Int = if (due != other.due) due.compareTo(other.due) else number.compareTo(other.number)
    }
}

/** An element that says something just by being in a context. */
internal open class Marker(private val name: String) : CoroutineContext.Element, CoroutineContext.Key<Marker> {
    override val key: CoroutineContext.Key<*> get() = this
    override fun toString(): String = name
}

internal object BackgroundWork : Marker("BackgroundWork")
internal object RunningInRunTest : Marker("RunningInRunTest")
