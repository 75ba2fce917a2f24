// For each of: Iterable Sequence Array
package Home

inline fun <S, T : S> Self.reduce(operation: (acc: S, T) -> S): S = reduceOf<S, T>(iterator(), operation) { notReducible("Noun") }
inline fun <S, T : S> Self.reduceOrNull(operation: (acc: S, T) -> S): S? { return reduceOf<S, T>(iterator(), operation) { return null } }
inline fun <S, T : S> Self.reduceIndexed(operation: (index: Int, acc: S, T) -> S): S { var i = 1; return reduce<S, T> { acc, e -> operation(i++, acc, e) } }
inline fun <T, R : Any> Self.firstNotNullOfOrNull(transform: (T) -> R?): R? { for (e in this) return transform(e) ?: continue; return null }
inline fun <T, R : Any> Self.firstNotNullOf(transform: (T) -> R?): R = firstNotNullOfOrNull(transform) ?: noneTransformed("Noun")
inline fun <T, R> Self.maxOfWith(comparator: Comparator<in R>, selector: (T) -> R): R = mapTo(ArrayList<R>(), selector).maxWith(comparator)
inline fun <T, R> Self.minOfWith(comparator: Comparator<in R>, selector: (T) -> R): R = mapTo(ArrayList<R>(), selector).minWith(comparator)
inline fun <T, R, C : MutableCollection<in R>> Self.mapIndexedTo(destination: C, transform: (index: Int, T) -> R): C { var i = 0; return mapTo(destination) { transform(i++, it) } }
inline fun <T, R : Any, C : MutableCollection<in R>> Self.mapNotNullTo(destination: C, transform: (T) -> R?): C { for (e in this) destination.add(transform(e) ?: continue); return destination }
inline fun <T, C : MutableCollection<in T>> Self.filterNotTo(destination: C, predicate: (T) -> Boolean): C = filterTo(destination) { !predicate(it) }
inline fun <T, C : MutableCollection<in T>> Self.filterIndexedTo(destination: C, predicate: (index: Int, T) -> Boolean): C { var i = 0; return filterTo(destination) { predicate(i++, it) } }
inline fun <T, K, M : MutableMap<in K, in T>> Self.associateByTo(destination: M, keySelector: (T) -> K): M { for (e in this) destination.put(keySelector(e), e); return destination }
inline fun <T, K, V, M : MutableMap<in K, in V>> Self.associateByTo(destination: M, keySelector: (T) -> K, valueTransform: (T) -> V): M { for (e in this) destination.put(keySelector(e), valueTransform(e)); return destination }
inline fun <T, V, M : MutableMap<in T, in V>> Self.associateWithTo(destination: M, valueSelector: (T) -> V): M { for (e in this) destination.put(e, valueSelector(e)); return destination }
inline fun <T, K, M : MutableMap<in K, MutableList<T>>> Self.groupByTo(destination: M, keySelector: (T) -> K): M { for (e in this) groupOf(destination as MutableMap<K, MutableList<T>>, keySelector(e)).add(e); return destination }
inline fun <T, K, V, M : MutableMap<in K, MutableList<V>>> Self.groupByTo(destination: M, keySelector: (T) -> K, valueTransform: (T) -> V): M { for (e in this) groupOf(destination as MutableMap<K, MutableList<V>>, keySelector(e)).add(valueTransform(e)); return destination }
fun <T> Self.toSortedSet(comparator: Comparator<in T>): java.util.SortedSet<T> = toCollection(java.util.TreeSet<T>(comparator))
inline fun <S, T : S> Self.reduceIndexedOrNull(operation: (index: Int, acc: S, T) -> S): S? { var i = 1; return reduceOrNull<S, T> { acc, e -> operation(i++, acc, e) } }
inline fun <T, R : Any, C : MutableCollection<in R>> Self.mapIndexedNotNullTo(destination: C, transform: (index: Int, T) -> R?): C { var i = 0; return mapNotNullTo(destination) { transform(i++, it) } }
inline fun <T, R> Self.maxOfWithOrNull(comparator: Comparator<in R>, selector: (T) -> R): R? = mapTo(ArrayList<R>(), selector).maxWithOrNull(comparator)
inline fun <T, R> Self.minOfWithOrNull(comparator: Comparator<in R>, selector: (T) -> R): R? = mapTo(ArrayList<R>(), selector).minWithOrNull(comparator)
