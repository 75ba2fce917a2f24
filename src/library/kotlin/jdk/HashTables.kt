package java.util

import java.util.function.BiFunction

/** A hash table that iterates in bucket order. `hash_tables.rs` knows the order of these fields. */
open class HashMap<K, V>(initialCapacity: Int, loadFactor: Float) : AbstractMap<K, V>() {
    private var table: Array<Any?>? = null
    private var count: Int = 0
    internal var modCount: Int = 0
    /** The size past which the table doubles; until there is a table, the capacity asked for. */
    private var threshold: Int = initialCapacity
    private val load: Float = loadFactor
    internal var isOrderedByUse: Boolean = false

    init { require(initialCapacity >= 0) { "Illegal initial capacity: $initialCapacity" } }
    constructor() : this(16, 0.75f)
    constructor(initialCapacity: Int) : this(initialCapacity, 0.75f)
    constructor(from: Map<out K, V>) : this(if (from.isEmpty()) 16 else 0, 0.75f) { putAll(from) }

    @JvmClass("java.util.HashMap\$Node")
    internal class Node<K, V>(key: K, value: V, val hash: Int) : AbstractMap.SimpleEntry<K, V>(key, value) {
        var next: Node<K, V>? = null
        var before: Node<K, V>? = null
        var after: Node<K, V>? = null
    }

    private external fun candidate(hash: Int, node: Node<K, V>?): Node<K, V>?
    /** The node or null; Missing where that takes more than a look at one primitive or string. */
    private external fun findPlain(key: K): Any?
    private inline fun find(key: K): Node<K, V>? { val found = findPlain(key); return if (found === Missing) find(key, hashOf(key)) else found as Node<K, V>? }
    private fun find(key: K, hash: Int): Node<K, V>? {
        var node = candidate(hash, null)
        while (node != null) { val held = node.key; if (key === held || key == held) break; node = candidate(hash, node) }
        return node
    }
    /** The JDK's `compute` family puts a node first in its bucket, and `put` puts it last. */
    private external fun link(node: Node<K, V>, first: Boolean)
    private external fun unlink(node: Node<K, V>, mayMove: Boolean)
    private external fun reserve(size: Int)
    /** The node after [node] in iteration order, or the first. */
    internal open external fun following(node: Node<K, V>?): Node<K, V>?
    internal open fun added(node: Node<K, V>) {}
    internal open fun removed(node: Node<K, V>) {}
    internal open fun moveToEnd(node: Node<K, V>) {}
    private inline fun used(node: Node<K, V>) { if (isOrderedByUse) moveToEnd(node) }

    private fun insert(key: K, value: V, hash: Int, first: Boolean) { val node = Node<K, V>(key, value, hash); link(node, first); added(node) }
    internal fun delete(node: Node<K, V>, mayMoveOthers: Boolean = true) { unlink(node, mayMoveOthers); removed(node) }

    override val size: Int get() = count
    override val entries: MutableSet<MutableMap.MutableEntry<K, V>> get() = EntrySet<K, V>(this) { NodeIterator<K, V>(this) }
    override fun containsKey(key: K): Boolean = find(key) != null
    override fun get(key: K): V? { val node = find(key) ?: return null; used(node); return node.value }
    override fun put(key: K, value: V): V? {
        var node = findPlain(key)
        if (node !is Node<*, *>) {
            val hash = hashOf(key)
            if (node === Missing) node = find(key, hash)
            if (node == null) { insert(key, value, hash, false); return null }
        }
        used(node as Node<K, V>)
        return node.setValue(value)
    }
    override fun putAll(from: Map<out K, V>) { reserve(from.size); super.putAll(from) }
    override fun remove(key: K): V? { val node = find(key) ?: return null; delete(node); return node.value }
    override fun clear() { modCount++; count = 0; table?.fill(null) }
    open fun clone(): Any = HashMap<K, V>(this)

    override fun computeIfAbsent(key: K, mapping: java.util.function.Function<in K, out V>): V = update(key) { it ?: mapping.apply(key) } as V
    override fun compute(key: K, remapping: BiFunction<in K, in V?, out V?>): V? = update(key) { remapping.apply(key, it) }
    override fun merge(key: K, value: V & Any, remapping: BiFunction<in V & Any, in V & Any, out V?>): V? = update(key) { if (it == null) value else remapping.apply(it, value) }
    private inline fun update(key: K, change: (V?) -> V?): V? {
        reserve(0)
        val hash = hashOf(key)
        val node = find(key, hash)
        val before = modCount
        val value = change(node?.value)
        if (modCount != before) throw ConcurrentModificationException()
        if (node == null) { if (value != null) insert(key, value, hash, true) } else if (value == null) delete(node) else { node.setValue(value); used(node) }
        return value
    }
}

private class NodeIterator<K, V>(private val map: HashMap<K, V>) : MutableIterator<MutableMap.MutableEntry<K, V>> {
    private var upcoming: HashMap.Node<K, V>? = map.following(null)
    private var current: HashMap.Node<K, V>? = null
    private var expected: Int = map.modCount
    override fun hasNext(): Boolean = upcoming != null
    override fun next(): MutableMap.MutableEntry<K, V> {
        if (map.modCount != expected) throw ConcurrentModificationException()
        val node = upcoming ?: throw NoSuchElementException()
        current = node; upcoming = map.following(node)
        return node
    }
    override fun nextOrMissing(): Any? = if (upcoming != null) next() else Missing
    override fun remove() {
        val node = current ?: throw IllegalStateException()
        if (map.modCount != expected) throw ConcurrentModificationException()
        map.delete(node, false)
        current = null; expected = map.modCount
    }
}

/** A hash table that iterates in the order of insertion, or of last use. */
open class LinkedHashMap<K, V>(initialCapacity: Int, loadFactor: Float, accessOrder: Boolean = false) : HashMap<K, V>(initialCapacity, loadFactor) {
    private var head: HashMap.Node<K, V>? = null
    private var tail: HashMap.Node<K, V>? = null
    init { isOrderedByUse = accessOrder }
    constructor() : this(16, 0.75f)
    constructor(initialCapacity: Int) : this(initialCapacity, 0.75f)
    constructor(from: Map<out K, V>) : this(16, 0.75f) { putAll(from) }

    protected open fun removeEldestEntry(eldest: MutableMap.MutableEntry<K, V>!): Boolean = false
    private fun append(node: HashMap.Node<K, V>) { val last = tail; node.before = last; node.after = null; tail = node; if (last == null) head = node else last.after = node }
    override fun following(node: HashMap.Node<K, V>?): HashMap.Node<K, V>? = if (node == null) head else node.after
    override fun added(node: HashMap.Node<K, V>) { append(node); val eldest = head; if (eldest != null && removeEldestEntry(eldest)) delete(eldest) }
    override fun removed(node: HashMap.Node<K, V>) {
        val before = node.before
        val after = node.after
        if (before == null) head = after else before.after = after
        if (after == null) tail = before else after.before = before
    }
    override fun moveToEnd(node: HashMap.Node<K, V>) { if (node !== tail) { removed(node); append(node); modCount++ } }
    override fun clear() { super.clear(); head = null; tail = null }
    override fun clone(): Any = LinkedHashMap<K, V>(this)
}

open class HashSet<E> internal constructor(map: HashMap<E, Boolean>) : MapBackedSet<E>(map) {
    constructor() : this(HashMap<E, Boolean>())
    constructor(initialCapacity: Int, loadFactor: Float = 0.75f) : this(HashMap<E, Boolean>(initialCapacity, loadFactor))
    constructor(elements: Collection<E>) : this(maxOf((elements.size / 0.75f).toInt() + 1, 16)) { addAll(elements) }
}

open class LinkedHashSet<E>(initialCapacity: Int = 16, loadFactor: Float = 0.75f) : HashSet<E>(LinkedHashMap<E, Boolean>(initialCapacity, loadFactor)) {
    constructor(elements: Collection<E>) : this(16) { addAll(elements) }
}
