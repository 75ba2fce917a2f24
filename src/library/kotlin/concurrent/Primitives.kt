package coroscope.internal

// What java.util.concurrent is built on. Each wait takes a `call`, the name under which the trace shows the thread
// as blocked, and a timeout in nanoseconds.

internal const val FOREVER: Long = Long.MAX_VALUE
/** The `call` of a worker that waits for work. */
internal const val IDLE: String = "(idle)"
/** The same, where the timeout brings no work, and so does not keep the run going. */
internal const val RETIRING: String = "(retiring)"

/** Nanoseconds since the run began. */
internal external fun runTime(): Long

/** The `runTime` after so many nanoseconds, with no overflow. */
internal fun timeAfter(nanos: Long): Long = runTime() + nanos.coerceIn(0L, FOREVER / 2)

internal fun throwIfInterrupted() { if (Thread.interrupted()) throw InterruptedException() }

/** Parked threads, in order of arrival. */
internal open class Waiters {
    external val waiting: Int
    external fun includes(thread: Thread): Boolean
}

/** A reentrant lock. Unless it is exposed, it is for short sections, and a thread waits its turn without a trace. */
internal open class Guard : Waiters() {
    external val owner: Thread?
    /** How often the current thread holds it. */
    external val holds: Int
    external fun expose(fair: Boolean)
    external fun enter(call: String)
    /** An interruptible `enter`. */
    external fun enterWithin(call: String, nanos: Long): Boolean
    external fun tryEnter(): Boolean
    external fun exit()
    /** Lets go until a signal. Gives the time that is left, which is positive unless it ran out first. */
    external fun awaitSignal(condition: Waiters, call: String, nanos: Long, interruptible: Boolean): Long
    external fun signal(condition: Waiters)
    external fun signalAll(condition: Waiters)
}

internal inline fun <T> Guard.guarded(call: String = "synchronized", action: () -> T): T {
    contract { callsInPlace(action, InvocationKind.EXACTLY_ONCE) }
    enter(call)
    try { return action() } finally { exit() }
}

/** For a thread that holds the guard. False where the time ran out. */
internal inline fun Guard.awaitUntil(
    condition: Waiters, call: String, nanos: Long, interruptible: Boolean = true, isReady: () -> Boolean,
): Boolean {
    var left = nanos
    while (!isReady()) {
        if (left <= 0L) return false
        left = awaitSignal(condition, call, left, interruptible)
    }
    return true
}

/** Opens once, and lets all waiting threads through. */
internal class Gate : Waiters() {
    external fun open()
    /** False where the time ran out. An open gate takes no notice of an interrupt. */
    external fun pass(call: String, nanos: Long, interruptible: Boolean): Boolean
}

/** A blocking deque, each of whose operations is one indivisible step. */
internal class Buffer<E> {
    external val size: Int
    external var capacity: Int
    /** With no `call`, these neither wait nor notice an interrupt. */
    external fun insert(element: E, atFront: Boolean, call: String?, nanos: Long): Boolean
    external fun extract(atFront: Boolean, call: String?, nanos: Long): E?
    external fun peek(atFront: Boolean): E?
    /** Compares by identity. */
    external fun delete(element: E): Boolean
    external fun snapshot(): Array<E>
}

internal class Monitor : Guard()

/** The monitors that are held or waited on. */
internal external object Monitors

/** One timeout that several waits share. */
internal class Deadline(private val nanos: Long) {
    private val due: Long = timeAfter(nanos)
    fun left(): Long = if (nanos == FOREVER) FOREVER else due - runTime()
}

/** Gives whether it was a shutdown hook before. */
internal external fun setShutdownHook(hook: Thread, on: Boolean): Boolean
private external fun startShutdownHooks(): Array<Thread>
internal fun runShutdownHooks() { for (hook in startShutdownHooks()) hook.awaitEnd("exitProcess", FOREVER, false) }
