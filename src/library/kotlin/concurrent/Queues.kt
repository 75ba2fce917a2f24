package java.util.concurrent

import coroscope.internal.*
import java.util.AbstractQueue
import java.util.Deque
import java.util.Queue
import java.util.SnapshotIterator

/** A queue in which a thread can wait for an element, or for room. */
interface BlockingQueue<E> : Queue<E> {
    /** Blocks this thread until there is room. */
    fun put(element: E)
    fun offer(element: E, timeout: Long, unit: TimeUnit!): Boolean
    /** Blocks this thread until there is an element. */
    fun take(): E
    fun poll(timeout: Long, unit: TimeUnit!): E!
    fun remainingCapacity(): Int
    fun drainTo(target: MutableCollection<in E>, maxElements: Int = Int.MAX_VALUE): Int {
        var moved = 0
        while (moved < maxElements) { target.add(poll() ?: break); moved++ }
        return moved
    }
}

interface BlockingDeque<E> : BlockingQueue<E>, Deque<E> {
    fun putFirst(element: E)
    fun putLast(element: E)
    fun takeFirst(): E
    fun takeLast(): E
    fun offerFirst(element: E, timeout: Long, unit: TimeUnit): Boolean
    fun offerLast(element: E, timeout: Long, unit: TimeUnit): Boolean
    fun pollFirst(timeout: Long, unit: TimeUnit): E!
    fun pollLast(timeout: Long, unit: TimeUnit): E!
}

/** A queue that threads share. Its iterator walks a snapshot. */
internal sealed class SharedQueue<E> : AbstractQueue<E>() {
    internal abstract fun snapshot(): List<E>
    /** Compares by identity. */
    internal abstract fun delete(element: E): Boolean

    override fun iterator(): MutableIterator<E> = SnapshotIterator<E>(snapshot()) { delete(it) }
    override fun remove(element: E): Boolean = snapshot().any { element == it && delete(it) }
    override fun remove(): E = poll() ?: throw NoSuchElementException()
    override fun element(): E = peek() ?: throw NoSuchElementException()
    override fun clear() { for (element in snapshot()) delete(element) }
}

/** A blocking queue whose waits can be named, so that a pool's workers show as idle. With no `call`, nothing waits. */
internal sealed class WaitingQueue<E> : SharedQueue<E>(), BlockingQueue<E> {
    internal abstract fun enqueue(element: E, call: String?, nanos: Long): Boolean
    internal abstract fun dequeue(call: String?, nanos: Long): E?

    override fun offer(element: E): Boolean = enqueue(element, null, 0L)
    override fun offer(element: E, timeout: Long, unit: TimeUnit!): Boolean = enqueue(element, "BlockingQueue.offer", unit.toNanos(timeout))
    override fun put(element: E) { enqueue(element, "BlockingQueue.put", FOREVER) }
    override fun poll(): E! = dequeue(null, 0L)
    override fun poll(timeout: Long, unit: TimeUnit!): E! = dequeue("BlockingQueue.poll", unit.toNanos(timeout))
    override fun take(): E = dequeue("BlockingQueue.take", FOREVER) as E
    override fun remainingCapacity(): Int = Int.MAX_VALUE
}

private fun <E> bufferOf(capacity: Int): Buffer<E> {
    if (capacity <= 0) throw IllegalArgumentException()
    val buffer = Buffer<E>()
    buffer.capacity = capacity
    return buffer
}

internal sealed class BufferedQueue<E>(capacity: Int) : WaitingQueue<E>() {
    internal val buffer: Buffer<E> = bufferOf<E>(capacity)
    override val size: Int get() = buffer.size
    override fun enqueue(element: E, call: String?, nanos: Long): Boolean = buffer.insert(element, false, call, nanos)
    override fun dequeue(call: String?, nanos: Long): E? = buffer.extract(true, call, nanos)
    override fun peek(): E! = buffer.peek(true)
    override fun snapshot(): List<E> = buffer.snapshot().asList()
    override fun delete(element: E): Boolean = buffer.delete(element)
    override fun remainingCapacity(): Int = buffer.capacity - buffer.size
}

/** A first-in, first-out blocking queue, with no bound unless one is given. */
open class LinkedBlockingQueue<E>(capacity: Int = Int.MAX_VALUE) : BufferedQueue<E>(capacity) {
    constructor(elements: Collection<E>) : this(Int.MAX_VALUE) { addAll(elements) }
}

/** A first-in, first-out blocking queue with a bound. */
open class ArrayBlockingQueue<E>(capacity: Int, fair: Boolean = false) : BufferedQueue<E>(capacity) {
    constructor(capacity: Int, fair: Boolean, elements: Collection<E>) : this(capacity, fair) {
        for (element in elements) if (!offer(element)) throw IllegalArgumentException()
    }
}

open class LinkedBlockingDeque<E>(capacity: Int = Int.MAX_VALUE) : BufferedQueue<E>(capacity), BlockingDeque<E> {
    constructor(elements: Collection<E>) : this(Int.MAX_VALUE) { addAll(elements) }
    override fun add(element: E): Boolean = offerLast(element) || throw IllegalStateException("Deque full")
    override fun addFirst(element: E) { check(offerFirst(element)) { "Deque full" } }
    override fun offer(element: E): Boolean = offerLast(element)
    override fun offerFirst(element: E): Boolean = buffer.insert(element, true, null, 0L)
    override fun offerLast(element: E): Boolean = enqueue(element, null, 0L)
    override fun offerFirst(element: E, timeout: Long, unit: TimeUnit): Boolean =
        buffer.insert(element, true, "BlockingDeque.offerFirst", unit.toNanos(timeout))
    override fun offerLast(element: E, timeout: Long, unit: TimeUnit): Boolean = offer(element, timeout, unit)
    override fun putFirst(element: E) { buffer.insert(element, true, "BlockingDeque.putFirst", FOREVER) }
    override fun putLast(element: E) { put(element) }
    override fun poll(): E! = pollFirst()
    override fun pollFirst(): E! = dequeue(null, 0L)
    override fun pollLast(): E! = buffer.extract(false, null, 0L)
    override fun pollFirst(timeout: Long, unit: TimeUnit): E! = poll(timeout, unit)
    override fun pollLast(timeout: Long, unit: TimeUnit): E! = buffer.extract(false, "BlockingDeque.pollLast", unit.toNanos(timeout))
    override fun takeFirst(): E = take()
    override fun takeLast(): E = buffer.extract(false, "BlockingDeque.takeLast", FOREVER) as E
    override fun peek(): E! = peekFirst()
    override fun peekFirst(): E! = buffer.peek(true)
    override fun peekLast(): E! = buffer.peek(false)
}

/** A first-in, first-out queue that threads can share, and that never blocks. */
open class ConcurrentLinkedQueue<E>() : SharedQueue<E>() {
    internal val buffer: Buffer<E> = bufferOf<E>(Int.MAX_VALUE)
    constructor(elements: Collection<E>) : this() { addAll(elements) }
    override val size: Int get() = buffer.size
    override fun offer(element: E): Boolean = buffer.insert(element, false, null, 0L)
    override fun poll(): E! = buffer.extract(true, null, 0L)
    override fun peek(): E! = buffer.peek(true)
    override fun snapshot(): List<E> = buffer.snapshot().asList()
    override fun delete(element: E): Boolean = buffer.delete(element)
}

open class ConcurrentLinkedDeque<E>() : ConcurrentLinkedQueue<E>(), Deque<E> {
    constructor(elements: Collection<E>) : this() { addAll(elements) }
    override fun offer(element: E): Boolean = super<ConcurrentLinkedQueue>.offer(element)
    override fun addFirst(element: E) { buffer.insert(element, true, null, 0L) }
    override fun poll(): E! = pollFirst()
    override fun pollFirst(): E! = buffer.extract(true, null, 0L)
    override fun pollLast(): E! = buffer.extract(false, null, 0L)
    override fun peek(): E! = peekFirst()
    override fun peekFirst(): E! = buffer.peek(true)
    override fun peekLast(): E! = buffer.peek(false)
}

/** A queue in which producers and consumers meet. Unless it is fair, the last to have come is served first. */
internal abstract class HandOffQueue<E> internal constructor(private val fair: Boolean) : WaitingQueue<E>() {
    private class Party<E>(var element: E?) : Waiters() { var isServed: Boolean = false }

    private val guard: Guard = Guard()
    private val producers: java.util.LinkedList<Party<E>> = java.util.LinkedList<Party<E>>()
    private val consumers: java.util.LinkedList<Party<E>> = java.util.LinkedList<Party<E>>()

    override val size: Int get() = producers.size
    override fun peek(): E! = guard.guarded { producers.peekFirst()?.element }
    override fun snapshot(): List<E> = guard.guarded { producers.map { it.element as E } }
    override fun delete(element: E): Boolean = guard.guarded {
        val index = producers.indexOfFirst { it.element === element }
        if (index >= 0) serve(producers.removeAt(index), null)
        index >= 0
    }
    override fun dequeue(call: String?, nanos: Long): E? = meet(null, consumers, producers, call, nanos).element

    internal fun waitingConsumers(): Int = consumers.size
    /** Whether a consumer took it in time. */
    internal fun handOver(element: E, call: String?, nanos: Long): Boolean =
        meet(element ?: throw NullPointerException(), producers, consumers, call, nanos).isServed
    /** Leaves it for a later consumer, if none waits. */
    internal fun leave(element: E) { guard.guarded { if (!handOver(element, null, 0L)) producers.add(Party<E>(element)) } }

    private fun serve(party: Party<E>, element: E?) { party.element = element; party.isServed = true; guard.signal(party) }

    private fun meet(
        element: E?, alike: java.util.LinkedList<Party<E>>, others: java.util.LinkedList<Party<E>>, call: String?, nanos: Long,
    ): Party<E> = guard.guarded {
        val me = Party<E>(element)
        val other: Party<E>? = others.pollFirst()
        if (other != null) {
            serve(me, other.element)
            serve(other, element)
        } else if (call != null) {
            if (fair) alike.add(me) else alike.addFirst(me)
            try {
                guard.awaitUntil(me, call, nanos) { me.isServed }
            } catch (e: InterruptedException) {
                if (me.isServed) Thread.currentThread().interrupt() else throw e
            } finally {
                if (!me.isServed) alike.removeAt(alike.indexOf(me))
            }
        }
        me
    }
}

/** A queue with no room: each `put` waits for a `take`. */
open class SynchronousQueue<E>(fair: Boolean = false) : HandOffQueue<E>(fair) {
    override val size: Int get() = 0
    override fun peek(): E! = null
    override fun snapshot(): List<E> = emptyList<E>()
    override fun remainingCapacity(): Int = 0
    override fun enqueue(element: E, call: String?, nanos: Long): Boolean = handOver(element, call, nanos)
}

interface TransferQueue<E> : BlockingQueue<E> {
    /** Blocks this thread until a consumer has taken the element. */
    fun transfer(element: E)
    fun tryTransfer(element: E): Boolean
    fun tryTransfer(element: E, timeout: Long, unit: TimeUnit): Boolean
    fun hasWaitingConsumer(): Boolean
    fun getWaitingConsumerCount(): Int
}

open class LinkedTransferQueue<E> : HandOffQueue<E>(true), TransferQueue<E> {
    override fun enqueue(element: E, call: String?, nanos: Long): Boolean { leave(element); return true }
    override fun transfer(element: E) { handOver(element, "TransferQueue.transfer", FOREVER) }
    override fun tryTransfer(element: E): Boolean = handOver(element, null, 0L)
    override fun tryTransfer(element: E, timeout: Long, unit: TimeUnit): Boolean =
        handOver(element, "TransferQueue.tryTransfer", unit.toNanos(timeout))
    override fun hasWaitingConsumer(): Boolean = waitingConsumers() > 0
    override fun getWaitingConsumerCount(): Int = waitingConsumers()
}
