// What the operators under each/ share, so that each copy of them stays short.
package kotlin.collections

/** Stands for "no element" where null could be one. As an argument, it would count as omitted. */
internal external object Missing

internal fun nounOf(source: Any, noun: String): String = if (source is List<*>) "List" else noun
internal fun noMatch(noun: String): Nothing = throw NoSuchElementException("$noun contains no ${if (noun == "Char sequence") "character" else "element"} matching the predicate.")
internal fun notReducible(noun: String): Nothing = throw UnsupportedOperationException("Empty ${noun.lowercase()} can't be reduced.")
internal fun noneTransformed(noun: String): Nothing = throw NoSuchElementException("No element of the ${noun.lowercase()} was transformed to a non-null value.")
internal fun elementCount(n: Int): Int { require(n >= 0) { "Requested element count $n is less than zero." }; return n }
internal fun holds(source: Any, element: Any?): Boolean? = if (source is Collection<Any?>) source.contains(element) else null
internal fun sizeOr(source: Any, default: Int): Int = if (source is Collection<*>) source.size else if (source is CharSequence) minOf(source.length, 128) else arraySizeOr(source, default)
private external fun arraySizeOr(source: Any, default: Int): Int
internal fun capacityFor(size: Int): Int = if (size < 3) size + 1 else (size / 0.75f + 1f).toInt()
internal fun <T> readOnly(list: List<T>): List<T> = when (list.size) { 0 -> emptyList<T>(); 1 -> listOf(list[0]); else -> list }
internal fun <T> readOnly(set: Set<T>): Set<T> = if (set.isEmpty()) emptySet<T>() else set
internal inline fun <K, V> groupOf(map: MutableMap<K, MutableList<V>>, key: K): MutableList<V> = map[key] ?: newGroup(map, key)
internal fun <K, V> newGroup(map: MutableMap<K, MutableList<V>>, key: K): MutableList<V> = ArrayList<V>().also { map[key] = it }

internal fun <T> singleOf(all: Iterator<T>, noun: String): T {
    if (!all.hasNext()) throw NoSuchElementException("$noun is empty.")
    val single = all.next()
    require(!all.hasNext()) { "$noun has more than one element." }
    return single
}

internal fun zeroOf(type: kotlin.reflect.KClass<*>): Any? = when (type) { Long::class -> 0L; Double::class -> 0.0; Int::class -> 0; else -> zeroOfNamed(type.simpleName) }
private fun zeroOfNamed(name: String?): Any? = when (name) { "UInt" -> UInt(0L); "ULong" -> ULong(0L); else -> null }
internal fun addUp(sum: Any?, next: Any?): Any? =
    if (sum is Int && next is Int) sum + next else if (sum is Long && next is Long) sum + next else addUpOthers(sum, next)
private fun addUpOthers(sum: Any?, next: Any?): Any? =
    if (sum is Int) sum + (next as Int) else if (sum is Long) sum + (next as Number).toLong() else if (sum is Double) sum + (next as Double) else if (sum is Summable) sum.addTo(next) else next

/** A number beyond the built-in ones that `sumOf` can add. */
internal interface Summable { fun addTo(other: Any?): Any }

// Floating point goes through max and min, which let NaN win.
internal fun <R : Comparable<R>> greater(best: R?, next: R): R = if (best == null || best < next) next else best
internal fun <R : Comparable<R>> lesser(best: R?, next: R): R = if (best == null || isNotANumber(next) || !isNotANumber(best) && best > next) next else best
private fun isNotANumber(value: Any): Boolean = value is Double && value.isNaN() || value is Float && value.isNaN()

internal inline fun <T, R : Comparable<R>> bestBy(all: Iterator<T>, sign: Int, selector: (T) -> R, ifEmpty: () -> Nothing): T {
    if (!all.hasNext()) ifEmpty()
    var best = all.next()
    var bestKey: R? = null
    while (all.hasNext()) {
        val known = bestKey ?: selector(best)
        val next = all.next()
        val key = selector(next)
        val order = known.compareTo(key)
        if (if (sign > 0) order < 0 else order > 0) { best = next; bestKey = key } else bestKey = known
    }
    return best
}

internal fun <T> bestWith(all: Iterator<T>, sign: Int, comparator: Comparator<in T>): T =
    reduceOf<T, T>(all, { best, next -> if (comparator.compare(best, next).toLong() * sign < 0) next else best }) { throw NoSuchElementException() }

internal inline fun <S, T : S> reduceOf(all: Iterator<T>, operation: (S, T) -> S, ifEmpty: () -> Nothing): S {
    if (!all.hasNext()) ifEmpty()
    var acc: S = all.next()
    while (all.hasNext()) acc = operation(acc, all.next())
    return acc
}

internal inline fun <A, B, V> zipOf(first: Iterator<A>, second: Iterator<B>, transform: (A, B) -> V): List<V> {
    val list = ArrayList<V>()
    while (first.hasNext() && second.hasNext()) list.add(transform(first.next(), second.next()))
    return list
}

internal fun <T> join(all: Iterator<T>, separator: CharSequence, prefix: CharSequence, postfix: CharSequence, limit: Int, truncated: CharSequence, transform: ((T) -> CharSequence)?): String {
    val text = StringBuilder().append(prefix)
    var count = 0
    for (e in all) {
        if (count++ > 0) text.append(separator)
        if (limit >= 0 && count > limit) { text.append(truncated); break }
        if (transform == null) text.append(e) else text.append(transform(e))
    }
    return text.append(postfix).toString()
}

internal inline fun <T> removeWhere(source: MutableIterable<T>, predicate: (T) -> Boolean): Boolean {
    var changed = false
    val all = source.iterator()
    while (all.hasNext()) if (predicate(all.next())) { all.remove(); changed = true }
    return changed
}

internal fun <T> sortedList(list: MutableList<T>, comparator: Comparator<in T>?): List<T> { val array = list.toAnyArray(); sortRange(array, 0, array.size, comparator); return java.util.Arrays.ArrayList<T>(array) }
/** Sorts any kind of array, stably. */
internal fun sortRange(array: Any, fromIndex: Int, toIndex: Int, comparator: Comparator<*>?) {
    if (comparator != null || !sortPlainValues(array, fromIndex, toIndex)) sortByComparator(array, fromIndex, toIndex, comparator ?: naturalOrder<Comparable<Any?>>())
}
/** False, with nothing done, unless the elements are all strings or all primitives of one type. */
private external fun sortPlainValues(array: Any, fromIndex: Int, toIndex: Int): Boolean
private external fun sortByComparator(array: Any, fromIndex: Int, toIndex: Int, comparator: Comparator<*>)
/** Another thread may change the size of a concurrent collection meanwhile. */
internal fun Collection<*>.toAnyArray(): Array<Any?> {
    if (this is java.util.StoredList<*>) return loadAll()
    if (this is java.util.Arrays.ArrayList<*>) return loadAll()
    if (this is java.util.SynchronizedCollection<*>) return snapshot()
    var array = arrayOfNulls<Any?>(size)
    var count = 0
    for (element in this) { if (count == array.size) array = array.copyOf(count * 2 + 1); array[count++] = element }
    return if (count == array.size) array else array.copyOf(count)
}

internal fun checkRange(fromIndex: Int, toIndex: Int, size: Int) {
    if (fromIndex < 0 || toIndex > size) throw IndexOutOfBoundsException("fromIndex: $fromIndex, toIndex: $toIndex, size: $size")
    require(fromIndex <= toIndex) { "fromIndex: $fromIndex > toIndex: $toIndex" }
}

operator fun <T> Iterator<T>.iterator(): Iterator<T> = this
inline fun <T> Iterator<T>.forEach(operation: (T) -> Unit) { while (hasNext()) operation(next()) }
inline fun <T> Iterator<T>.forEachRemaining(operation: (T) -> Unit) { forEach(operation) }
fun <T> Iterator<T>.withIndex(): Iterator<IndexedValue<T>> { var i = 0; return MappingIterator<T, IndexedValue<T>>(this) { IndexedValue(i++, it) } }
fun <T> Iterable(iterator: () -> Iterator<T>): Iterable<T> = IterableOf(iterator)

private class IterableOf<T>(private val make: () -> Iterator<T>) : Iterable<T> { override fun iterator(): Iterator<T> = make() }

internal class MappingIterator<T, R>(private val source: Iterator<T>, private val transform: (T) -> R) : MutableIterator<R> {
    override fun hasNext(): Boolean = source.hasNext()
    override fun next(): R = transform(source.next())
    override fun nextOrMissing(): Any? { val e = source.nextOrMissing(); return if (e === Missing) e else transform(e as T) }
    override fun remove() { (source as MutableIterator<T>).remove() }
}

/** An iterator whose subclass says what comes next with `setNext` or `done`. */
abstract class AbstractIterator<T> : Iterator<T> {
    private var upcoming: Any? = Missing
    private var isDone: Boolean = false
    protected abstract fun computeNext()
    protected fun setNext(value: T) { upcoming = value }
    protected fun done() { isDone = true }
    override fun hasNext(): Boolean { if (upcoming === Missing && !isDone) computeNext(); return upcoming !== Missing }
    override fun next(): T { if (!hasNext()) throw NoSuchElementException(); val value = upcoming; upcoming = Missing; return value as T }
}
