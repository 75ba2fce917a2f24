package java.util.concurrent.locks

import coroscope.internal.*
import java.util.concurrent.TimeUnit

interface Lock {
    /** Blocks this thread until it holds the lock. */
    fun lock()
    fun lockInterruptibly()
    fun tryLock(): Boolean
    fun tryLock(time: Long, unit: TimeUnit!): Boolean
    fun unlock()
    fun newCondition(): Condition
}

/** Something that threads wait for while they let go of a lock. */
interface Condition {
    fun await()
    fun await(time: Long, unit: TimeUnit!): Boolean
    fun awaitNanos(nanosTimeout: Long): Long
    fun awaitUninterruptibly()
    fun signal()
    fun signalAll()
}

interface ReadWriteLock {
    fun readLock(): Lock
    fun writeLock(): Lock
}

@JvmClass("java.util.concurrent.locks.AbstractQueuedSynchronizer\$ConditionObject")
private open class GuardCondition(private val guard: Guard) : Waiters(), Condition {
    open fun awaitFor(nanos: Long, interruptible: Boolean): Long = guard.awaitSignal(this, "Condition.await", nanos, interruptible)
    override fun await() { awaitFor(FOREVER, true) }
    override fun await(time: Long, unit: TimeUnit!): Boolean = awaitFor(unit.toNanos(time), true) > 0L
    override fun awaitNanos(nanosTimeout: Long): Long = awaitFor(nanosTimeout, true)
    override fun awaitUninterruptibly() { awaitFor(FOREVER, false) }
    override fun signal() { guard.signal(this) }
    override fun signalAll() { guard.signalAll(this) }
}

private fun describeOwner(owner: Thread?): String = if (owner == null) "[Unlocked]" else "[Locked by thread ${owner.getName()}]"

/** A lock that belongs to a thread, not to a coroutine. Its owner may take it again. */
open class ReentrantLock(private val fairly: Boolean = false) : Lock {
    private val guard: Guard = Guard()

    init { guard.expose(fairly) }

    override fun lock() { guard.enter("ReentrantLock.lock") }
    override fun lockInterruptibly() { guard.enterWithin("ReentrantLock.lockInterruptibly", FOREVER) }
    override fun tryLock(): Boolean = guard.tryEnter()
    override fun tryLock(time: Long, unit: TimeUnit!): Boolean = guard.enterWithin("ReentrantLock.tryLock", unit.toNanos(time))
    override fun unlock() { guard.exit() }
    override fun newCondition(): Condition = GuardCondition(guard)
    open fun getHoldCount(): Int = guard.holds
    open fun isHeldByCurrentThread(): Boolean = guard.holds > 0
    open fun isLocked(): Boolean = guard.owner != null
    fun isFair(): Boolean = fairly
    protected open fun getOwner(): Thread! = guard.owner
    fun hasQueuedThreads(): Boolean = guard.waiting > 0
    fun hasQueuedThread(thread: Thread): Boolean = guard.includes(thread)
    fun getQueueLength(): Int = guard.waiting
    open fun hasWaiters(condition: Condition): Boolean = getWaitQueueLength(condition) > 0
    open fun getWaitQueueLength(condition: Condition): Int =
        if (guard.holds == 0) throw IllegalMonitorStateException() else (condition as Waiters).waiting
    override fun toString(): String = super.toString() + describeOwner(guard.owner)
}

/** Lets in many readers, or one writer. */
open class ReentrantReadWriteLock(private val fairly: Boolean = false) : ReadWriteLock {
    private class Turn(val writes: Boolean) : Waiters()

    private val guard: Guard = Guard()
    /** The waiting threads. Only the first may go in. */
    private val line: java.util.LinkedList<Turn> = java.util.LinkedList<Turn>()
    /** A thread is here once for each read lock that it holds. */
    private val readers: ArrayList<Thread> = ArrayList<Thread>()
    private var writer: Thread? = null
    private var writes: Int = 0
    private val reading: ReadLock = ReadLock(this)
    private val writing: WriteLock = WriteLock(this)

    override fun readLock(): ReadLock = reading
    override fun writeLock(): WriteLock = writing
    fun isFair(): Boolean = fairly
    open fun getReadLockCount(): Int = readers.size
    open fun getReadHoldCount(): Int = guard.guarded { readers.count { it === Thread.currentThread() } }
    open fun isWriteLocked(): Boolean = writer != null
    open fun isWriteLockedByCurrentThread(): Boolean = writer === Thread.currentThread()
    open fun getWriteHoldCount(): Int = if (isWriteLockedByCurrentThread()) writes else 0
    fun hasQueuedThreads(): Boolean = line.size > 0
    fun getQueueLength(): Int = line.size
    override fun toString(): String = "${super.toString()}[Write locks = $writes, Read locks = ${readers.size}]"

    private fun takeIfFree(toWrite: Boolean): Boolean {
        val me = Thread.currentThread()
        if (writer !== me && (writer != null || toWrite && readers.size > 0)) return false
        if (toWrite) { writer = me; writes++ } else readers.add(me)
        return true
    }

    /** A new reader never overtakes a writer that is first in line. */
    private fun mayOvertake(toWrite: Boolean): Boolean =
        line.size == 0 || !fairly && (toWrite || !line[0].writes) || isWriteLockedByCurrentThread() || getReadHoldCount() > 0

    private fun wakeFirst() { if (line.size > 0 && writer == null && (readers.size == 0 || !line[0].writes)) guard.signal(line[0]) }

    private fun take(toWrite: Boolean, nanos: Long, interruptible: Boolean): Boolean = guard.guarded {
        if (interruptible) throwIfInterrupted()
        if (mayOvertake(toWrite) && takeIfFree(toWrite)) return true
        val turn = Turn(toWrite)
        line.add(turn)
        try {
            val call = if (toWrite) "WriteLock.lock" else "ReadLock.lock"
            guard.awaitUntil(turn, call, nanos, interruptible) { line[0] === turn && takeIfFree(toWrite) }
        } finally {
            line.removeAt(line.indexOf(turn))
            wakeFirst()
        }
    }

    private fun checkWriter() { if (!isWriteLockedByCurrentThread()) throw IllegalMonitorStateException() }

    private fun release(toWrite: Boolean) {
        guard.guarded {
            if (toWrite) {
                checkWriter()
                if (--writes == 0) writer = null
            } else if (!readers.remove(Thread.currentThread())) {
                throw IllegalMonitorStateException("attempt to unlock read lock, not locked by current thread")
            }
            wakeFirst()
        }
    }

    sealed class Side(private val whole: ReentrantReadWriteLock, private val toWrite: Boolean) : Lock {
        override fun lock() { whole.take(toWrite, FOREVER, false) }
        override fun lockInterruptibly() { whole.take(toWrite, FOREVER, true) }
        override fun tryLock(): Boolean = whole.guard.guarded { whole.takeIfFree(toWrite) }
        override fun tryLock(time: Long, unit: TimeUnit!): Boolean = whole.take(toWrite, unit.toNanos(time), true)
        override fun unlock() { whole.release(toWrite) }
    }

    class ReadLock internal constructor(private val of: ReentrantReadWriteLock) : Side(of, false) {
        override fun newCondition(): Condition = throw UnsupportedOperationException()
        override fun toString(): String = "${super.toString()}[Read locks = ${of.readers.size}]"
    }

    class WriteLock internal constructor(private val of: ReentrantReadWriteLock) : Side(of, true) {
        fun isHeldByCurrentThread(): Boolean = of.isWriteLockedByCurrentThread()
        fun getHoldCount(): Int = of.getWriteHoldCount()
        override fun newCondition(): Condition = WriteCondition(of)
        override fun toString(): String = super.toString() + describeOwner(of.writer)
    }

    private class WriteCondition(private val of: ReentrantReadWriteLock) : GuardCondition(of.guard) {
        override fun signal() { of.guard.guarded { of.checkWriter(); super.signal() } }
        override fun signalAll() { of.guard.guarded { of.checkWriter(); super.signalAll() } }
        override fun awaitFor(nanos: Long, interruptible: Boolean): Long = of.guard.guarded {
            of.checkWriter()
            val holds = of.writes
            repeat(holds) { of.release(true) }
            try { super.awaitFor(nanos, interruptible) } finally { repeat(holds) { of.take(true, FOREVER, false) } }
        }
    }
}

/** Parks and wakes threads. An `unpark` that comes first lets the next `park` return at once. */
object LockSupport {
    private val guard: Guard = Guard()

    fun park() { parkNanos(FOREVER) }
    fun park(blocker: Any?) { parkNanos(FOREVER) }
    fun parkNanos(blocker: Any?, nanos: Long) { parkNanos(nanos) }
    fun parkUntil(deadline: Long) { parkNanos(TimeUnit.MILLISECONDS.toNanos(deadline - System.currentTimeMillis())) }

    fun parkNanos(nanos: Long) {
        val thread = Thread.currentThread()
        if (nanos > 0L) guard.guarded {
            val parker = thread.parker ?: Waiters()
            thread.parker = parker
            try {
                if (!thread.hasPermit) guard.awaitSignal(parker, "LockSupport.park", nanos, true)
            } catch (e: InterruptedException) {
                thread.interrupt()
            }
            thread.hasPermit = false
        }
    }

    fun unpark(thread: Thread?) {
        if (thread != null && thread.isAlive()) guard.guarded {
            thread.hasPermit = true
            thread.parker?.let { guard.signal(it) }
        }
    }
}
