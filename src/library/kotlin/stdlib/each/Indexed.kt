// For each of: List Array primitive-arrays CharSequence
package Home

val <T> Self.lastIndex: Int get() = Size - 1
fun <T> Self.getOrNull(index: Int): T? = if (index >= 0 && index < Size) get(index) else null
inline fun <T> Self.getOrElse(index: Int, defaultValue: (Int) -> T): T = if (index >= 0 && index < Size) get(index) else defaultValue(index)
fun <T> Self.elementAt(index: Int): T = get(index)
fun <T> Self.elementAtOrNull(index: Int): T? = getOrNull(index)
inline fun <T> Self.elementAtOrElse(index: Int, defaultValue: (Int) -> T): T = getOrElse(index, defaultValue)
fun <T> Self.last(): T = if (Size == 0) throw NoSuchElementException("Noun is empty.") else get(Size - 1)
fun <T> Self.lastOrNull(): T? = getOrNull(Size - 1)
inline fun <T> Self.last(predicate: (T) -> Boolean): T = getOrElse(indexOfLast(predicate)) { noMatch("Noun") }
inline fun <T> Self.lastOrNull(predicate: (T) -> Boolean): T? = getOrNull(indexOfLast(predicate))
inline fun <T> Self.findLast(predicate: (T) -> Boolean): T? = lastOrNull(predicate)
inline fun <T> Self.indexOfLast(predicate: (T) -> Boolean): Int { var i = Size - 1; while (i >= 0 && !predicate(get(i))) i--; return i }
inline fun <T, R> Self.foldRight(initial: R, operation: (T, acc: R) -> R): R = foldRightIndexed(initial) { _, e, acc -> operation(e, acc) }
inline fun <T, R> Self.foldRightIndexed(initial: R, operation: (index: Int, T, acc: R) -> R): R { var acc = initial; var i = Size; while (--i >= 0) acc = operation(i, get(i), acc); return acc }
