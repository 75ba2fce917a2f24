// For each of: List Array primitive-arrays
package Home

operator fun <T> Self.component1(): T = get(0)
operator fun <T> Self.component2(): T = get(1)
operator fun <T> Self.component3(): T = get(2)
operator fun <T> Self.component4(): T = get(3)
operator fun <T> Self.component5(): T = get(4)
fun <T> Self.takeLast(n: Int): List<T> = drop(maxOf(0, size - elementCount(n)))
fun <T> Self.dropLast(n: Int): List<T> = take(maxOf(0, size - elementCount(n)))
inline fun <T> Self.takeLastWhile(predicate: (T) -> Boolean): List<T> = drop(indexOfLast { !predicate(it) } + 1)
inline fun <T> Self.dropLastWhile(predicate: (T) -> Boolean): List<T> = take(indexOfLast { !predicate(it) } + 1)
fun <T> Self.slice(indices: Iterable<Int>): List<T> = indices.map { get(it) }
