package kotlin.collections

internal external fun fillRange(array: Any, element: Any?, fromIndex: Int, toIndex: Int)
internal fun copiedLength(fromIndex: Int, toIndex: Int, size: Int): Int {
    if (toIndex > size) throw IndexOutOfBoundsException("toIndex ($toIndex) is greater than size ($size).")
    require(fromIndex <= toIndex) { "$fromIndex > $toIndex" }
    return toIndex - fromIndex
}

fun <T> Array<T>.copyOf(): Array<T> = copyOfRange(0, size)
fun <T> Array<T>.copyOf(newSize: Int): Array<T?> = copyInto<T?>(filledArray(this as Array<T?>, newSize, null), 0, 0, minOf(size, newSize))
fun <T> Array<T>.copyOfRange(fromIndex: Int, toIndex: Int): Array<T> = copyInto(filledArray(this, copiedLength(fromIndex, toIndex, size), null), 0, fromIndex, toIndex)
fun <T> Array<out T>.copyInto(destination: Array<T>, destinationOffset: Int = 0, startIndex: Int = 0, endIndex: Int = size): Array<T> { System.arraycopy(this, startIndex, destination, destinationOffset, endIndex - startIndex); return destination }
fun <T> Array<T>.clone(): Array<T> = copyOf()
fun <T> Array<T>.fill(element: T, fromIndex: Int = 0, toIndex: Int = size) { fillRange(this, element, fromIndex, toIndex) }
fun <T> Array<T>.sliceArray(indices: IntRange): Array<T> = if (indices.isEmpty()) copyOfRange(0, 0) else copyOfRange(indices.first, indices.last + 1)
fun <T> Array<T>.reversedArray(): Array<T> = copyOf().apply { reverse() }
fun <T : Comparable<T>> Array<T>.sortedArray(): Array<T> = copyOf().apply { sort() }
fun <T : Comparable<T>> Array<T>.sortedArrayDescending(): Array<T> = copyOf().apply { sortDescending() }
fun <T> Array<T>.sortedArrayWith(comparator: Comparator<in T>): Array<T> = copyOf().apply { sortWith(comparator) }
fun <T> Array<out T>.sortWith(comparator: Comparator<in T>, fromIndex: Int = 0, toIndex: Int = size) { sortRange(this, fromIndex, toIndex, comparator) }
fun <T, R : Comparable<R>> Array<out T>.sortBy(selector: (T) -> R?) { sortWith(compareBy<T>(selector)) }
fun <T, R : Comparable<R>> Array<out T>.sortByDescending(selector: (T) -> R?) { sortWith(compareByDescending<T>(selector)) }
operator fun <T> Array<T>.plus(element: T): Array<T> = this + arrayOf<T>(element)
operator fun <T> Array<T>.plus(elements: Array<out T>): Array<T> = elements.copyInto(copyOf(size + elements.size) as Array<T>, size)
operator fun <T> Array<T>.plus(elements: Collection<T>): Array<T> = this + (elements.toAnyArray() as Array<T>)

fun Array<*>?.isNullOrEmpty(): Boolean { contract { returns(false) implies (this@isNullOrEmpty != null) }; return this == null || size == 0 }
fun <T> Array<out T>?.orEmpty(): Array<out T> = this ?: emptyArray<T>()
fun <T : Any> Array<out T?>.filterNotNull(): List<T> = asList().filterNotNull()
inline fun <reified R> Array<*>.filterIsInstance(): List<R> = asList().filterIsInstance<R>()
fun <T> Array<out Array<out T>>.flatten(): List<T> = flatMap { it.asList() }
fun <T, R> Array<out Pair<T, R>>.unzip(): Pair<List<T>, List<R>> = asList().unzip()
fun Iterable<Number>.average(): Double { var sum = 0.0; var count = 0; for (e in this) { sum += e.toDouble(); count++ }; return sum / count }
fun Sequence<Number>.average(): Double = asIterable().average()
fun Array<out Number>.average(): Double = asList().average()

/** Nested arrays become nested lists. */
private fun deepContent(value: Any?): Any? = if (value != null && value !is Collection<*> && value !is CharSequence && sizeOr(value, -1) >= 0) java.util.Arrays.ArrayList<Any?>(value).map { deepContent(it) } else value
fun <T> Array<out T>?.contentDeepToString(): String = "${deepContent(this)}"
fun <T> Array<out T>?.contentDeepHashCode(): Int = deepContent(this).hashCode()
infix fun <T> Array<out T>?.contentDeepEquals(other: Array<out T>?): Boolean = deepContent(this) == deepContent(other)
