package java.util.concurrent

import coroscope.internal.*
import java.util.AbstractList
import java.util.AbstractMap
import java.util.AbstractSet
import java.util.EntrySet
import java.util.SnapshotIterator
import java.util.SortedMap
import java.util.TreeMap
import java.util.function.BiFunction

interface ConcurrentMap<K, V> : MutableMap<K, V>

/** A map with no null keys or values, each of whose changes is one atomic `update`. */
internal sealed class AtomicMap<K, V> : AbstractMap<K, V>(), ConcurrentMap<K, V> {
    /** Replaces the key's value, where null stands for none. Gives the old value or the new. */
    internal abstract fun update(key: K, call: String, givesNew: Boolean, change: (V?) -> V?): V?

    private fun present(value: V?): V = value ?: throw NullPointerException()

    override fun containsKey(key: K): Boolean = get(key) != null
    override fun getOrDefault(key: K, defaultValue: V): V = get(key) ?: defaultValue
    override fun put(key: K, value: V): V? = update(key, "ConcurrentMap.put", false) { present(value) }
    override fun putIfAbsent(key: K, value: V): V? = get(key) ?: update(key, "ConcurrentMap.putIfAbsent", false) { it ?: present(value) }
    override fun remove(key: K): V? = if (containsKey(key)) update(key, "ConcurrentMap.remove", false) { null } else null
    override fun remove(key: K, value: V): Boolean = swap(key, value, null)
    override fun replace(key: K, value: V): V? = update(key, "ConcurrentMap.replace", false) { if (it == null) null else present(value) }
    override fun replace(key: K, oldValue: V, newValue: V): Boolean = swap(key, oldValue, present(newValue))
    override fun clear() { for (entry in entries) remove(entry.key) }

    override fun computeIfAbsent(key: K, mapping: java.util.function.Function<in K, out V>): V =
        get(key) ?: update(key, "ConcurrentMap.computeIfAbsent", true) { it ?: mapping.apply(key) } as V
    override fun computeIfPresent(key: K, remapping: BiFunction<in K, in V & Any, out V?>): V? =
        update(key, "ConcurrentMap.computeIfPresent", true) { if (it == null) null else remapping.apply(key, it) }
    override fun compute(key: K, remapping: BiFunction<in K, in V?, out V?>): V? =
        update(key, "ConcurrentMap.compute", true) { remapping.apply(key, it) }
    override fun merge(key: K, value: V & Any, remapping: BiFunction<in V & Any, in V & Any, out V?>): V? =
        update(key, "ConcurrentMap.merge", true) { if (it == null) value else remapping.apply(it, value) }

    private fun swap(key: K, expected: V, replacement: V?): Boolean {
        val old = update(key, "ConcurrentMap.replace", false) { if (it == expected) replacement else it }
        return old != null && old == expected
    }

    internal fun entryOf(key: K, value: V): MutableMap.MutableEntry<K, V> = MapEntry<K, V>(this, key, value)
}

@JvmClass("java.util.concurrent.ConcurrentHashMap\$MapEntry")
private class MapEntry<K, V>(private val map: MutableMap<K, V>, key: K, value: V) : AbstractMap.SimpleEntry<K, V>(key, value) {
    override fun setValue(newValue: V): V { map.put(key, newValue); return super.setValue(newValue) }
}

private fun tableSizeFor(capacity: Int): Int { var size = 1; while (size < capacity && size < 1 shl 20) size *= 2; return size }

/** A hash map that threads can share. Reading takes no lock, and an update locks only its own key. */
open class ConcurrentHashMap<K, V>(initialCapacity: Int, loadFactor: Float = 0.75f, concurrencyLevel: Int = 1) : AtomicMap<K, V>() {
    /** It is held for an update. With no value, it only reserves its key. */
    private class Node<K, V>(val key: K, val hash: Int) : Guard() {
        var value: V? = null
        var isRemoved: Boolean = false
    }

    /** Buckets never change; they are replaced. */
    private class Link<K, V>(val node: Node<K, V>, val next: Link<K, V>?)

    /** Held to change the table or the count. */
    private val guard: Guard = Guard()
    private var table: Array<Link<K, V>?>
    private var count: Int = 0

    init {
        if (initialCapacity < 0 || loadFactor <= 0f || concurrencyLevel <= 0) throw IllegalArgumentException()
        table = arrayOfNulls<Link<K, V>>(tableSizeFor(1 + (maxOf(initialCapacity, concurrencyLevel) / loadFactor).toInt()))
    }

    constructor() : this(8)
    constructor(from: Map<out K, V>) : this(8) { putAll(from) }

    override val size: Int get() = count
    override val entries: MutableSet<MutableMap.MutableEntry<K, V>> get() = EntrySet<K, V>(this) { EntryIterator<K, V>(this) }
    override val keys: KeySetView<K, V> get() = KeySetView<K, V>(this, null)
    override fun get(key: K): V? = find(key, hashOf(key))?.value
    open fun keySet(mappedValue: V): KeySetView<K, V> = KeySetView<K, V>(this, mappedValue)
    open fun mappingCount(): Long = count.toLong()

    override fun putAll(from: Map<out K, V>) {
        val wanted = tableSizeFor(from.size + from.size / 2 + 1)
        guard.guarded { while (threshold() < wanted) grow() }
        for (entry in from.entries) put(entry.key, entry.value)
    }

    override fun update(key: K, call: String, givesNew: Boolean, change: (V?) -> V?): V? {
        val hash = hashOf(key)
        while (true) {
            val node = find(key, hash) ?: guard.guarded(call) { find(key, hash) ?: reserve(key, hash) }
            check(node.holds == 0 || node.value != null) { "Recursive update" }
            node.guarded(call) {
                if (!node.isRemoved) {
                    val old = node.value
                    try { node.value = change(old) } finally { if (old == null || node.value == null) settle(node, old != null) }
                    return if (givesNew) node.value else old
                }
            }
        }
    }

    private fun hashOf(key: K): Int { val hash = key!!.hashCode(); return (hash xor (hash ushr 16)) and Int.MAX_VALUE }
    private fun threshold(): Int = table.size - table.size / 4

    private fun find(key: K, hash: Int): Node<K, V>? {
        val buckets = table
        var link = buckets[hash and (buckets.size - 1)]
        while (link != null && (link.node.hash != hash || link.node.key !== key && key != link.node.key)) link = link.next
        return link?.node
    }

    private fun nodesOf(bucket: Link<K, V>?): ArrayList<Node<K, V>> {
        val nodes = ArrayList<Node<K, V>>()
        var link = bucket
        while (link != null) { nodes.add(link.node); link = link.next }
        return nodes
    }

    private inline fun editBucket(hash: Int, edit: (ArrayList<Node<K, V>>) -> Unit) {
        val index = hash and (table.size - 1)
        val nodes = nodesOf(table[index])
        edit(nodes)
        var bucket: Link<K, V>? = null
        for (i in nodes.size - 1 downTo 0) bucket = Link<K, V>(nodes[i], bucket)
        table[index] = bucket
    }

    private fun reserve(key: K, hash: Int): Node<K, V> {
        val node = Node<K, V>(key, hash)
        val index = hash and (table.size - 1)
        if (table[index] == null) table[index] = Link<K, V>(node, null) else editBucket(hash) { it.add(node) }
        return node
    }

    /** Accounts for a node that has gained or lost its value. */
    private fun settle(node: Node<K, V>, wasCounted: Boolean) {
        guard.guarded {
            if (node.value != null) {
                if (++count >= threshold()) grow()
            } else if (!node.isRemoved) {
                node.isRemoved = true
                editBucket(node.hash) { it.remove(node) }
                if (wasCounted) count--
            }
        }
    }

    /** As in the JDK, the longest tail of a bucket that stays together keeps its order, and the rest is reversed. */
    private fun grow() {
        val bit = table.size
        val larger = arrayOfNulls<Link<K, V>>(bit * 2)
        for (index in 0 until bit) {
            var tail: Link<K, V> = table[index] ?: continue
            var link: Link<K, V>? = tail
            while (link != null) { if ((link.node.hash xor tail.node.hash) and bit != 0) tail = link; link = link.next }
            larger[index + (tail.node.hash and bit)] = tail
            link = table[index]
            while (link != null && link !== tail) {
                val target = index + (link.node.hash and bit)
                larger[target] = Link<K, V>(link.node, larger[target])
                link = link.next
            }
        }
        table = larger
    }

    /** It sees some of the changes that are made meanwhile, and never fails. */
    private class EntryIterator<K, V>(private val map: ConcurrentHashMap<K, V>) : MutableIterator<MutableMap.MutableEntry<K, V>> {
        private val buckets: Array<Link<K, V>?> = map.table
        private var index: Int = 0
        private var rest: Link<K, V>? = null
        private var upcoming: MutableMap.MutableEntry<K, V>? = advance()
        private var last: MutableMap.MutableEntry<K, V>? = null

        private fun advance(): MutableMap.MutableEntry<K, V>? {
            while (true) {
                val link = rest
                rest = if (link != null) link.next else if (index < buckets.size) buckets[index++] else return null
                val value = link?.node?.value
                if (link != null && value != null) return map.entryOf(link.node.key, value)
            }
        }

        override fun hasNext(): Boolean = upcoming != null
        override fun next(): MutableMap.MutableEntry<K, V> {
            val entry = upcoming ?: throw NoSuchElementException()
            last = entry
            upcoming = advance()
            return entry
        }
        override fun remove() { map.remove((last ?: throw IllegalStateException()).key); last = null }
    }

    class KeySetView<K, V> internal constructor(private val map: ConcurrentHashMap<K, V>, private val mapped: V?) :
        java.util.KeySet<K, V>(map) {
        override fun add(element: K): Boolean = map.putIfAbsent(element, mapped ?: throw UnsupportedOperationException()) == null
        override fun remove(element: K): Boolean = map.remove(element) != null
    }

    companion object {
        /** A set that threads can share. */
        fun <K> newKeySet(initialCapacity: Int = 8): KeySetView<K, Boolean> = ConcurrentHashMap<K, Boolean>(initialCapacity).keySet(true)
    }
}

/** A sorted map that threads can share. */
open class ConcurrentSkipListMap<K, V>(comparator: Comparator<in K>?) : AtomicMap<K, V>() {
    private val guard: Guard = Guard()
    private val tree: TreeMap<K, V> = TreeMap<K, V>(comparator)

    constructor() : this(null as Comparator<in K>?)
    constructor(from: Map<out K, V>) : this((from as? SortedMap<K, V>)?.comparator()) { putAll(from) }

    override val size: Int get() = guard.guarded { tree.size }
    override val entries: MutableSet<MutableMap.MutableEntry<K, V>> get() = EntrySet<K, V>(this) {
        val copies = guard.guarded { tree.entries.map { entryOf(it.key, it.value) } }
        SnapshotIterator<MutableMap.MutableEntry<K, V>>(copies) { remove(it.key) }
    }
    override fun get(key: K): V? = guard.guarded { tree[key] }
    override fun update(key: K, call: String, givesNew: Boolean, change: (V?) -> V?): V? = guard.guarded(call) {
        val old = tree[key]
        val new = change(old)
        if (new == null) tree.remove(key) else tree.put(key, new)
        if (givesNew) new else old
    }

    fun firstKey(): K = guard.guarded { tree.firstKey() }
    fun lastKey(): K = guard.guarded { tree.lastKey() }
    fun firstEntry(): MutableMap.MutableEntry<K, V>! = guard.guarded { tree.firstEntry() }
    fun lastEntry(): MutableMap.MutableEntry<K, V>! = guard.guarded { tree.lastEntry() }
    fun pollFirstEntry(): MutableMap.MutableEntry<K, V>! = guard.guarded { tree.pollFirstEntry() }
    fun pollLastEntry(): MutableMap.MutableEntry<K, V>! = guard.guarded { tree.pollLastEntry() }
    fun floorKey(key: K): K! = guard.guarded { tree.floorKey(key) }
    fun lowerKey(key: K): K! = guard.guarded { tree.lowerKey(key) }
    fun ceilingKey(key: K): K! = guard.guarded { tree.ceilingKey(key) }
    fun higherKey(key: K): K! = guard.guarded { tree.higherKey(key) }
}

/** A sorted set that threads can share. */
open class ConcurrentSkipListSet<E> private constructor(private val sorted: ConcurrentSkipListMap<E, Boolean>) :
    java.util.MapBackedSet<E>(sorted) {
    constructor() : this(ConcurrentSkipListMap<E, Boolean>())
    constructor(comparator: Comparator<in E>?) : this(ConcurrentSkipListMap<E, Boolean>(comparator))
    constructor(elements: Collection<E>) : this() { addAll(elements) }

    fun first(): E = sorted.firstKey()
    fun last(): E = sorted.lastKey()
    fun pollFirst(): E! = sorted.pollFirstEntry()?.key
    fun pollLast(): E! = sorted.pollLastEntry()?.key
    fun floor(element: E): E! = sorted.floorKey(element)
    fun lower(element: E): E! = sorted.lowerKey(element)
    fun ceiling(element: E): E! = sorted.ceilingKey(element)
    fun higher(element: E): E! = sorted.higherKey(element)
}

/** A list that threads can share. An iterator sees the list as it was when the iterator was made. */
open class CopyOnWriteArrayList<E>() : AbstractList<E>(), RandomAccess {
    private val guard: Guard = Guard()
    private var items: ArrayList<E> = ArrayList<E>()
    /** Whether an iterator may be reading `items`. Only then does a change need a copy. */
    private var isLent: Boolean = false

    constructor(elements: Collection<E>) : this() { items.addAll(elements) }
    constructor(elements: Array<E>) : this(elements.asList())

    private fun lend(): MutableList<E> = guard.guarded { isLent = true; java.util.Collections.unmodifiableList(items) }
    private inline fun <R> edit(change: (ArrayList<E>) -> R): R = guard.guarded {
        if (isLent) { items = ArrayList<E>(items); isLent = false }
        change(items)
    }

    override val size: Int get() = items.size
    override fun get(index: Int): E = guard.guarded {
        if (index in items.indices) items[index] else throw ArrayIndexOutOfBoundsException("Index $index out of bounds for length $size")
    }
    override fun indexOf(element: E): Int = guard.guarded { items.indexOf(element) }
    override fun contains(element: E): Boolean = indexOf(element) >= 0
    override fun iterator(): MutableIterator<E> = lend().iterator()
    override fun listIterator(): MutableListIterator<E> = lend().listIterator()
    override fun listIterator(index: Int): MutableListIterator<E> = lend().listIterator(index)

    override fun set(index: Int, element: E): E = edit { get(index); it.set(index, element) }
    override fun add(element: E): Boolean = edit { it.add(element) }
    override fun add(index: Int, element: E) { edit { it.add(index, element) } }
    override fun addAll(elements: Collection<E>): Boolean { val added = elements.toList(); return edit { it.addAll(added) } }
    override fun remove(element: E): Boolean = edit { it.remove(element) }
    override fun removeAt(index: Int): E = edit { get(index); it.removeAt(index) }
    override fun removeIf(filter: java.util.function.Predicate<in E>): Boolean = edit { it.removeIf(filter) }
    override fun removeAll(elements: Collection<E>): Boolean = edit { it.removeAll(elements) }
    override fun retainAll(elements: Collection<E>): Boolean = edit { it.retainAll(elements) }
    override fun clear() { edit { it.clear() } }
    open fun addIfAbsent(element: E): Boolean = guard.guarded { !contains(element) && add(element) }
    open fun addAllAbsent(elements: Collection<E>): Int = elements.count { addIfAbsent(it) }
}

open class CopyOnWriteArraySet<E>() : AbstractSet<E>() {
    private val list: CopyOnWriteArrayList<E> = CopyOnWriteArrayList<E>()
    constructor(elements: Collection<E>) : this() { addAll(elements) }
    override val size: Int get() = list.size
    override fun iterator(): MutableIterator<E> = list.iterator()
    override fun add(element: E): Boolean = list.addIfAbsent(element)
    override fun remove(element: E): Boolean = list.remove(element)
    override fun removeIf(filter: java.util.function.Predicate<in E>): Boolean = list.removeIf(filter)
    override fun removeAll(elements: Collection<E>): Boolean = list.removeAll(elements)
    override fun retainAll(elements: Collection<E>): Boolean = list.retainAll(elements)
    override fun clear() { list.clear() }
}

/** Random numbers with no seed of their own, which any thread may ask for. */
class ThreadLocalRandom private constructor() : java.util.Random(0L) {
    override fun next(bits: Int): Int = kotlin.random.Random.nextBits(bits)
    override fun setSeed(seed: Long) { throw UnsupportedOperationException() }

    companion object {
        private val instance: ThreadLocalRandom = ThreadLocalRandom()
        fun current(): ThreadLocalRandom = instance
    }
}
