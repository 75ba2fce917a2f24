package java.util

interface SortedMap<K, V> : MutableMap<K, V> {
    fun comparator(): Comparator<in K>!
    fun firstKey(): K
    fun lastKey(): K
    fun headMap(toKey: K): SortedMap<K, V>
    fun tailMap(fromKey: K): SortedMap<K, V>
    fun subMap(fromKey: K, toKey: K): SortedMap<K, V>
}

interface SortedSet<E> : MutableSet<E> {
    fun comparator(): Comparator<in E>!
    fun first(): E
    fun last(): E
    fun headSet(toElement: E): SortedSet<E>
    fun tailSet(fromElement: E): SortedSet<E>
    fun subSet(fromElement: E, toElement: E): SortedSet<E>
}

typealias NavigableMap<K, V> = TreeMap<K, V>
typealias NavigableSet<E> = TreeSet<E>

/** A place between keys: just before [key], or just after it. */
private class Cut<K>(val key: K, val isAfter: Boolean)

/** A map in the order of its keys. It and its views are windows, from `low` to `high`, on one sorted list. */
open class TreeMap<K, V> private constructor(
    private val all: ArrayList<MutableMap.MutableEntry<K, V>>, private val order: Comparator<in K>?,
    private val low: Cut<K>?, private val high: Cut<K>?, private val isDescending: Boolean,
) : AbstractMap<K, V>(), SortedMap<K, V> {
    constructor(comparator: Comparator<in K>?) : this(ArrayList<MutableMap.MutableEntry<K, V>>(), comparator, null, null, false)
    constructor() : this(null as Comparator<in K>?)
    constructor(from: Map<out K, V>) : this((from as? SortedMap<K, V>)?.comparator()) { putAll(from) }

    private fun search(key: K): Int { if (key == null && order == null) throw NullPointerException(); return all.binarySearch { -compareUsing(order, key, it.key).sign } }
    private fun position(cut: Cut<K>): Int { val index = search(cut.key); return if (index < 0) -index - 1 else if (cut.isAfter) index + 1 else index }
    private fun start(): Int = if (low == null) 0 else position(low)
    private fun end(): Int = if (high == null) all.size else position(high)
    private fun isPast(key: K, cut: Cut<K>): Boolean { val side = compareUsing(order, key, cut.key); return side > 0 || side == 0 && !cut.isAfter }
    private fun covers(key: K): Boolean = (low == null || isPast(key, low)) && (high == null || !isPast(key, high))
    private fun indexOf(key: K): Int = if (covers(key)) search(key) else -1
    private fun window(): MutableList<MutableMap.MutableEntry<K, V>> { val part = if (low == null && high == null) all else all.subList(start(), end()); return if (isDescending) part.asReversed() else part }
    private fun narrowed(key: K, inclusive: Boolean, keepsHead: Boolean): TreeMap<K, V> =
        if (keepsHead != isDescending) TreeMap<K, V>(all, order, low, if (high != null && isPast(key, high)) high else Cut(key, inclusive), isDescending)
        else TreeMap<K, V>(all, order, if (low != null && !isPast(key, low)) low else Cut(key, !inclusive), high, isDescending)
    private fun edge(isFirst: Boolean): MutableMap.MutableEntry<K, V>? = if (size == 0) null else all[if (isFirst != isDescending) start() else end() - 1]

    override val size: Int get() = maxOf(0, end() - start())
    override val entries: MutableSet<MutableMap.MutableEntry<K, V>> get() = EntrySet<K, V>(this) { window().iterator() }
    override fun containsKey(key: K): Boolean = indexOf(key) >= 0
    override fun get(key: K): V? = all.getOrNull(indexOf(key))?.value
    override fun remove(key: K): V? { val index = indexOf(key); return if (index < 0) null else all.removeAt(index).value }
    override fun put(key: K, value: V): V? {
        require(covers(key)) { "key out of range" }
        val index = search(key)
        if (index >= 0) return all[index].setValue(value)
        all.add(-index - 1, AbstractMap.SimpleEntry<K, V>(key, value))
        return null
    }

    override fun comparator(): Comparator<in K>! = if (isDescending) Comparator<K> { a, b -> compareUsing(order, b, a) } else order
    override fun firstKey(): K = (edge(true) ?: throw NoSuchElementException()).key
    override fun lastKey(): K = (edge(false) ?: throw NoSuchElementException()).key
    override fun headMap(toKey: K): SortedMap<K, V> = headMap(toKey, false)
    override fun tailMap(fromKey: K): SortedMap<K, V> = tailMap(fromKey, true)
    override fun subMap(fromKey: K, toKey: K): SortedMap<K, V> = subMap(fromKey, true, toKey, false)
    fun headMap(toKey: K, inclusive: Boolean): TreeMap<K, V> = narrowed(toKey, inclusive, true)
    fun tailMap(fromKey: K, inclusive: Boolean): TreeMap<K, V> = narrowed(fromKey, inclusive, false)
    fun subMap(fromKey: K, fromInclusive: Boolean, toKey: K, toInclusive: Boolean): TreeMap<K, V> {
        require(compareUsing(comparator(), fromKey, toKey) <= 0) { "fromKey > toKey" }
        return tailMap(fromKey, fromInclusive).headMap(toKey, toInclusive)
    }
    fun descendingMap(): TreeMap<K, V> = TreeMap<K, V>(all, order, low, high, !isDescending)
    fun navigableKeySet(): TreeSet<K> = TreeSet<K>(this as TreeMap<K, Boolean>)
    fun descendingKeySet(): TreeSet<K> = descendingMap().navigableKeySet()
    fun firstEntry(): MutableMap.MutableEntry<K, V>! = edge(true)
    fun lastEntry(): MutableMap.MutableEntry<K, V>! = edge(false)
    fun pollFirstEntry(): MutableMap.MutableEntry<K, V>! = edge(true)?.also { remove(it.key) }
    fun pollLastEntry(): MutableMap.MutableEntry<K, V>! = edge(false)?.also { remove(it.key) }
    fun floorEntry(key: K): MutableMap.MutableEntry<K, V>! = headMap(key, true).edge(false)
    fun lowerEntry(key: K): MutableMap.MutableEntry<K, V>! = headMap(key, false).edge(false)
    fun ceilingEntry(key: K): MutableMap.MutableEntry<K, V>! = tailMap(key, true).edge(true)
    fun higherEntry(key: K): MutableMap.MutableEntry<K, V>! = tailMap(key, false).edge(true)
    fun floorKey(key: K): K! = floorEntry(key)?.key
    fun lowerKey(key: K): K! = lowerEntry(key)?.key
    fun ceilingKey(key: K): K! = ceilingEntry(key)?.key
    fun higherKey(key: K): K! = higherEntry(key)?.key
}

open class TreeSet<E> internal constructor(private val tree: TreeMap<E, Boolean>) : MapBackedSet<E>(tree), SortedSet<E> {
    constructor() : this(TreeMap<E, Boolean>())
    constructor(comparator: Comparator<in E>?) : this(TreeMap<E, Boolean>(comparator))
    constructor(elements: Collection<E>) : this((elements as? SortedSet<E>)?.comparator()) { addAll(elements) }

    override fun comparator(): Comparator<in E>! = tree.comparator()
    override fun first(): E = tree.firstKey()
    override fun last(): E = tree.lastKey()
    override fun headSet(toElement: E): SortedSet<E> = headSet(toElement, false)
    override fun tailSet(fromElement: E): SortedSet<E> = tailSet(fromElement, true)
    override fun subSet(fromElement: E, toElement: E): SortedSet<E> = subSet(fromElement, true, toElement, false)
    fun headSet(toElement: E, inclusive: Boolean): TreeSet<E> = TreeSet<E>(tree.headMap(toElement, inclusive))
    fun tailSet(fromElement: E, inclusive: Boolean): TreeSet<E> = TreeSet<E>(tree.tailMap(fromElement, inclusive))
    fun subSet(fromElement: E, fromInclusive: Boolean, toElement: E, toInclusive: Boolean): TreeSet<E> = TreeSet<E>(tree.subMap(fromElement, fromInclusive, toElement, toInclusive))
    fun descendingSet(): TreeSet<E> = tree.descendingKeySet()
    fun descendingIterator(): MutableIterator<E> = descendingSet().iterator()
    fun pollFirst(): E! = tree.pollFirstEntry()?.key
    fun pollLast(): E! = tree.pollLastEntry()?.key
    fun floor(element: E): E! = tree.floorKey(element)
    fun lower(element: E): E! = tree.lowerKey(element)
    fun ceiling(element: E): E! = tree.ceilingKey(element)
    fun higher(element: E): E! = tree.higherKey(element)
}

fun interface Comparator<T> {
    fun compare(o1: T!, o2: T!): Int
    fun reversed(): Comparator<T> = Comparator<T> { a, b -> compare(b, a) }
    fun thenComparing(other: Comparator<in T>): Comparator<T> = this then other

    companion object {
        fun <T : Comparable<T>> naturalOrder(): Comparator<T> = kotlin.comparisons.naturalOrder<T>()
        fun <T : Comparable<T>> reverseOrder(): Comparator<T> = kotlin.comparisons.reverseOrder<T>()
        fun <T, U : Comparable<U>> comparing(key: (T) -> U): Comparator<T> = compareBy<T>(key)
        fun <T> comparingInt(key: (T) -> Int): Comparator<T> = compareBy<T>(key)
        fun <T> comparingLong(key: (T) -> Long): Comparator<T> = compareBy<T>(key)
        fun <T> comparingDouble(key: (T) -> Double): Comparator<T> = compareBy<T>(key)
    }
}

class EnumMap<K : Enum<K>, V>(keyType: Class<K>) : TreeMap<K, V>()

class EnumSet<E : Enum<E>> private constructor() : TreeSet<E>() {
    companion object {
        fun <E : Enum<E>> noneOf(elementType: Class<E>): EnumSet<E> = EnumSet<E>()
        fun <E : Enum<E>> of(vararg elements: E): EnumSet<E> = elements.toCollection(EnumSet<E>())
    }
}
