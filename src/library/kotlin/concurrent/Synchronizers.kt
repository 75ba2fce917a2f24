package java.util.concurrent

import coroscope.internal.*
import java.util.concurrent.atomic.AtomicInteger
import java.util.concurrent.atomic.change

/** Blocks threads in `await` until `countDown` has been called so many times. */
open class CountDownLatch(count: Int) {
    private val left: AtomicInteger = AtomicInteger(count)
    private val gate: Gate = Gate()

    init {
        require(count >= 0) { "count < 0" }
        if (count == 0) gate.open()
    }

    /** Blocks this thread until the count is zero. */
    open fun await() { awaitZero(FOREVER) }
    open fun await(timeout: Long, unit: TimeUnit): Boolean = awaitZero(unit.toNanos(timeout))
    open fun countDown() { if (left.change(false) { if (it > 0) it - 1 else 0 } == 1) gate.open() }
    open fun getCount(): Long = left.get().toLong()
    override fun toString(): String = "${super.toString()}[Count = $left]"

    private fun awaitZero(nanos: Long): Boolean {
        throwIfInterrupted()
        return left.get() == 0 || gate.pass("CountDownLatch.await", nanos, true)
    }
}

/** A count of permits. A thread that cannot get one blocks. */
open class Semaphore(permits: Int, private val fairly: Boolean = false) {
    private val guard: Guard = Guard()
    private var free: Int = permits
    /** One condition for each waiting thread. Only the first may take permits. */
    private val line: java.util.LinkedList<Waiters> = java.util.LinkedList<Waiters>()

    /** Blocks this thread until it has the permits. */
    open fun acquire() { take(1, FOREVER, true) }
    open fun acquire(permits: Int) { take(permits, FOREVER, true) }
    open fun acquireUninterruptibly(permits: Int = 1) { take(permits, FOREVER, false) }
    open fun tryAcquire(permits: Int = 1): Boolean = guard.guarded { takeIfFree(checked(permits)) }
    open fun tryAcquire(timeout: Long, unit: TimeUnit): Boolean = take(1, unit.toNanos(timeout), true)
    open fun tryAcquire(permits: Int, timeout: Long, unit: TimeUnit): Boolean = take(permits, unit.toNanos(timeout), true)
    open fun release() { release(1) }
    open fun release(permits: Int) {
        guard.guarded {
            if (free + checked(permits) < free) throw Error("Maximum permit count exceeded")
            free += permits
            wakeFirst()
        }
    }
    open fun availablePermits(): Int = free
    open fun drainPermits(): Int = guard.guarded { val all = free; free = 0; all }
    open fun isFair(): Boolean = fairly
    fun hasQueuedThreads(): Boolean = line.size > 0
    fun getQueueLength(): Int = line.size
    override fun toString(): String = "${super.toString()}[Permits = $free]"

    private fun checked(permits: Int): Int = if (permits < 0) throw IllegalArgumentException() else permits
    private fun takeIfFree(permits: Int): Boolean { if (free < permits) return false; free -= permits; return true }
    private fun wakeFirst() { if (free > 0 && line.size > 0) guard.signal(line[0]) }

    private fun take(permits: Int, nanos: Long, interruptible: Boolean): Boolean {
        checked(permits)
        if (interruptible) throwIfInterrupted()
        guard.guarded {
            if ((!fairly || line.size == 0) && takeIfFree(permits)) return true
            val turn = Waiters()
            line.add(turn)
            try {
                return guard.awaitUntil(turn, "Semaphore.acquire", nanos, interruptible) { line[0] === turn && takeIfFree(permits) }
            } finally {
                line.removeAt(line.indexOf(turn))
                wakeFirst()
            }
        }
    }
}

/** Blocks threads in `await` until so many have arrived, again and again. */
open class CyclicBarrier(private val size: Int, private val barrierAction: Runnable? = null) {
    private class Round : Waiters() {
        var arrived: Int = 0
        var broken: Boolean = false
    }

    private val guard: Guard = Guard()
    private var round: Round = Round()

    init { if (size <= 0) throw IllegalArgumentException() }

    /** Gives the number of threads that were still to come. */
    open fun await(): Int = arrive(FOREVER)
    open fun await(timeout: Long, unit: TimeUnit): Int = arrive(unit.toNanos(timeout))
    open fun getParties(): Int = size
    open fun getNumberWaiting(): Int = guard.guarded { round.arrived }
    open fun isBroken(): Boolean = guard.guarded { round.broken }
    open fun reset() { guard.guarded { breakUp(); round = Round() } }

    private fun breakUp() { round.broken = true; round.arrived = 0; guard.signalAll(round) }

    private fun arrive(nanos: Long): Int = guard.guarded("CyclicBarrier.await") {
        val mine = round
        if (mine.broken) throw BrokenBarrierException()
        val toCome = size - ++mine.arrived
        try {
            throwIfInterrupted()
            if (toCome == 0) {
                barrierAction?.run()
                guard.signalAll(mine)
                round = Round()
            }
            if (!guard.awaitUntil(mine, "CyclicBarrier.await", nanos) { round !== mine || mine.broken }) throw TimeoutException()
        } catch (e: Throwable) {
            if (round === mine && !mine.broken) { breakUp(); throw e }
            // The round ended before the interrupt was seen.
            Thread.currentThread().interrupt()
        }
        if (mine.broken) throw BrokenBarrierException()
        toCome
    }
}

/** A barrier whose parties can come and go. */
open class Phaser(parties: Int = 0) {
    private val guard: Guard = Guard()
    private val advanced: Waiters = Waiters()
    private var registered: Int = parties
    private var arrived: Int = 0
    /** Negative once it has terminated. */
    private var current: Int = 0

    init { require(parties in 0..0xFFFF) { "Illegal number of parties" } }

    protected open fun onAdvance(phase: Int, registeredParties: Int): Boolean = registeredParties == 0

    open fun register(): Int = bulkRegister(1)
    open fun bulkRegister(parties: Int): Int = guard.guarded { if (current >= 0) registered += parties; current }
    open fun arrive(): Int = count(false)
    open fun arriveAndDeregister(): Int = count(true)
    open fun arriveAndAwaitAdvance(): Int = awaitAdvance(count(false))
    open fun awaitAdvance(phase: Int): Int = awaitNext(phase, FOREVER, false)
    open fun awaitAdvanceInterruptibly(phase: Int): Int = awaitNext(phase, FOREVER, true)
    open fun awaitAdvanceInterruptibly(phase: Int, timeout: Long, unit: TimeUnit): Int = awaitNext(phase, unit.toNanos(timeout), true)
    open fun forceTermination() { guard.guarded { current = current or Int.MIN_VALUE; guard.signalAll(advanced) } }
    fun getPhase(): Int = current
    open fun getRegisteredParties(): Int = registered
    open fun getArrivedParties(): Int = arrived
    open fun getUnarrivedParties(): Int = guard.guarded { registered - arrived }
    open fun isTerminated(): Boolean = current < 0
    override fun toString(): String = "${super.toString()}[phase = $current parties = $registered arrived = $arrived]"

    private fun count(leaves: Boolean): Int = guard.guarded("Phaser.arrive") {
        val phase = current
        if (phase < 0) return phase
        check(arrived < registered) { "Attempted arrival of unregistered party for $this" }
        if (leaves) registered-- else arrived++
        if (arrived == registered) {
            current = if (onAdvance(phase, registered)) (phase + 1) or Int.MIN_VALUE else phase + 1
            arrived = 0
            guard.signalAll(advanced)
        }
        phase
    }

    private fun awaitNext(phase: Int, nanos: Long, interruptible: Boolean): Int = guard.guarded("Phaser.awaitAdvance") {
        if (phase < 0) return phase
        if (!guard.awaitUntil(advanced, "Phaser.awaitAdvance", nanos, interruptible) { current != phase }) throw TimeoutException()
        current
    }
}

/** A place where two threads meet and swap values. */
open class Exchanger<V> {
    private class Offer<V>(var value: V) : Waiters()

    private val guard: Guard = Guard()
    private var pending: Offer<V>? = null

    open fun exchange(x: V): V! = swap(x, FOREVER)
    open fun exchange(x: V, timeout: Long, unit: TimeUnit): V! = swap(x, unit.toNanos(timeout))

    private fun swap(x: V, nanos: Long): V = guard.guarded {
        throwIfInterrupted()
        val theirs = pending
        if (theirs != null) {
            val value = theirs.value
            theirs.value = x
            pending = null
            guard.signal(theirs)
            return value
        }
        val mine = Offer<V>(x)
        pending = mine
        try {
            if (!guard.awaitUntil(mine, "Exchanger.exchange", nanos) { pending !== mine }) throw TimeoutException()
        } finally {
            if (pending === mine) pending = null
        }
        mine.value
    }
}
