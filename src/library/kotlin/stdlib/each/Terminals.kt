// For each of: Iterable Sequence Array primitive-arrays CharSequence
package Home

import java.util.SortedSet
import java.util.TreeSet

/** Calls [action] on each element in turn. */
inline fun <T> Self.forEach(action: (T) -> Unit) { for (e in this) action(e) }
inline fun <T> Self.forEachIndexed(action: (index: Int, T) -> Unit) { var i = 0; for (e in this) action(i++, e) }
inline fun <T> Self.all(predicate: (T) -> Boolean): Boolean { for (e in this) if (!predicate(e)) return false; return true }
inline fun <T> Self.any(predicate: (T) -> Boolean): Boolean { for (e in this) if (predicate(e)) return true; return false }
inline fun <T> Self.none(predicate: (T) -> Boolean): Boolean = !any(predicate)
fun <T> Self.any(): Boolean = iterator().hasNext()
fun <T> Self.none(): Boolean = !any()
inline fun <T> Self.count(predicate: (T) -> Boolean): Int { var n = 0; for (e in this) if (predicate(e)) n++; return n }

fun <T> Self.first(): T { for (e in this) return e; throw NoSuchElementException("${nounOf(this, "Noun")} is empty.") }
inline fun <T> Self.first(predicate: (T) -> Boolean): T { for (e in this) if (predicate(e)) return e; noMatch("Noun") }
fun <T> Self.firstOrNull(): T? { for (e in this) return e; return null }
inline fun <T> Self.firstOrNull(predicate: (T) -> Boolean): T? { for (e in this) if (predicate(e)) return e; return null }
inline fun <T> Self.find(predicate: (T) -> Boolean): T? = firstOrNull(predicate)
inline fun <T> Self.indexOfFirst(predicate: (T) -> Boolean): Int { var i = 0; for (e in this) { if (predicate(e)) return i; i++ }; return -1 }
fun <T> Self.single(): T = singleOf(iterator(), nounOf(this, "Noun"))
inline fun <T> Self.single(predicate: (T) -> Boolean): T {
    var found: Any? = Missing
    for (e in this) if (predicate(e)) found = if (found === Missing) e else throw IllegalArgumentException("Noun contains more than one matching element.")
    return if (found === Missing) noMatch("Noun") else found as T
}
fun <T> Self.singleOrNull(): T? = singleOrNull { true }
inline fun <T> Self.singleOrNull(predicate: (T) -> Boolean): T? {
    var found: Any? = Missing
    for (e in this) if (predicate(e)) found = if (found === Missing) e else return null
    return if (found === Missing) null else found as T
}

/** Combines the elements from left to right, starting from [initial]. */
inline fun <T, R> Self.fold(initial: R, operation: (acc: R, T) -> R): R { var acc = initial; for (e in this) acc = operation(acc, e); return acc }
inline fun <T, R> Self.foldIndexed(initial: R, operation: (index: Int, acc: R, T) -> R): R { var acc = initial; var i = 0; for (e in this) acc = operation(i++, acc, e); return acc }
inline fun <T, reified N> Self.sumOf(selector: (T) -> N): N { var sum = zeroOf(N::class); for (e in this) sum = addUp(sum, selector(e)); return sum as N }

fun <T : Comparable<T>> Self.max(): T = maxOrNull() ?: throw NoSuchElementException()
fun <T : Comparable<T>> Self.min(): T = minOrNull() ?: throw NoSuchElementException()
fun <T : Comparable<T>> Self.maxOrNull(): T? = maxOfOrNull { it }
fun <T : Comparable<T>> Self.minOrNull(): T? = minOfOrNull { it }
inline fun <T, R : Comparable<R>> Self.maxOf(selector: (T) -> R): R = maxOfOrNull(selector) ?: throw NoSuchElementException()
inline fun <T, R : Comparable<R>> Self.minOf(selector: (T) -> R): R = minOfOrNull(selector) ?: throw NoSuchElementException()
inline fun <T, R : Comparable<R>> Self.maxOfOrNull(selector: (T) -> R): R? { var best: R? = null; for (e in this) best = greater(best, selector(e)); return best }
inline fun <T, R : Comparable<R>> Self.minOfOrNull(selector: (T) -> R): R? { var best: R? = null; for (e in this) best = lesser(best, selector(e)); return best }
inline fun <T, R : Comparable<R>> Self.maxBy(selector: (T) -> R): T = bestBy(iterator(), 1, selector) { throw NoSuchElementException() }
inline fun <T, R : Comparable<R>> Self.minBy(selector: (T) -> R): T = bestBy(iterator(), -1, selector) { throw NoSuchElementException() }
inline fun <T, R : Comparable<R>> Self.maxByOrNull(selector: (T) -> R): T? { return bestBy(iterator(), 1, selector) { return null } }
inline fun <T, R : Comparable<R>> Self.minByOrNull(selector: (T) -> R): T? { return bestBy(iterator(), -1, selector) { return null } }
fun <T> Self.maxWith(comparator: Comparator<in T>): T = bestWith(iterator(), 1, comparator)
fun <T> Self.minWith(comparator: Comparator<in T>): T = bestWith(iterator(), -1, comparator)
fun <T> Self.maxWithOrNull(comparator: Comparator<in T>): T? { val all = iterator(); return if (all.hasNext()) bestWith(all, 1, comparator) else null }
fun <T> Self.minWithOrNull(comparator: Comparator<in T>): T? { val all = iterator(); return if (all.hasNext()) bestWith(all, -1, comparator) else null }

fun <T, C : MutableCollection<in T>> Self.toCollection(destination: C): C { for (e in this) destination.add(e); return destination }
/** A new read-only list of the elements. */
fun <T> Self.toList(): List<T> = readOnly(toMutableList())
fun <T> Self.toMutableList(): MutableList<T> { val shared: Any = this; return if (shared is Collection<*>) ArrayList<T>(shared as Collection<T>) else toCollection(ArrayList<T>()) }
fun <T> Self.toSet(): Set<T> = readOnly(toMutableSet())
fun <T> Self.toMutableSet(): MutableSet<T> = toCollection(LinkedHashSet<T>())
fun <T> Self.toHashSet(): HashSet<T> = toCollection(HashSet<T>(capacityFor(sizeOr(this, 12))))
fun <T : Comparable<T>> Self.toSortedSet(): SortedSet<T> = toCollection(TreeSet<T>())

inline fun <T, R, C : MutableCollection<in R>> Self.mapTo(destination: C, transform: (T) -> R): C { for (e in this) destination.add(transform(e)); return destination }
inline fun <T, R, C : MutableCollection<in R>> Self.flatMapTo(destination: C, transform: (T) -> Iterable<R>): C { for (e in this) for (r in transform(e)) destination.add(r); return destination }
inline fun <T, K, V> Self.associate(transform: (T) -> Pair<K, V>): Map<K, V> = associateTo(LinkedHashMap<K, V>(), transform)
inline fun <T, K, V, M : MutableMap<in K, in V>> Self.associateTo(destination: M, transform: (T) -> Pair<K, V>): M { for (e in this) { val p = transform(e); destination.put(p.first, p.second) }; return destination }
inline fun <T, K> Self.associateBy(keySelector: (T) -> K): Map<K, T> = associateBy(keySelector) { it }
inline fun <T, K, V> Self.associateBy(keySelector: (T) -> K, valueTransform: (T) -> V): Map<K, V> { val map = LinkedHashMap<K, V>(); for (e in this) map.put(keySelector(e), valueTransform(e)); return map }
inline fun <T, V> Self.associateWith(valueSelector: (T) -> V): Map<T, V> = associateBy({ it }, valueSelector)
/** Sorts the elements into lists by their keys, which stay in the order first seen. */
inline fun <T, K> Self.groupBy(keySelector: (T) -> K): Map<K, List<T>> = groupBy(keySelector) { it }
inline fun <T, K, V> Self.groupBy(keySelector: (T) -> K, valueTransform: (T) -> V): Map<K, List<V>> { val map = LinkedHashMap<K, MutableList<V>>(); for (e in this) groupOf(map, keySelector(e)).add(valueTransform(e)); return map }
fun <T, K> Self.groupingBy(keySelector: (T) -> K): Grouping<T, K> = KeyedGrouping<T, K>({ iterator() }, keySelector)
fun <T> Self.asSequence(): Sequence<T> = Sequence<T> { iterator() }
fun <T> Self.asIterable(): Iterable<T> = Iterable<T> { iterator() }
