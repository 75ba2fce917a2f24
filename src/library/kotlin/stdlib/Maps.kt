package kotlin.collections

import java.util.SortedMap
import java.util.TreeMap
import kotlin.reflect.KProperty

fun <K, V> emptyMap(): Map<K, V> = EmptyMap as Map<K, V>
fun <K, V> mapOf(pair: Pair<K, V>): Map<K, V> = java.util.Collections.SingletonMap<K, V>(pair)
/** A read-only map of these pairs, in their order. */
fun <K, V> mapOf(vararg pairs: Pair<K, V>): Map<K, V> = if (pairs.size == 0) emptyMap<K, V>() else pairs.toMap(LinkedHashMap<K, V>())
/** A new LinkedHashMap of these pairs. */
fun <K, V> mutableMapOf(vararg pairs: Pair<K, V>): MutableMap<K, V> = pairs.toMap(LinkedHashMap<K, V>())
fun <K, V> linkedMapOf(vararg pairs: Pair<K, V>): LinkedHashMap<K, V> = pairs.toMap(LinkedHashMap<K, V>())
fun <K, V> hashMapOf(vararg pairs: Pair<K, V>): HashMap<K, V> = pairs.toMap(HashMap<K, V>(if (pairs.size == 0) 16 else capacityFor(pairs.size)))
fun <K : Comparable<K>, V> sortedMapOf(vararg pairs: Pair<K, V>): SortedMap<K, V> = pairs.toMap(TreeMap<K, V>())
fun <K, V> sortedMapOf(comparator: Comparator<in K>, vararg pairs: Pair<K, V>): SortedMap<K, V> = pairs.toMap(TreeMap<K, V>(comparator))
inline fun <K, V> buildMap(capacity: Int, builderAction: MutableMap<K, V>.() -> Unit): Map<K, V> = buildMap<K, V>(builderAction)
inline fun <K, V> buildMap(builderAction: MutableMap<K, V>.() -> Unit): Map<K, V> { val map = LinkedHashMap<K, V>(); map.builderAction(); return java.util.Collections.UnmodifiableMap<K, V>(map) }

fun <K, V> Iterable<Pair<K, V>>.toMap(): Map<K, V> = toMap(LinkedHashMap<K, V>())
fun <K, V> Sequence<Pair<K, V>>.toMap(): Map<K, V> = asIterable().toMap()
fun <K, V> Array<out Pair<K, V>>.toMap(): Map<K, V> = toMap(LinkedHashMap<K, V>())
fun <K, V, M : MutableMap<in K, in V>> Iterable<Pair<K, V>>.toMap(destination: M): M { for (pair in this) destination.put(pair.first, pair.second); return destination }
fun <K, V, M : MutableMap<in K, in V>> Array<out Pair<K, V>>.toMap(destination: M): M { for (pair in this) destination.put(pair.first, pair.second); return destination }
fun <K, V> Map<out K, V>.toMap(): Map<K, V> = toMutableMap()
fun <K, V> Map<out K, V>.toMutableMap(): MutableMap<K, V> = LinkedHashMap<K, V>(this)
fun <K : Comparable<K>, V> Map<out K, V>.toSortedMap(): SortedMap<K, V> { val map = TreeMap<K, V>(); map.putAll(this); return map }
fun <K, V> Map<out K, V>.toSortedMap(comparator: Comparator<in K>): SortedMap<K, V> { val map = TreeMap<K, V>(comparator); map.putAll(this); return map }
fun <K, V> Map<out K, V>.toList(): List<Pair<K, V>> = entries.map { Pair<K, V>(it.key, it.value) }
fun <K, V> Map<out K, V>.asSequence(): Sequence<Map.Entry<K, V>> = entries.asSequence()
fun <K, V> Map<out K, V>.asIterable(): Iterable<Map.Entry<K, V>> = entries

operator fun <K, V> Map.Entry<K, V>.component1(): K = key
operator fun <K, V> Map.Entry<K, V>.component2(): V = value
fun <K, V> Map.Entry<K, V>.toPair(): Pair<K, V> = Pair(key, value)
operator fun <K, V> Map<out K, V>.iterator(): Iterator<Map.Entry<K, V>> = entries.iterator()
operator fun <K, V> MutableMap<K, V>.iterator(): MutableIterator<MutableMap.MutableEntry<K, V>> = entries.iterator()

fun <K, V> Map<out K, V>.isNotEmpty(): Boolean = !isEmpty()
fun <K, V> Map<out K, V>?.isNullOrEmpty(): Boolean { contract { returns(false) implies (this@isNullOrEmpty != null) }; return this == null || isEmpty() }
fun <K, V> Map<K, V>?.orEmpty(): Map<K, V> = this ?: emptyMap<K, V>()
inline fun <M, R> M.ifEmpty(defaultValue: () -> R): R where M : Map<*, *>, M : R = if (isEmpty()) defaultValue() else this
@OnlyInputTypes operator fun <K, V> Map<out K, V>.contains(key: K): Boolean = (this as Map<K, V>).containsKey(key)
@OnlyInputTypes fun <K> Map<out K, *>.containsKey(key: K): Boolean = (this as Map<K, Any?>).containsKey(key)
@OnlyInputTypes operator fun <K, V> Map<out K, V>.get(key: K): V? = (this as Map<K, V>).get(key)
operator fun <K, V> MutableMap<K, V>.set(key: K, value: V) { put(key, value) }
@OnlyInputTypes fun <K, V> MutableMap<out K, V>.remove(key: K): V? = (this as MutableMap<K, V>).remove(key)
fun <K, V> Map<out K, V>.getOrDefault(key: K, defaultValue: V): V = (this as Map<K, V>).getOrDefault(key, defaultValue)
inline fun <K, V> Map<K, V>.getOrElse(key: K, defaultValue: () -> V): V = get(key) ?: defaultValue()
/** The value for [key]; if there is none, stores and returns what [defaultValue] gives. */
inline fun <K, V> MutableMap<K, V>.getOrPut(key: K, defaultValue: () -> V): V { val old = get(key); if (old != null) return old; val value = defaultValue(); put(key, value); return value }
fun <K, V> Map<K, V>.getValue(key: K): V {
    val value = get(key)
    return if (value != null || containsKey(key)) value as V else if (this is MapWithDefault<K, V>) default(key) else throw NoSuchElementException("Key $key is missing in the map.")
}
operator fun <V, V1 : V> Map<in String, V>.getValue(thisRef: Any?, property: KProperty<*>): V1 = (this as Map<String, V>).getValue(property.name) as V1
operator fun <V> MutableMap<in String, in V>.setValue(thisRef: Any?, property: KProperty<*>, value: V) { put(property.name, value) }
fun <K, V> Map<K, V>.withDefault(defaultValue: (key: K) -> V): Map<K, V> = MapWithDefault<K, V>(toMutableView(), defaultValue)
fun <K, V> MutableMap<K, V>.withDefault(defaultValue: (key: K) -> V): MutableMap<K, V> = MapWithDefault<K, V>(this, defaultValue)
private fun <K, V> Map<K, V>.toMutableView(): MutableMap<K, V> = this as? MutableMap<K, V> ?: java.util.Collections.unmodifiableMap(this)

private class MapWithDefault<K, V>(private val map: MutableMap<K, V>, val default: (K) -> V) : AbstractMutableMap<K, V>() {
    override val entries: MutableSet<MutableMap.MutableEntry<K, V>> get() = map.entries
    override fun containsKey(key: K): Boolean = map.containsKey(key)
    override fun get(key: K): V? = map[key]
    override fun put(key: K, value: V): V? = map.put(key, value)
}

inline fun <K, V> Map<out K, V>.forEach(action: (Map.Entry<K, V>) -> Unit) { for (entry in entries) action(entry) }
inline fun <K, V, M : Map<out K, V>> M.onEach(action: (Map.Entry<K, V>) -> Unit): M { for (entry in entries) action(entry); return this }
inline fun <K, V> Map<out K, V>.all(predicate: (Map.Entry<K, V>) -> Boolean): Boolean = entries.all(predicate)
inline fun <K, V> Map<out K, V>.any(predicate: (Map.Entry<K, V>) -> Boolean): Boolean = entries.any(predicate)
inline fun <K, V> Map<out K, V>.none(predicate: (Map.Entry<K, V>) -> Boolean): Boolean = entries.none(predicate)
inline fun <K, V> Map<out K, V>.count(predicate: (Map.Entry<K, V>) -> Boolean): Int = entries.count(predicate)
fun <K, V> Map<out K, V>.any(): Boolean = !isEmpty()
fun <K, V> Map<out K, V>.none(): Boolean = isEmpty()
fun <K, V> Map<out K, V>.count(): Int = size
inline fun <K, V, R> Map<out K, V>.map(transform: (Map.Entry<K, V>) -> R): List<R> = entries.map(transform)
inline fun <K, V, R : Any> Map<out K, V>.mapNotNull(transform: (Map.Entry<K, V>) -> R?): List<R> = entries.mapNotNull(transform)
inline fun <K, V, R, C : MutableCollection<in R>> Map<out K, V>.mapTo(destination: C, transform: (Map.Entry<K, V>) -> R): C = entries.mapTo(destination, transform)
inline fun <K, V, R> Map<out K, V>.flatMap(transform: (Map.Entry<K, V>) -> Iterable<R>): List<R> = entries.flatMapTo(ArrayList<R>(), transform)
inline fun <K, V, R : Any> Map<out K, V>.firstNotNullOfOrNull(transform: (Map.Entry<K, V>) -> R?): R? = entries.firstNotNullOfOrNull(transform)
inline fun <K, V, R> Map<out K, V>.mapValues(transform: (Map.Entry<K, V>) -> R): Map<K, R> { val map = LinkedHashMap<K, R>(); for (entry in entries) map.put(entry.key, transform(entry)); return map }
inline fun <K, V, R> Map<out K, V>.mapKeys(transform: (Map.Entry<K, V>) -> R): Map<R, V> { val map = LinkedHashMap<R, V>(); for (entry in entries) map.put(transform(entry), entry.value); return map }
inline fun <K, V, R, M : MutableMap<in K, in R>> Map<out K, V>.mapValuesTo(destination: M, transform: (Map.Entry<K, V>) -> R): M { for (entry in entries) destination.put(entry.key, transform(entry)); return destination }
inline fun <K, V, R, M : MutableMap<in R, in V>> Map<out K, V>.mapKeysTo(destination: M, transform: (Map.Entry<K, V>) -> R): M { for (entry in entries) destination.put(transform(entry), entry.value); return destination }
inline fun <K, V> Map<out K, V>.filter(predicate: (Map.Entry<K, V>) -> Boolean): Map<K, V> = filterTo(LinkedHashMap<K, V>(), predicate)
inline fun <K, V, M : MutableMap<in K, in V>> Map<out K, V>.filterTo(destination: M, predicate: (Map.Entry<K, V>) -> Boolean): M { for (entry in entries) if (predicate(entry)) destination.put(entry.key, entry.value); return destination }
inline fun <K, V> Map<out K, V>.filterNot(predicate: (Map.Entry<K, V>) -> Boolean): Map<K, V> = filter<K, V> { !predicate(it) }
inline fun <K, V> Map<out K, V>.filterKeys(predicate: (K) -> Boolean): Map<K, V> = filter<K, V> { predicate(it.key) }
inline fun <K, V> Map<out K, V>.filterValues(predicate: (V) -> Boolean): Map<K, V> = filter<K, V> { predicate(it.value) }
inline fun <K, V, R : Comparable<R>> Map<out K, V>.maxBy(selector: (Map.Entry<K, V>) -> R): Map.Entry<K, V> = entries.maxBy(selector)
inline fun <K, V, R : Comparable<R>> Map<out K, V>.minBy(selector: (Map.Entry<K, V>) -> R): Map.Entry<K, V> = entries.minBy(selector)
inline fun <K, V, R : Comparable<R>> Map<out K, V>.maxByOrNull(selector: (Map.Entry<K, V>) -> R): Map.Entry<K, V>? = entries.maxByOrNull(selector)
inline fun <K, V, R : Comparable<R>> Map<out K, V>.minByOrNull(selector: (Map.Entry<K, V>) -> R): Map.Entry<K, V>? = entries.minByOrNull(selector)
inline fun <K, V, R : Comparable<R>> Map<out K, V>.maxOf(selector: (Map.Entry<K, V>) -> R): R = entries.maxOf(selector)
inline fun <K, V, R : Comparable<R>> Map<out K, V>.minOf(selector: (Map.Entry<K, V>) -> R): R = entries.minOf(selector)
inline fun <K, V, R : Comparable<R>> Map<out K, V>.maxOfOrNull(selector: (Map.Entry<K, V>) -> R): R? = entries.maxOfOrNull(selector)
inline fun <K, V, R : Comparable<R>> Map<out K, V>.minOfOrNull(selector: (Map.Entry<K, V>) -> R): R? = entries.minOfOrNull(selector)

operator fun <K, V> Map<out K, V>.plus(pair: Pair<K, V>): Map<K, V> { val map = LinkedHashMap<K, V>(this); map.put(pair.first, pair.second); return map }
operator fun <K, V> Map<out K, V>.plus(pairs: Iterable<Pair<K, V>>): Map<K, V> = pairs.toMap(LinkedHashMap<K, V>(this))
operator fun <K, V> Map<out K, V>.plus(map: Map<out K, V>): Map<K, V> { val sum = LinkedHashMap<K, V>(this); sum.putAll(map); return sum }
operator fun <K, V> Map<out K, V>.minus(key: K): Map<K, V> { val map = LinkedHashMap<K, V>(this); map.remove(key); return map }
operator fun <K, V> Map<out K, V>.minus(keys: Iterable<K>): Map<K, V> { val map = LinkedHashMap<K, V>(this); for (key in keys) map.remove(key); return map }
fun <K, V> MutableMap<in K, in V>.putAll(pairs: Iterable<Pair<K, V>>) { for (pair in pairs) put(pair.first, pair.second) }
fun <K, V> MutableMap<in K, in V>.putAll(pairs: Array<out Pair<K, V>>) { putAll(pairs.asList()) }
operator fun <K, V> MutableMap<in K, in V>.plusAssign(pair: Pair<K, V>) { put(pair.first, pair.second) }
operator fun <K, V> MutableMap<in K, in V>.plusAssign(pairs: Iterable<Pair<K, V>>) { putAll(pairs) }
operator fun <K, V> MutableMap<in K, in V>.plusAssign(pairs: Array<out Pair<K, V>>) { putAll(pairs) }
operator fun <K, V> MutableMap<in K, in V>.plusAssign(map: Map<K, V>) { (this as MutableMap<K, V>).putAll(map) }
operator fun <K, V> MutableMap<K, V>.minusAssign(key: K) { remove(key) }
operator fun <K, V> MutableMap<K, V>.minusAssign(keys: Iterable<K>) { for (key in keys) remove(key) }
operator fun <K, V> MutableMap<K, V>.minusAssign(keys: Array<out K>) { minusAssign(keys.asList()) }
operator fun <K, V> MutableMap<K, V>.minusAssign(keys: Sequence<K>) { minusAssign(keys.asIterable()) }
operator fun <K, V> MutableMap<in K, in V>.plusAssign(pairs: Sequence<Pair<K, V>>) { putAll(pairs.asIterable()) }
operator fun <K, V> Map<out K, V>.plus(pairs: Array<out Pair<K, V>>): Map<K, V> = this + pairs.asList()
operator fun <K, V> Map<out K, V>.plus(pairs: Sequence<Pair<K, V>>): Map<K, V> = this + pairs.asIterable()
fun <K, V> MutableMap<in K, in V>.putAll(pairs: Sequence<Pair<K, V>>) { putAll(pairs.asIterable()) }
fun <K, V> Map<out K, V>.maxWithOrNull(comparator: Comparator<in Map.Entry<K, V>>): Map.Entry<K, V>? = entries.maxWithOrNull(comparator)
fun <K, V> Map<out K, V>.minWithOrNull(comparator: Comparator<in Map.Entry<K, V>>): Map.Entry<K, V>? = entries.minWithOrNull(comparator)
