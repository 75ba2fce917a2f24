// For each of: Iterable Sequence
package Home

fun <T> Self.count(): Int = count { true }
fun <T> Self.last(): T { var found: Any? = Missing; for (e in this) found = e; return if (found === Missing) throw NoSuchElementException("Noun is empty.") else found as T }
inline fun <T> Self.last(predicate: (T) -> Boolean): T { var found: Any? = Missing; for (e in this) if (predicate(e)) found = e; return if (found === Missing) noMatch("Noun") else found as T }
fun <T> Self.lastOrNull(): T? = lastOrNull { true }
inline fun <T> Self.lastOrNull(predicate: (T) -> Boolean): T? { var found: T? = null; for (e in this) if (predicate(e)) found = e; return found }
inline fun <T> Self.findLast(predicate: (T) -> Boolean): T? = lastOrNull(predicate)
inline fun <T> Self.indexOfLast(predicate: (T) -> Boolean): Int { var found = -1; forEachIndexed { i, e -> if (predicate(e)) found = i }; return found }
fun <T> Self.elementAt(index: Int): T = if (this is List<*>) get(index) as T else elementAtOrElse(index) { throw IndexOutOfBoundsException("Noun doesn't contain element at index $index.") }
fun <T> Self.elementAtOrNull(index: Int): T? { return elementAtOrElse(index) { return null } }
inline fun <T> Self.elementAtOrElse(index: Int, defaultValue: (Int) -> T): T { var i = 0; if (index >= 0) for (e in this) if (i++ == index) return e; return defaultValue(index) }
