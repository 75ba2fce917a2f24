package java.util

import coroscope.internal.mayBeInterleaved

/** The elements are `count` slots of `slots`, from `start` on. `lists.rs` and `stepping.rs` know the order of these fields. */
internal abstract class StoredList<E> internal constructor() : AbstractList<E>(), RandomAccess {
    private var slots: Array<Any?>? = null
    private var start: Int = 0
    private var count: Int = 0

    /** Null unless [element] is null, a primitive or a string, whose `equals` needs no call. */
    private external fun plainIndexOf(element: E): Int?
    private external fun store(index: Int, element: E)
    private external fun storeAll(index: Int, elements: Array<Any?>)
    internal external fun loadAll(): Array<Any?>
    private external fun openGap(index: Int, length: Int)
    internal external fun closeGap(index: Int, length: Int)
    /** Grows as needed. `count` is the caller's to set, so that racing threads lose elements as they do on a JVM. */
    private external fun storeLast(index: Int, element: E)

    /** For a new list, and an array that nothing else holds. */
    internal fun adopt(elements: Array<Any?>) { slots = elements; count = elements.size }

    override val size: Int get() = count
    override fun isEmpty(): Boolean = count == 0
    external override fun get(index: Int): E
    external override fun set(index: Int, element: E): E
    override fun indexOf(element: E): Int = plainIndexOf(element) ?: super.indexOf(element)
    override fun contains(element: E): Boolean = indexOf(element) >= 0
    external override fun add(element: E): Boolean
    /** What `add` does where another thread may come in between. */
    internal open fun addInSteps(element: E): Boolean { val index = count; mayBeInterleaved(); storeLast(index, element); count = index + 1; return true }
    override fun add(index: Int, element: E) { if (index < 0 || index > count) badPosition(index); openGap(index, 1); store(index, element) }
    override fun addAll(elements: Collection<E>): Boolean = addAll(count, elements)
    override fun addAll(index: Int, elements: Collection<E>): Boolean {
        if (index < 0 || index > count) badPosition(index)
        val added = elements.toAnyArray()
        openGap(index, added.size)
        storeAll(index, added)
        return added.size > 0
    }
    override fun removeAt(index: Int): E { val old = get(index); closeGap(index, 1); return old }
    override fun removeRange(fromIndex: Int, toIndex: Int) { closeGap(fromIndex, toIndex - fromIndex) }
    override fun iterator(): MutableIterator<E> = Itr<E>(this, modCount)

    @JvmClass("java.util.ArrayList\$Itr")
    internal class Itr<E>(private val list: StoredList<E>, private var expected: Int) : MutableIterator<E> {
        private var cursor: Int = 0
        private var last: Int = -1
        external override fun hasNext(): Boolean
        external override fun next(): E
        external override fun nextOrMissing(): Any?
        override fun remove() {
            if (last < 0) throw IllegalStateException()
            if (list.changes() != expected) throw ConcurrentModificationException()
            list.removeAt(last)
            cursor = last; last = -1; expected = list.changes()
        }
    }
}

/** A list in an array that grows. It is not safe to share between threads. */
open class ArrayList<E>() : StoredList<E>() {
    constructor(initialCapacity: Int) : this() { require(initialCapacity >= 0) { "Illegal Capacity: $initialCapacity" } }
    constructor(elements: Collection<E>) : this() { adopt(elements.toAnyArray()) }
    fun ensureCapacity(minCapacity: Int) {}
    fun trimToSize() {}
    fun toArray(): Array<Any?> = toAnyArray()
    fun clone(): Any = ArrayList<E>(this)
}

open class Vector<E>(initialCapacity: Int = 10) : SynchronizedList<E>(ArrayList<E>(initialCapacity)) {
    fun addElement(element: E) { add(element) }
    fun firstElement(): E = if (isEmpty()) throw NoSuchElementException() else get(0)
    fun lastElement(): E = if (isEmpty()) throw NoSuchElementException() else get(size - 1)
}

open class Stack<E> : StoredList<E>() {
    fun push(item: E): E { add(item); return item }
    fun peek(): E = if (isEmpty()) throw EmptyStackException() else get(size - 1)
    fun pop(): E { peek(); return removeAt(size - 1) }
    fun empty(): Boolean = isEmpty()
    fun search(item: E): Int { val index = lastIndexOf(item); return if (index < 0) -1 else size - index }
}

interface Queue<E> : MutableCollection<E> {
    fun offer(element: E): Boolean
    fun poll(): E!
    fun peek(): E!
    fun remove(): E = if (isEmpty()) throw NoSuchElementException() else poll()
    fun element(): E = if (isEmpty()) throw NoSuchElementException() else peek()
}

abstract class AbstractQueue<E> : AbstractCollection<E>(), Queue<E> {
    override fun add(element: E): Boolean = offer(element) || throw IllegalStateException("Queue full")
}

interface Deque<E> : Queue<E> {
    fun addFirst(element: E)
    fun addLast(element: E) { add(element) }
    fun pollFirst(): E!
    fun pollLast(): E!
    fun peekFirst(): E!
    fun peekLast(): E!
    fun offerFirst(element: E): Boolean { addFirst(element); return true }
    fun offerLast(element: E): Boolean = add(element)
    fun getFirst(): E = element()
    fun getLast(): E = if (isEmpty()) throw NoSuchElementException() else peekLast()
    fun removeFirst(): E = remove()
    fun removeLast(): E = if (isEmpty()) throw NoSuchElementException() else pollLast()
    fun push(element: E) { addFirst(element) }
    fun pop(): E = remove()
    fun descendingIterator(): Iterator<E> = toMutableList().asReversed().iterator()
    override fun offer(element: E): Boolean = offerLast(element)
    override fun poll(): E! = pollFirst()
    override fun peek(): E! = peekFirst()
}

open class LinkedList<E>() : StoredList<E>(), Deque<E> {
    constructor(elements: Collection<E>) : this() { adopt(elements.toAnyArray()) }
    override fun addFirst(element: E) { add(0, element) }
    override fun pollFirst(): E! = if (isEmpty()) null else removeAt(0)
    override fun pollLast(): E! = if (isEmpty()) null else removeAt(size - 1)
    override fun peekFirst(): E! = getOrNull(0)
    override fun peekLast(): E! = getOrNull(size - 1)
    override fun outOfBounds(index: Int): Nothing = badPosition(index)
}

open class ArrayDeque<E>(numElements: Int = 16) : AbstractCollection<E>(), Deque<E> {
    private val list: LinkedList<E> = LinkedList<E>()
    constructor(elements: Collection<E>) : this(16) { addAll(elements) }
    override val size: Int get() = list.size
    override fun iterator(): MutableIterator<E> = list.iterator()
    override fun add(element: E): Boolean = list.add(element ?: throw NullPointerException())
    override fun addFirst(element: E) { list.addFirst(element ?: throw NullPointerException()) }
    override fun pollFirst(): E! = list.pollFirst()
    override fun pollLast(): E! = list.pollLast()
    override fun peekFirst(): E! = list.peekFirst()
    override fun peekLast(): E! = list.peekLast()
}

/** A binary heap: `poll` gives the least element. */
open class PriorityQueue<E>(initialCapacity: Int, private val order: Comparator<in E>?) : AbstractQueue<E>() {
    private val heap: ArrayList<E> = ArrayList<E>()
    constructor() : this(11, null)
    constructor(initialCapacity: Int) : this(initialCapacity, null)
    constructor(comparator: Comparator<in E>?) : this(11, comparator)
    constructor(elements: Collection<E>) : this(11, (elements as? PriorityQueue<E>)?.order) {
        heap.addAll(elements)
        for (i in heap.size / 2 - 1 downTo 0) sink(i, heap[i])
    }

    fun comparator(): Comparator<in E>! = order
    override val size: Int get() = heap.size
    override fun offer(element: E): Boolean { heap.add(element ?: throw NullPointerException()); rise(heap.size - 1, element); return true }
    override fun peek(): E! = heap.getOrNull(0)
    override fun poll(): E! = if (heap.isEmpty()) null else removeAt(0)
    override fun clear() { heap.clear() }
    override fun iterator(): MutableIterator<E> = SnapshotIterator<E>(heap) { removed -> removeAt(heap.indexOfFirst { it === removed }) }

    private fun removeAt(index: Int): E {
        val removed = heap[index]
        val moved = heap.removeAt(heap.size - 1)
        if (index < heap.size && sink(index, moved) == index) rise(index, moved)
        return removed
    }
    private fun rise(from: Int, element: E) {
        var at = from
        while (at > 0 && compareUsing(order, element, heap[(at - 1) / 2]) < 0) { heap[at] = heap[(at - 1) / 2]; at = (at - 1) / 2 }
        heap[at] = element
    }
    private fun sink(from: Int, element: E): Int {
        var at = from
        while (at < heap.size / 2) {
            var child = 2 * at + 1
            if (child + 1 < heap.size && compareUsing(order, heap[child], heap[child + 1]) > 0) child++
            if (compareUsing(order, element, heap[child]) <= 0) break
            heap[at] = heap[child]; at = child
        }
        heap[at] = element
        return at
    }
}

/** Walks a copy of [source], so that no change to it can disturb the walk. */
internal class SnapshotIterator<E>(source: Collection<E>, private val onRemove: (E) -> Unit) : MutableIterator<E> {
    private val elements: Array<Any?> = source.toAnyArray()
    private var cursor: Int = 0
    override fun hasNext(): Boolean = cursor < elements.size
    override fun next(): E = if (hasNext()) elements[cursor++] as E else throw NoSuchElementException()
    override fun remove() { if (cursor == 0) throw IllegalStateException(); onRemove(elements[cursor - 1] as E) }
}

internal fun <T> compareUsing(order: Comparator<in T>?, a: T, b: T): Int = if (order == null) (a as Comparable<T>).compareTo(b) else order.compare(a, b)
