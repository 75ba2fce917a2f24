// For each of: Iterable Sequence Array primitive-arrays
package Home

@OnlyInputTypes operator fun <T> Self.contains(element: T): Boolean = holds(this, element) ?: (indexOf(element) >= 0)
@OnlyInputTypes fun <T> Self.indexOf(element: T): Int = indexOfFirst { element == it }
@OnlyInputTypes fun <T> Self.lastIndexOf(element: T): Int = indexOfLast { element == it }
inline fun <T, C : MutableCollection<in T>> Self.filterTo(destination: C, predicate: (T) -> Boolean): C { for (e in this) if (predicate(e)) destination.add(e); return destination }
inline fun <T> Self.partition(predicate: (T) -> Boolean): Pair<List<T>, List<T>> { val yes = ArrayList<T>(); val no = ArrayList<T>(); for (e in this) if (predicate(e)) yes.add(e) else no.add(e); return Pair(yes, no) }
/** The elements as one string, with [separator] between them. */
fun <T> Self.joinToString(separator: CharSequence = ", ", prefix: CharSequence = "", postfix: CharSequence = "", limit: Int = -1, truncated: CharSequence = "...", transform: ((T) -> CharSequence)? = null): String =
    join(iterator(), separator, prefix, postfix, limit, truncated, transform)
fun <T, A : Appendable> Self.joinTo(buffer: A, separator: CharSequence = ", ", prefix: CharSequence = "", postfix: CharSequence = "", limit: Int = -1, truncated: CharSequence = "...", transform: ((T) -> CharSequence)? = null): A {
    buffer.append(join(iterator(), separator, prefix, postfix, limit, truncated, transform))
    return buffer
}
