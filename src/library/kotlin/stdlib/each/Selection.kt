// For each of: Iterable Array primitive-arrays
package Home

/** A list of the elements that meet [predicate]. */
inline fun <T> Self.filter(predicate: (T) -> Boolean): List<T> { val list = ArrayList<T>(); for (e in this) if (predicate(e)) list.add(e); return list }
inline fun <T> Self.filterNot(predicate: (T) -> Boolean): List<T> = filter { !predicate(it) }
inline fun <T> Self.filterIndexed(predicate: (index: Int, T) -> Boolean): List<T> { var i = 0; return filter { predicate(i++, it) } }
fun <T> Self.take(n: Int): List<T> { val list = ArrayList<T>(); if (elementCount(n) > 0) for (e in this) { list.add(e); if (list.size == n) break }; return readOnly(list) }
inline fun <T> Self.takeWhile(predicate: (T) -> Boolean): List<T> { val list = ArrayList<T>(); for (e in this) if (predicate(e)) list.add(e) else break; return list }
fun <T> Self.drop(n: Int): List<T> { elementCount(n); return readOnly(filterIndexed { i, _ -> i >= n }) }
inline fun <T> Self.dropWhile(predicate: (T) -> Boolean): List<T> { var dropping = true; return filter { dropping = dropping && predicate(it); !dropping } }
fun <T> Self.distinct(): List<T> = toMutableSet().toList()
inline fun <T, K> Self.distinctBy(selector: (T) -> K): List<T> { val seen = HashSet<K>(); return filter { seen.add(selector(it)) } }
fun <T> Self.reversed(): List<T> { val list = toMutableList(); list.reverse(); return list }
fun <T : Comparable<T>> Self.sorted(): List<T> = sortedList(toMutableList(), null)
fun <T : Comparable<T>> Self.sortedDescending(): List<T> = sortedWith(reverseOrder<T>())
fun <T> Self.sortedWith(comparator: Comparator<in T>): List<T> = sortedList(toMutableList(), comparator)
fun <T, R : Comparable<R>> Self.sortedBy(selector: (T) -> R?): List<T> = sortedWith(compareBy<T>(selector))
fun <T, R : Comparable<R>> Self.sortedByDescending(selector: (T) -> R?): List<T> = sortedWith(compareByDescending<T>(selector))
infix fun <T> Self.union(other: Iterable<T>): Set<T> = other.toCollection(toMutableSet())
infix fun <T> Self.intersect(other: Iterable<T>): Set<T> { val set = toMutableSet(); set.retainAll(other); return set }
infix fun <T> Self.subtract(other: Iterable<T>): Set<T> { val set = toMutableSet(); set.removeAll(other); return set }
infix fun <T, R> Self.zip(other: Iterable<R>): List<Pair<T, R>> = zip(other) { a, b -> Pair(a, b) }
infix fun <T, R> Self.zip(other: Array<out R>): List<Pair<T, R>> = zip(other.asList())
inline fun <T, R, V> Self.zip(other: Iterable<R>, transform: (a: T, b: R) -> V): List<V> = zipOf(iterator(), other.iterator(), transform)
inline fun <T, R, V> Self.zip(other: Array<out R>, transform: (a: T, b: R) -> V): List<V> = zipOf(iterator(), other.iterator(), transform)
