package kotlin.collections

abstract class AbstractCollection<out E> : Collection<E> {
    override fun isEmpty(): Boolean = size == 0
    override fun contains(element: @UnsafeVariance E): Boolean = any { element == it }
    override fun containsAll(elements: Collection<@UnsafeVariance E>): Boolean = elements.all { contains(it) }
    override fun toString(): String {
        val text = StringBuilder().append('[')
        var separator = ""
        for (e in this) { text.append(separator).append(if (e === this) "(this Collection)" else e); separator = ", " }
        return text.append(']').toString()
    }
}

abstract class AbstractList<out E> : AbstractCollection<E>(), List<E> {
    private fun view(): List<E> = object : java.util.AbstractList<E>() {
        override val size: Int get() = this@AbstractList.size
        override fun get(index: Int): E = this@AbstractList[index]
    }
    override fun iterator(): Iterator<E> = listIterator(0)
    override fun listIterator(): ListIterator<E> = listIterator(0)
    override fun listIterator(index: Int): ListIterator<E> = view().listIterator(index)
    override fun subList(fromIndex: Int, toIndex: Int): List<E> { checkRange(fromIndex, toIndex, size); return view().subList(fromIndex, toIndex) }
    override fun indexOf(element: @UnsafeVariance E): Int = indexOfFirst { it == element }
    override fun lastIndexOf(element: @UnsafeVariance E): Int = indexOfLast { it == element }
    override fun equals(other: Any?): Boolean = listEquals(this, other)
    override fun hashCode(): Int = orderedHash(this)
}

abstract class AbstractSet<out E> : AbstractCollection<E>(), Set<E> {
    override fun equals(other: Any?): Boolean = setEquals(this, other)
    override fun hashCode(): Int = unorderedHash(this)
}

abstract class AbstractMap<K, out V> : Map<K, V> {
    override val size: Int get() = entries.size
    override val keys: Set<K> get() = entries.mapTo(LinkedHashSet<K>()) { it.key }
    override val values: Collection<V> get() = entries.map { it.value }
    override fun isEmpty(): Boolean = size == 0
    override fun containsKey(key: K): Boolean = entries.any { it.key == key }
    override fun containsValue(value: @UnsafeVariance V): Boolean = entries.any { it.value == value }
    override fun get(key: K): V? = entries.find { it.key == key }?.value
    override fun equals(other: Any?): Boolean = this === other || other is Map<*, *> && size == other.size && entries.all { (other as Map<K, V>).hasEntry(it) }
    override fun hashCode(): Int = unorderedHash(entries)
    override fun toString(): String {
        val text = StringBuilder().append('{')
        var separator = ""
        for (entry in entries) { text.append(separator).append(shown(entry.key)).append('=').append(shown(entry.value)); separator = ", " }
        return text.append('}').toString()
    }
    private fun shown(part: Any?): Any? = if (part === this) "(this Map)" else part
}

abstract class AbstractMutableCollection<E> : java.util.AbstractCollection<E>()
abstract class AbstractMutableList<E> : java.util.AbstractList<E>()
abstract class AbstractMutableSet<E> : java.util.AbstractSet<E>()
abstract class AbstractMutableMap<K, V> : java.util.AbstractMap<K, V>()

internal fun <K, V> Map<K, V>.hasEntry(entry: Map.Entry<K, V>): Boolean = get(entry.key) == entry.value && (entry.value != null || containsKey(entry.key))
internal fun setEquals(set: Set<Any?>, other: Any?): Boolean = set === other || other is Set<*> && set.size == other.size && set.containsAll(other)
internal fun orderedHash(elements: Iterable<Any?>): Int { var hash = 1; for (e in elements) hash = 31 * hash + (e?.hashCode() ?: 0); return hash }
internal fun unorderedHash(elements: Iterable<Any?>): Int { var hash = 0; for (e in elements) hash += e?.hashCode() ?: 0; return hash }
internal fun listEquals(list: List<Any?>, other: Any?): Boolean {
    if (list === other) return true
    if (other !is List<*> || list.size != other.size) return false
    for (i in 0 until list.size) if (list[i] != other[i]) return false
    return true
}

internal object EmptyIterator : Iterator<Nothing> {
    override fun hasNext(): Boolean = false
    override fun next(): Nothing = throw NoSuchElementException()
}

internal object EmptyList : AbstractList<Any?>() {
    override val size: Int get() = 0
    override fun get(index: Int): Any? = throw IndexOutOfBoundsException("Empty list doesn't contain element at index $index.")
    override fun iterator(): Iterator<Any?> = EmptyIterator
}

internal object EmptySet : AbstractSet<Any?>() {
    override val size: Int get() = 0
    override fun iterator(): Iterator<Any?> = EmptyIterator
}

internal object EmptyMap : AbstractMap<Any?, Any?>() {
    override val entries: Set<Map.Entry<Any?, Any?>> get() = emptySet<Map.Entry<Any?, Any?>>()
}

/** A list that is quick to change at both ends. */
class ArrayDeque<E>() : java.util.StoredList<E>() {
    constructor(initialCapacity: Int) : this() { require(initialCapacity >= 0) { "Illegal Capacity: $initialCapacity" } }
    constructor(elements: Collection<E>) : this() { addAll(elements) }

    fun addFirst(element: E) { add(0, element) }
    fun addLast(element: E) { add(element) }
    fun first(): E = get(edge(0))
    fun last(): E = get(edge(size - 1))
    fun removeFirst(): E = removeAt(edge(0))
    fun removeLast(): E = removeAt(edge(size - 1))
    private fun edge(index: Int): Int = if (isEmpty()) throw NoSuchElementException("ArrayDeque is empty.") else index
    override fun outOfBounds(index: Int): Nothing = throw IndexOutOfBoundsException("index: $index, size: $size")
    override fun badPosition(index: Int): Nothing = outOfBounds(index)
}

internal class ReversedList<E>(private val list: List<E>) : java.util.AbstractList<E>() {
    override val size: Int get() = list.size
    private fun mirror(index: Int): Int = if (index in 0 until size) size - 1 - index else throw IndexOutOfBoundsException("Element index $index must be in range [${0 until size}].")
    override fun get(index: Int): E = list[mirror(index)]
    override fun set(index: Int, element: E): E = (list as MutableList<E>).set(mirror(index), element)
    override fun removeAt(index: Int): E = (list as MutableList<E>).removeAt(mirror(index))
    override fun add(index: Int, element: E) { (list as MutableList<E>).add(size - index, element) }
}

internal class ReversedListReadOnly<E>(private val view: List<E>) : AbstractList<E>() {
    override val size: Int get() = view.size
    override fun get(index: Int): E = view[index]
}
