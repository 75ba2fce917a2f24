package java.lang

import coroscope.internal.*
import java.util.concurrent.atomic.AtomicInteger

// The runtime makes threads without running a constructor, so each field here works from null or 0.

/** A thread of execution. */
open class Thread : Runnable {
    private var target: Runnable? = null
    private var number: Int = 0
    private var ownPriority: Int = 0
    private var ownGroup: ThreadGroup? = null
    private var ownHandler: UncaughtExceptionHandler? = null
    internal var hasPermit: Boolean = false
    internal var parker: Waiters? = null
    internal external var locals: LocalValue?

    constructor(group: ThreadGroup?, target: Runnable?, name: String, stackSize: Long) {
        val parent = currentThread()
        this.target = target
        number = ThreadNumbers.nextId()
        ownPriority = parent.ownPriority
        ownGroup = group ?: parent.ownGroup
        locals = parent.locals?.inherited()
        setName(name)
        setDaemon(parent.isDaemon())
    }
    constructor(group: ThreadGroup?, target: Runnable?, name: String) : this(group, target, name, 0L)
    constructor(group: ThreadGroup?, target: Runnable?) : this(group, target, ThreadNumbers.nextName(), 0L)
    constructor(group: ThreadGroup?, name: String) : this(group, null, name, 0L)
    constructor(target: Runnable?, name: String) : this(null, target, name, 0L)
    constructor(target: Runnable?) : this(null, target, ThreadNumbers.nextName(), 0L)
    constructor(name: String) : this(null, null, name, 0L)
    constructor() : this(null, null, ThreadNumbers.nextName(), 0L)

    /** Has a new thread call `run`. */
    open fun start() { if (!begin()) throw IllegalThreadStateException() }
    override fun run() { target?.run() }
    /** Sets the interrupt flag, which ends a `sleep`, `wait` or `join` with an InterruptedException. */
    open external fun interrupt()
    open external fun isInterrupted(): Boolean
    external fun isAlive(): Boolean
    open fun getState(): State = State.values()[stateOrdinal()]

    /** Blocks the calling thread until this one has ended. */
    fun join() { awaitEnd("Thread.join", FOREVER, true) }
    fun join(millis: Long, nanos: Int = 0) {
        val timeout = timeoutOf(millis, nanos)
        awaitEnd("Thread.join", if (timeout == 0L) FOREVER else timeout, true)
    }

    external fun getName(): String
    external fun setName(name: String)
    /** Whether the program may end while this thread still runs. */
    external fun isDaemon(): Boolean
    fun setDaemon(on: Boolean) { if (isAlive()) throw IllegalThreadStateException() else markDaemon(on) }
    open fun getId(): Long {
        if (number == 0) number = if (isMain()) 1 else ThreadNumbers.nextId()
        return number.toLong()
    }
    fun getPriority(): Int = if (ownPriority == 0) NORM_PRIORITY else ownPriority
    fun setPriority(priority: Int) {
        if (priority < MIN_PRIORITY || priority > MAX_PRIORITY) throw IllegalArgumentException()
        ownPriority = priority
    }
    fun getThreadGroup(): ThreadGroup! = if (hasEnded()) null else ownGroup ?: ThreadGroup.main
    open fun getStackTrace(): Array<StackTraceElement> {
        if (this !== currentThread()) return emptyArray<StackTraceElement>()
        return arrayOf(StackTraceElement("java.lang.Thread", "getStackTrace", "Thread.java", 1619), *Throwable().stackTrace)
    }

    open fun getUncaughtExceptionHandler(): UncaughtExceptionHandler! = ownHandler ?: getThreadGroup()
    open fun setUncaughtExceptionHandler(handler: UncaughtExceptionHandler?) { ownHandler = handler }
    internal fun dispatchUncaughtException(e: Throwable) { getUncaughtExceptionHandler().uncaughtException(this, e) }

    override fun toString(): String = "Thread[${getName()},${getPriority()},${getThreadGroup()?.getName() ?: ""}]"

    /** False where it was started before. */
    private external fun begin(): Boolean
    private external fun markDaemon(on: Boolean)
    private external fun stateOrdinal(): Int
    private external fun hasEnded(): Boolean
    private external fun isMain(): Boolean
    internal external fun awaitEnd(call: String, nanos: Long, interruptible: Boolean)

    enum class State { NEW, RUNNABLE, BLOCKED, WAITING, TIMED_WAITING, TERMINATED }

    fun interface UncaughtExceptionHandler { fun uncaughtException(t: Thread!, e: Throwable!) }

    external companion object {
        const val MIN_PRIORITY: Int = 1
        const val NORM_PRIORITY: Int = 5
        const val MAX_PRIORITY: Int = 10
        private var defaultHandler: UncaughtExceptionHandler? = null

        /** The thread that runs this code. */
        external fun currentThread(): Thread
        /** Blocks the current thread, and with it every coroutine that needs that thread. */
        fun sleep(millis: Long) { sleepFor(timeoutOf(millis, 0)) }
        fun sleep(millis: Long, nanos: Int) { sleepFor(timeoutOf(millis, nanos)) }
        /** Lets other threads run. */
        external fun yield()
        @Native("Thread.yield") external fun onSpinWait()
        /** Reads and clears the current thread's interrupt flag. */
        external fun interrupted(): Boolean
        external fun holdsLock(lock: Any): Boolean
        fun activeCount(): Int = currentThread().getThreadGroup().activeCount()
        fun getAllStackTraces(): MutableMap<Thread, Array<StackTraceElement>> {
            val traces = LinkedHashMap<Thread, Array<StackTraceElement>>()
            for (thread in allAlive()) traces.put(thread, thread.getStackTrace())
            return traces
        }
        fun dumpStack() { Exception("Stack trace").printStackTrace() }
        fun getDefaultUncaughtExceptionHandler(): UncaughtExceptionHandler! = defaultHandler
        fun setDefaultUncaughtExceptionHandler(handler: UncaughtExceptionHandler?) { defaultHandler = handler }

        private external fun sleepFor(nanos: Long)
        internal external fun allAlive(): Array<Thread>
    }
}

private object ThreadNumbers {
    /** The JVM's own threads have the ids before this. */
    private val ids: AtomicInteger = AtomicInteger(13)
    private val names: AtomicInteger = AtomicInteger(0)
    fun nextId(): Int = ids.getAndIncrement()
    fun nextName(): String = "Thread-${names.getAndIncrement()}"
}

/** In nanoseconds, rounded up to whole milliseconds as JDK 17 does. */
private fun timeoutOf(millis: Long, nanos: Int): Long {
    if (millis < 0L) throw IllegalArgumentException("timeout value is negative")
    if (nanos < 0 || nanos > 999_999) throw IllegalArgumentException("nanosecond timeout value out of range")
    return if (millis >= FOREVER / 1_000_000L) FOREVER else (if (nanos > 0) millis + 1L else millis) * 1_000_000L
}

open class ThreadGroup private constructor(private val label: String, private val above: ThreadGroup?) :
    Thread.UncaughtExceptionHandler {
    constructor(parent: ThreadGroup, name: String) : this(name, parent)
    constructor(name: String) : this(name, Thread.currentThread().getThreadGroup())

    fun getName(): String = label
    fun getParent(): ThreadGroup! = above
    fun parentOf(group: ThreadGroup?): Boolean = group != null && (group === this || parentOf(group.above))
    open fun activeCount(): Int = Thread.allAlive().count { parentOf(it.getThreadGroup()) }
    fun interrupt() { for (thread in Thread.allAlive()) if (parentOf(thread.getThreadGroup())) thread.interrupt() }
    override fun uncaughtException(t: Thread!, e: Throwable!) {
        val handler: Thread.UncaughtExceptionHandler? = above ?: Thread.getDefaultUncaughtExceptionHandler()
        if (handler != null) return handler.uncaughtException(t, e)
        System.err.print("Exception in thread \"${t.getName()}\" ${e.stackTraceToString()}")
    }
    override fun toString(): String = "java.lang.ThreadGroup[name=$label,maxpri=10]"

    internal companion object {
        val main: ThreadGroup = ThreadGroup("main", null as ThreadGroup?)
    }
}

/** Any object, seen with the methods of its monitor. */
open class Object {
    /** Lets go of this object's monitor and blocks until `notify`. */
    fun wait() { awaitNotice(FOREVER) }
    fun wait(timeoutMillis: Long, nanos: Int = 0) {
        val timeout = timeoutOf(timeoutMillis, nanos)
        awaitNotice(if (timeout == 0L) FOREVER else timeout)
    }
    /** Wakes one thread that waits on this object's monitor. */
    external fun notify()
    external fun notifyAll()
    private external fun awaitNotice(nanos: Long)
}
