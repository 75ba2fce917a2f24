package kotlin.concurrent

import java.util.Timer
import java.util.TimerTask
import java.util.concurrent.locks.Lock
import java.util.concurrent.locks.ReentrantReadWriteLock

typealias Volatile = kotlin.jvm.Volatile

/** Makes a thread that runs [block], and starts it. */
fun thread(
    start: Boolean = true, isDaemon: Boolean = false, contextClassLoader: Any? = null, name: String? = null,
    priority: Int = -1, block: () -> Unit,
): Thread {
    val thread = BlockThread(block)
    if (isDaemon) thread.setDaemon(true)
    if (priority > 0) thread.setPriority(priority)
    if (name != null) thread.setName(name)
    if (start) thread.start()
    return thread
}

@JvmClass("kotlin.concurrent.ThreadsKt\$thread\$thread\$1")
private class BlockThread(private val block: () -> Unit) : Thread() {
    override fun run() { block() }
}

/** This thread's value; where that is null, it is first set to what [default] gives. */
inline fun <T : Any> ThreadLocal<T>.getOrSet(default: () -> T): T {
    val present: T? = get()
    return present ?: default().also { set(it) }
}

/** Runs [action] while this thread holds the lock. */
inline fun <T> Lock.withLock(action: () -> T): T {
    contract { callsInPlace(action, InvocationKind.EXACTLY_ONCE) }
    lock()
    try { return action() } finally { unlock() }
}

/** Runs [action] under the read lock. */
inline fun <T> ReentrantReadWriteLock.read(action: () -> T): T {
    contract { callsInPlace(action, InvocationKind.EXACTLY_ONCE) }
    return readLock().withLock(action)
}

/** Runs [action] under the write lock, letting go of this thread's read locks meanwhile. */
inline fun <T> ReentrantReadWriteLock.write(action: () -> T): T {
    contract { callsInPlace(action, InvocationKind.EXACTLY_ONCE) }
    val reads = if (getWriteHoldCount() == 0) getReadHoldCount() else 0
    repeat(reads) { readLock().unlock() }
    writeLock().lock()
    try {
        return action()
    } finally {
        repeat(reads) { readLock().lock() }
        writeLock().unlock()
    }
}

private class ActionTask(private val action: TimerTask.() -> Unit) : TimerTask() {
    override fun run() { action.invoke(this) }
}

fun timerTask(action: TimerTask.() -> Unit): TimerTask = ActionTask(action)

/** Runs [action] on the timer's thread after [delay] milliseconds. */
fun Timer.schedule(delay: Long, action: TimerTask.() -> Unit): TimerTask =
    timerTask(action).also { schedule(it, delay) }

fun Timer.schedule(delay: Long, period: Long, action: TimerTask.() -> Unit): TimerTask =
    timerTask(action).also { schedule(it, delay, period) }

fun Timer.schedule(time: java.util.Date, action: TimerTask.() -> Unit): TimerTask =
    timerTask(action).also { schedule(it, time) }

fun Timer.scheduleAtFixedRate(delay: Long, period: Long, action: TimerTask.() -> Unit): TimerTask =
    timerTask(action).also { scheduleAtFixedRate(it, delay, period) }

private fun newTimer(name: String?, daemon: Boolean): Timer = if (name == null) Timer(daemon) else Timer(name, daemon)

/** A new timer that runs [action] again [period] milliseconds after each time it began. */
fun timer(
    name: String? = null, daemon: Boolean = false, initialDelay: Long = 0L, period: Long, action: TimerTask.() -> Unit,
): Timer = newTimer(name, daemon).also { it.schedule(initialDelay, period, action) }

/** A new timer that runs [action] every [period] milliseconds, and catches up when it is late. */
fun fixedRateTimer(
    name: String? = null, daemon: Boolean = false, initialDelay: Long = 0L, period: Long, action: TimerTask.() -> Unit,
): Timer = newTimer(name, daemon).also { it.scheduleAtFixedRate(initialDelay, period, action) }
