package java.util

interface RandomAccess

abstract class AbstractCollection<E> : kotlin.collections.AbstractCollection<E>(), MutableCollection<E> {
    abstract override fun iterator(): MutableIterator<E>
    override fun add(element: E): Boolean = throw UnsupportedOperationException()
    override fun addAll(elements: Collection<E>): Boolean { var changed = false; for (e in elements) if (add(e)) changed = true; return changed }
    override fun remove(element: E): Boolean { val all = iterator(); while (all.hasNext()) if (element == all.next()) { all.remove(); return true }; return false }
    override fun removeAll(elements: Collection<E>): Boolean = removeWhere(this) { elements.contains(it) }
    override fun retainAll(elements: Collection<E>): Boolean = removeWhere(this) { !elements.contains(it) }
    override fun clear() { removeWhere(this) { true } }
}

abstract class AbstractSet<E> : AbstractCollection<E>(), MutableSet<E> {
    override fun equals(other: Any?): Boolean = setEquals(this, other)
    override fun hashCode(): Int = unorderedHash(this)
}

abstract class AbstractList<E> : AbstractCollection<E>(), MutableList<E> {
    protected var modCount: Int = 0
    internal fun changes(): Int = modCount

    override fun set(index: Int, element: E): E = throw UnsupportedOperationException()
    override fun add(index: Int, element: E) { throw UnsupportedOperationException() }
    override fun removeAt(index: Int): E = throw UnsupportedOperationException()
    override fun add(element: E): Boolean { add(size, element); return true }
    override fun addAll(index: Int, elements: Collection<E>): Boolean { var at = index; for (e in elements.toAnyArray()) add(at++, e as E); return at != index }
    override fun clear() { removeRange(0, size) }
    protected open fun removeRange(fromIndex: Int, toIndex: Int) { for (i in fromIndex until toIndex) removeAt(fromIndex) }
    override fun indexOf(element: E): Int { for (i in 0 until size) if (element == get(i)) return i; return -1 }
    override fun lastIndexOf(element: E): Int = indexOfLast { element == it }
    override fun iterator(): MutableIterator<E> = ListCursor<E>(this, 0)
    override fun listIterator(): MutableListIterator<E> = ListCursor<E>(this, 0)
    override fun listIterator(index: Int): MutableListIterator<E> = if (index < 0 || index > size) badPosition(index) else ListCursor<E>(this, index)
    override fun subList(fromIndex: Int, toIndex: Int): MutableList<E> {
        if (fromIndex < 0) throw IndexOutOfBoundsException("fromIndex = $fromIndex")
        if (toIndex > size) throw IndexOutOfBoundsException("toIndex = $toIndex")
        require(fromIndex <= toIndex) { "fromIndex($fromIndex) > toIndex($toIndex)" }
        return SubList<E>(this, fromIndex, toIndex - fromIndex)
    }
    override fun equals(other: Any?): Boolean = listEquals(this, other)
    override fun hashCode(): Int = orderedHash(this)

    /** No element has that index. */
    internal open fun outOfBounds(index: Int): Nothing = throw IndexOutOfBoundsException("Index $index out of bounds for length $size")
    /** Nothing can be inserted at that index. */
    internal open fun badPosition(index: Int): Nothing = throw IndexOutOfBoundsException("Index: $index, Size: $size")
}

internal class ListCursor<E>(private val list: AbstractList<E>, private var cursor: Int) : MutableListIterator<E> {
    private var last: Int = -1
    private var expected: Int = list.changes()
    private fun checkUnchanged() { if (list.changes() != expected) throw ConcurrentModificationException() }
    private fun current(): Int { if (last < 0) throw IllegalStateException(); checkUnchanged(); return last }

    override fun hasNext(): Boolean = cursor != list.size
    override fun next(): E { checkUnchanged(); if (cursor >= list.size) throw NoSuchElementException(); last = cursor++; return list[last] }
    override fun hasPrevious(): Boolean = cursor != 0
    override fun previous(): E { checkUnchanged(); if (cursor <= 0) throw NoSuchElementException(); last = --cursor; return list[last] }
    override fun nextIndex(): Int = cursor
    override fun previousIndex(): Int = cursor - 1
    override fun set(element: E) { list.set(current(), element) }
    override fun remove() { list.removeAt(current()); cursor = last; last = -1; expected = list.changes() }
    override fun add(element: E) { checkUnchanged(); list.add(cursor++, element); last = -1; expected = list.changes() }
}

@JvmClass("java.util.ArrayList\$SubList")
private class SubList<E>(private val list: AbstractList<E>, private val offset: Int, private var count: Int) : AbstractList<E>() {
    init { modCount = list.changes() }
    override val size: Int get() = if (modCount == list.changes()) count else throw ConcurrentModificationException()
    private fun at(index: Int): Int = if (index < 0 || index >= size) outOfBounds(index) else offset + index
    private fun resized(by: Int) { count += by; modCount = list.changes() }
    override fun get(index: Int): E = list[at(index)]
    override fun set(index: Int, element: E): E = list.set(at(index), element)
    override fun add(index: Int, element: E) { if (index < 0 || index > size) badPosition(index); list.add(offset + index, element); resized(1) }
    override fun removeAt(index: Int): E { val old = list.removeAt(at(index)); resized(-1); return old }
}

abstract class AbstractMap<K, V> : kotlin.collections.AbstractMap<K, V>(), MutableMap<K, V> {
    abstract override val entries: MutableSet<MutableMap.MutableEntry<K, V>>
    override val keys: MutableSet<K> get() = KeySet<K, V>(this)
    override val values: MutableCollection<V> get() = Values<K, V>(this)
    override fun put(key: K, value: V): V? = throw UnsupportedOperationException()
    override fun putAll(from: Map<out K, V>) { for (entry in from.entries) put(entry.key, entry.value) }
    override fun remove(key: K): V? { val old = get(key); removeWhere(entries) { it.key == key }; return old }
    override fun clear() { entries.clear() }

    open class SimpleEntry<K, V>(override val key: K, private var held: V) : MutableMap.MutableEntry<K, V> {
        override val value: V get() = held
        override fun setValue(newValue: V): V { val old = held; held = newValue; return old }
        override fun equals(other: Any?): Boolean = other is Map.Entry<*, *> && key == other.key && held == other.value
        override fun hashCode(): Int = (key?.hashCode() ?: 0) xor (held?.hashCode() ?: 0)
        override fun toString(): String = "$key=$held"
    }
}

@JvmClass("java.util.LinkedHashMap\$LinkedKeySet")
internal open class KeySet<K, V>(private val map: MutableMap<K, V>) : AbstractSet<K>() {
    override val size: Int get() = map.size
    override fun iterator(): MutableIterator<K> = MappingIterator<Map.Entry<K, V>, K>(map.entries.iterator()) { it.key }
    override fun contains(element: K): Boolean = map.containsKey(element)
    override fun remove(element: K): Boolean { val found = map.containsKey(element); map.remove(element); return found }
}

@JvmClass("java.util.LinkedHashMap\$LinkedValues")
private class Values<K, V>(private val map: MutableMap<K, V>) : AbstractCollection<V>() {
    override val size: Int get() = map.size
    override fun iterator(): MutableIterator<V> = MappingIterator<Map.Entry<K, V>, V>(map.entries.iterator()) { it.value }
}

@JvmClass("java.util.LinkedHashMap\$LinkedEntrySet")
internal class EntrySet<K, V>(private val map: Map<K, V>, private val cursor: () -> MutableIterator<MutableMap.MutableEntry<K, V>>) : AbstractSet<MutableMap.MutableEntry<K, V>>() {
    override val size: Int get() = map.size
    override fun iterator(): MutableIterator<MutableMap.MutableEntry<K, V>> = cursor()
}

/** A set that is the keys of a map. */
internal abstract class MapBackedSet<E> internal constructor(private val map: MutableMap<E, Boolean>) : AbstractSet<E>() {
    override val size: Int get() = map.size
    override fun iterator(): MutableIterator<E> = map.keys.iterator()
    override fun contains(element: E): Boolean = map.containsKey(element)
    override fun add(element: E): Boolean = map.put(element, true) == null
    override fun remove(element: E): Boolean = map.remove(element) != null
    override fun clear() { map.clear() }
}
