package kotlin.collections

@JvmClass("java.util.Iterator")
interface Iterator<out T> {
    operator fun next(): T
    operator fun hasNext(): Boolean
    /** What a `for` loop calls. Only a class that no snippet can extend overrides it. */
    internal fun nextOrMissing(): Any? = if (hasNext()) next() else Missing
}

@JvmClass("java.util.Iterator")
interface MutableIterator<out T> : Iterator<T> { fun remove() }

@JvmClass("java.util.ListIterator")
interface ListIterator<out T> : Iterator<T> {
    fun hasPrevious(): Boolean
    fun previous(): T
    fun nextIndex(): Int
    fun previousIndex(): Int
}

@JvmClass("java.util.ListIterator")
interface MutableListIterator<T> : ListIterator<T>, MutableIterator<T> {
    fun set(element: T)
    fun add(element: T)
}

@JvmClass("java.lang.Iterable")
interface Iterable<out T> { operator fun iterator(): Iterator<T> }
@JvmClass("java.lang.Iterable")
interface MutableIterable<out T> : Iterable<T> { override fun iterator(): MutableIterator<T> }

@JvmClass("java.util.Collection")
interface Collection<out E> : Iterable<E> {
    val size: Int
    fun isEmpty(): Boolean
    operator fun contains(element: @UnsafeVariance E): Boolean
    fun containsAll(elements: Collection<@UnsafeVariance E>): Boolean
}

fun <E> Collection<E>.stream(): java.util.stream.Stream<E> = java.util.stream.Stream<E>(asSequence())

@JvmClass("java.util.Collection")
interface MutableCollection<E> : Collection<E>, MutableIterable<E> {
    override fun iterator(): MutableIterator<E>
    fun add(element: E): Boolean
    fun remove(element: E): Boolean
    fun addAll(elements: Collection<E>): Boolean
    fun removeAll(elements: Collection<E>): Boolean
    fun retainAll(elements: Collection<E>): Boolean
    fun clear()
    fun removeIf(filter: java.util.function.Predicate<in E>): Boolean = removeWhere(this) { filter.test(it) }
}

/** An ordered collection, seen read-only. */
@JvmClass("java.util.List")
interface List<out E> : Collection<E> {
    operator fun get(index: Int): E
    fun indexOf(element: @UnsafeVariance E): Int
    fun lastIndexOf(element: @UnsafeVariance E): Int
    fun listIterator(): ListIterator<E>
    fun listIterator(index: Int): ListIterator<E>
    fun subList(fromIndex: Int, toIndex: Int): List<E>
}

/** An ordered collection that can be changed. */
@JvmClass("java.util.List")
interface MutableList<E> : List<E>, MutableCollection<E> {
    operator fun set(index: Int, element: E): E
    fun add(index: Int, element: E)
    fun addAll(index: Int, elements: Collection<E>): Boolean
    fun removeAt(index: Int): E
    override fun listIterator(): MutableListIterator<E>
    override fun listIterator(index: Int): MutableListIterator<E>
    override fun subList(fromIndex: Int, toIndex: Int): MutableList<E>
    fun replaceAll(operator: java.util.function.UnaryOperator<E>) { for (i in 0 until size) set(i, operator.apply(get(i))) }
}

@JvmClass("java.util.Set")
interface Set<out E> : Collection<E>
@JvmClass("java.util.Set")
interface MutableSet<E> : Set<E>, MutableCollection<E>

@JvmClass("java.util.Map")
interface Map<K, out V> {
    val size: Int
    val keys: Set<K>
    val values: Collection<V>
    val entries: Set<Map.Entry<K, V>>
    fun isEmpty(): Boolean
    fun containsKey(key: K): Boolean
    fun containsValue(value: @UnsafeVariance V): Boolean
    operator fun get(key: K): V?
    fun getOrDefault(key: K, defaultValue: @UnsafeVariance V): V { val value = get(key); return if (value != null || containsKey(key)) value as V else defaultValue }
    fun forEach(action: java.util.function.BiConsumer<in K, in V>) { for (entry in entries) action.accept(entry.key, entry.value) }

    interface Entry<out K, out V> {
        val key: K
        val value: V
    }
}

@JvmClass("java.util.Map")
interface MutableMap<K, V> : Map<K, V> {
    override val keys: MutableSet<K>
    override val values: MutableCollection<V>
    override val entries: MutableSet<MutableMap.MutableEntry<K, V>>
    fun put(key: K, value: V): V?
    fun remove(key: K): V?
    fun putAll(from: Map<out K, V>)
    fun clear()

    fun remove(key: K, value: V): Boolean { val found = containsKey(key) && get(key) == value; if (found) remove(key); return found }
    fun putIfAbsent(key: K, value: V): V? = get(key) ?: put(key, value)
    fun replace(key: K, value: V): V? = if (containsKey(key)) put(key, value) else null
    fun replace(key: K, oldValue: V, newValue: V): Boolean { val found = containsKey(key) && get(key) == oldValue; if (found) put(key, newValue); return found }
    fun replaceAll(function: java.util.function.BiFunction<in K, in V, out V>) { for (entry in entries) entry.setValue(function.apply(entry.key, entry.value)) }
    fun computeIfAbsent(key: K, mapping: java.util.function.Function<in K, out V>): V = get(key) ?: putOrRemove(key, mapping.apply(key)) as V
    fun computeIfPresent(key: K, remapping: java.util.function.BiFunction<in K, in V & Any, out V?>): V? { return putOrRemove(key, remapping.apply(key, get(key) ?: return null)) }
    fun compute(key: K, remapping: java.util.function.BiFunction<in K, in V?, out V?>): V? = putOrRemove(key, remapping.apply(key, get(key)))
    fun merge(key: K, value: V & Any, remapping: java.util.function.BiFunction<in V & Any, in V & Any, out V?>): V? {
        val old = get(key)
        return putOrRemove(key, if (old == null) value else remapping.apply(old, value))
    }

    @JvmClass("java.util.Map\$Entry")
    interface MutableEntry<K, V> : Map.Entry<K, V> { fun setValue(newValue: V): V }
}

private fun <K, V> MutableMap<K, V>.putOrRemove(key: K, value: V?): V? { if (value == null) remove(key) else put(key, value); return value }

data class IndexedValue<out T>(val index: Int, val value: T)

typealias ArrayList<E> = java.util.ArrayList<E>
typealias HashMap<K, V> = java.util.HashMap<K, V>
typealias LinkedHashMap<K, V> = java.util.LinkedHashMap<K, V>
typealias HashSet<E> = java.util.HashSet<E>
typealias LinkedHashSet<E> = java.util.LinkedHashSet<E>
typealias RandomAccess = java.util.RandomAccess
