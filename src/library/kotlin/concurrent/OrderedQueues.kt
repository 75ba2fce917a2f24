package java.util.concurrent

import coroscope.internal.*
import java.util.PriorityQueue
import java.util.concurrent.atomic.AtomicLong

internal sealed class OrderedQueue<E>(order: Comparator<in E>?) : WaitingQueue<E>() {
    internal val guard: Guard = Guard()
    internal val takers: Waiters = Waiters()
    internal val heap: PriorityQueue<E> = PriorityQueue<E>(11, order)

    override val size: Int get() = heap.size
    override fun peek(): E! = guard.guarded { heap.peek() }
    override fun snapshot(): List<E> = guard.guarded { ArrayList<E>(heap) }
    override fun delete(element: E): Boolean = guard.guarded {
        val all = heap.iterator()
        while (all.hasNext()) if (all.next() === element) { all.remove(); return true }
        false
    }
}

/** A blocking queue that gives out its least element. */
open class PriorityBlockingQueue<E>(initialCapacity: Int = 11, comparator: Comparator<in E>? = null) : OrderedQueue<E>(comparator) {
    constructor(elements: Collection<E>) : this(11, null) { addAll(elements) }
    fun comparator(): Comparator<in E>! = heap.comparator()

    override fun enqueue(element: E, call: String?, nanos: Long): Boolean {
        guard.guarded { heap.offer(element); guard.signal(takers) }
        return true
    }

    override fun dequeue(call: String?, nanos: Long): E? = guard.guarded {
        if (call != null) { throwIfInterrupted(); guard.awaitUntil(takers, call, nanos) { heap.size > 0 } }
        heap.poll()
    }
}

/** A task of a timer or a scheduled pool. Of two that are due together, the one with the earlier ticket goes first. */
internal interface Appointment : Delayed {
    /** A `runTime`. */
    val due: Long
    val ticket: Long
    fun isCalledOff(): Boolean

    override fun getDelay(unit: TimeUnit!): Long = unit.convert(due - runTime(), TimeUnit.NANOSECONDS)
    override fun compareTo(other: Delayed!): Int = when {
        other !is Appointment -> getDelay(TimeUnit.NANOSECONDS).compareTo(other.getDelay(TimeUnit.NANOSECONDS))
        due != other.due -> due.compareTo(other.due)
        else -> ticket.compareTo(other.ticket)
    }
}

/** A blocking queue that gives out each element once its delay has passed. */
open class DelayQueue<E : Delayed>() : OrderedQueue<E>(null) {
    /** The one taker that waits for the first element's time. The others wait for a signal. */
    private var timekeeper: Thread? = null
    private val tickets: AtomicLong = AtomicLong()

    constructor(elements: Collection<E>) : this() { addAll(elements) }

    internal fun nextTicket(): Long = tickets.getAndIncrement()

    /** Lets the timekeeper see that nothing is left to wait for, so that the run can end. */
    internal fun noteCancellation() { guard.guarded { if (timekeeper != null && !hasWorkAhead()) guard.signalAll(takers) } }

    private fun isLive(element: E?): Boolean = element != null && !(element is Appointment && element.isCalledOff())
    private fun hasWorkAhead(): Boolean = isLive(heap.peek()) || heap.any { isLive(it) }

    override fun enqueue(element: E, call: String?, nanos: Long): Boolean {
        guard.guarded {
            val wasDormant = heap.size > 0 && !hasWorkAhead()
            heap.offer(element)
            if (wasDormant || heap.peek() === element) { timekeeper = null; guard.signal(takers) }
        }
        return true
    }

    override fun dequeue(call: String?, nanos: Long): E? {
        if (call != null) throwIfInterrupted()
        val deadline = Deadline(nanos)
        guard.enter("synchronized")
        try {
            while (true) {
                val first: E? = heap.peek()
                val delay = if (first == null) FOREVER else first.getDelay(TimeUnit.NANOSECONDS)
                if (delay <= 0L) return heap.poll()
                val left = deadline.left()
                if (call == null || left <= 0L) return null
                val name = if (call != IDLE && call != RETIRING) call else if (hasWorkAhead()) IDLE else RETIRING
                if (timekeeper != null || left <= delay) guard.awaitSignal(takers, name, left, true) else keepTime(name, delay)
            }
        } finally {
            if (timekeeper == null && heap.size > 0) guard.signal(takers)
            guard.exit()
        }
    }

    private fun keepTime(call: String, delay: Long) {
        val me = Thread.currentThread()
        timekeeper = me
        try { guard.awaitSignal(takers, call, delay, true) } finally { if (timekeeper === me) timekeeper = null }
    }
}
