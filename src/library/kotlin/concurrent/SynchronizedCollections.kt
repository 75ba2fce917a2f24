package java.util

import java.util.function.BiConsumer
import java.util.function.BiFunction
import java.util.function.Predicate

/** Each call holds this object's monitor. An iterator does not: its user has to. */
@JvmClass("java.util.Collections\$SynchronizedCollection")
internal open class SynchronizedCollection<E> internal constructor(private val all: MutableCollection<E>) : MutableCollection<E> {
    override val size: Int get() = synchronized(this) { all.size }
    override fun isEmpty(): Boolean = size == 0
    override fun iterator(): MutableIterator<E> = all.iterator()
    override fun contains(element: E): Boolean = synchronized(this) { all.contains(element) }
    override fun containsAll(elements: Collection<E>): Boolean = synchronized(this) { all.containsAll(elements) }
    override fun add(element: E): Boolean = synchronized(this) { all.add(element) }
    override fun addAll(elements: Collection<E>): Boolean = synchronized(this) { all.addAll(elements) }
    override fun remove(element: E): Boolean = synchronized(this) { all.remove(element) }
    override fun removeAll(elements: Collection<E>): Boolean = synchronized(this) { all.removeAll(elements) }
    override fun retainAll(elements: Collection<E>): Boolean = synchronized(this) { all.retainAll(elements) }
    override fun removeIf(filter: Predicate<in E>): Boolean = synchronized(this) { all.removeIf(filter) }
    override fun clear() { synchronized(this) { all.clear() } }
    override fun toString(): String = synchronized(this) { all.toString() }
    internal fun snapshot(): Array<Any?> = synchronized(this) { all.toAnyArray() }
}

@JvmClass("java.util.Collections\$SynchronizedRandomAccessList")
internal open class SynchronizedList<E> internal constructor(private val list: MutableList<E>) :
    SynchronizedCollection<E>(list), MutableList<E>, RandomAccess {
    override fun get(index: Int): E = synchronized(this) { list[index] }
    override fun set(index: Int, element: E): E = synchronized(this) { list.set(index, element) }
    override fun add(index: Int, element: E) { synchronized(this) { list.add(index, element) } }
    override fun addAll(index: Int, elements: Collection<E>): Boolean = synchronized(this) { list.addAll(index, elements) }
    override fun removeAt(index: Int): E = synchronized(this) { list.removeAt(index) }
    override fun indexOf(element: E): Int = synchronized(this) { list.indexOf(element) }
    override fun lastIndexOf(element: E): Int = synchronized(this) { list.lastIndexOf(element) }
    override fun listIterator(): MutableListIterator<E> = list.listIterator()
    override fun listIterator(index: Int): MutableListIterator<E> = list.listIterator(index)
    override fun subList(fromIndex: Int, toIndex: Int): MutableList<E> = synchronized(this) { list.subList(fromIndex, toIndex) }
    override fun equals(other: Any?): Boolean = this === other || synchronized(this) { list == other }
    override fun hashCode(): Int = synchronized(this) { list.hashCode() }
}

@JvmClass("java.util.Collections\$SynchronizedSet")
internal class SynchronizedSet<E>(private val set: MutableSet<E>) : SynchronizedCollection<E>(set), MutableSet<E> {
    override fun equals(other: Any?): Boolean = this === other || synchronized(this) { set == other }
    override fun hashCode(): Int = synchronized(this) { set.hashCode() }
}

@JvmClass("java.util.Collections\$SynchronizedMap")
internal open class SynchronizedMap<K, V> internal constructor(private val map: MutableMap<K, V>) : AbstractMap<K, V>() {
    override val size: Int get() = synchronized(this) { map.size }
    override val entries: MutableSet<MutableMap.MutableEntry<K, V>> get() = map.entries
    override fun containsKey(key: K): Boolean = synchronized(this) { map.containsKey(key) }
    override fun containsValue(value: V): Boolean = synchronized(this) { map.containsValue(value) }
    override fun get(key: K): V? = synchronized(this) { map[key] }
    override fun getOrDefault(key: K, defaultValue: V): V = synchronized(this) { map.getOrDefault(key, defaultValue) }
    override fun put(key: K, value: V): V? = synchronized(this) { map.put(key, value) }
    override fun putAll(from: Map<out K, V>) { synchronized(this) { map.putAll(from) } }
    override fun putIfAbsent(key: K, value: V): V? = synchronized(this) { map.putIfAbsent(key, value) }
    override fun remove(key: K): V? = synchronized(this) { map.remove(key) }
    override fun remove(key: K, value: V): Boolean = synchronized(this) { map.remove(key, value) }
    override fun replace(key: K, value: V): V? = synchronized(this) { map.replace(key, value) }
    override fun replace(key: K, oldValue: V, newValue: V): Boolean = synchronized(this) { map.replace(key, oldValue, newValue) }
    override fun clear() { synchronized(this) { map.clear() } }
    override fun forEach(action: BiConsumer<in K, in V>) { synchronized(this) { map.forEach(action) } }
    override fun computeIfAbsent(key: K, mapping: java.util.function.Function<in K, out V>): V =
        synchronized(this) { map.computeIfAbsent(key, mapping) }
    override fun computeIfPresent(key: K, remapping: BiFunction<in K, in V & Any, out V?>): V? =
        synchronized(this) { map.computeIfPresent(key, remapping) }
    override fun compute(key: K, remapping: BiFunction<in K, in V?, out V?>): V? = synchronized(this) { map.compute(key, remapping) }
    override fun merge(key: K, value: V & Any, remapping: BiFunction<in V & Any, in V & Any, out V?>): V? =
        synchronized(this) { map.merge(key, value, remapping) }
    override fun toString(): String = synchronized(this) { map.toString() }
}
