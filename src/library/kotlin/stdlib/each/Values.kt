// For each of: primitive-arrays CharSequence
package Home

inline fun Self.reduce(operation: (acc: T, T) -> T): T = reduceOf<T, T>(iterator(), operation) { notReducible("Noun") }
inline fun Self.reduceOrNull(operation: (acc: T, T) -> T): T? { return reduceOf<T, T>(iterator(), operation) { return null } }
inline fun Self.reduceIndexed(operation: (index: Int, acc: T, T) -> T): T { var i = 1; return reduce { acc, e -> operation(i++, acc, e) } }
inline fun Self.runningReduce(operation: (acc: T, T) -> T): List<T> = toList().runningReduce(operation)
inline infix fun Self.zip(other: Self): List<Pair<T, T>> = zip(other) { a, b -> Pair(a, b) }
inline fun <V> Self.zip(other: Self, transform: (a: T, b: T) -> V): List<V> = zipOf(iterator(), other.iterator(), transform)
