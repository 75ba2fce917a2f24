package kotlin.collections

import java.util.Arrays
import java.util.Collections
import kotlin.random.Random

fun <T> emptyList(): List<T> = EmptyList as List<T>
fun <T> listOf(): List<T> = emptyList<T>()
fun <T> listOf(element: T): List<T> = Collections.SingletonList<T>(element)
/** A read-only list of these elements. */
fun <T> listOf(vararg elements: T): List<T> = if (elements.size == 0) emptyList<T>() else Arrays.ArrayList<T>(elements)
fun <T : Any> listOfNotNull(vararg elements: T?): List<T> = elements.filterNotNull()
/** A new ArrayList of these elements. */
fun <T> mutableListOf(vararg elements: T): MutableList<T> = elements.toCollection(ArrayList<T>())
fun <T> arrayListOf(vararg elements: T): ArrayList<T> = elements.toCollection(ArrayList<T>())
/** A list of [size] elements, each made by [init] from its index. */
inline fun <T> List(size: Int, init: (index: Int) -> T): List<T> = MutableList(size, init)
inline fun <T> MutableList(size: Int, init: (index: Int) -> T): MutableList<T> { val list = ArrayList<T>(size); for (i in 0 until size) list.add(init(i)); return list }
inline fun <E> buildList(builderAction: MutableList<E>.() -> Unit): List<E> { contract { callsInPlace(builderAction, InvocationKind.EXACTLY_ONCE) }; val list = ArrayList<E>(); list.builderAction(); return Collections.UnmodifiableList<E>(list) }
inline fun <E> buildList(capacity: Int, builderAction: MutableList<E>.() -> Unit): List<E> = buildList<E>(builderAction)

fun <T> emptySet(): Set<T> = EmptySet as Set<T>
fun <T> setOf(element: T): Set<T> = Collections.SingletonSet<T>(element)
fun <T> setOf(vararg elements: T): Set<T> = elements.toSet()
fun <T : Any> setOfNotNull(vararg elements: T?): Set<T> = elements.filterNotNull().toSet()
fun <T> mutableSetOf(vararg elements: T): MutableSet<T> = elements.toCollection(LinkedHashSet<T>())
fun <T> linkedSetOf(vararg elements: T): LinkedHashSet<T> = elements.toCollection(LinkedHashSet<T>())
fun <T> hashSetOf(vararg elements: T): HashSet<T> = if (elements.size == 0) HashSet<T>() else elements.toHashSet()
fun <T> sortedSetOf(vararg elements: T): java.util.TreeSet<T> = elements.toCollection(java.util.TreeSet<T>())
fun <T> sortedSetOf(comparator: Comparator<in T>, vararg elements: T): java.util.TreeSet<T> = elements.toCollection(java.util.TreeSet<T>(comparator))
inline fun <E> buildSet(capacity: Int, builderAction: MutableSet<E>.() -> Unit): Set<E> = buildSet<E>(builderAction)
inline fun <E> buildSet(builderAction: MutableSet<E>.() -> Unit): Set<E> { val set = LinkedHashSet<E>(); set.builderAction(); return Collections.UnmodifiableSet<E>(set) }

fun <T> Collection<T>?.isNullOrEmpty(): Boolean { contract { returns(false) implies (this@isNullOrEmpty != null) }; return this == null || isEmpty() }
fun <T> Collection<T>?.orEmpty(): Collection<T> = this ?: emptyList<T>()
fun <T> List<T>?.orEmpty(): List<T> = this ?: emptyList<T>()
fun <T> Set<T>?.orEmpty(): Set<T> = this ?: emptySet<T>()
inline fun <C, R> C.ifEmpty(defaultValue: () -> R): R where C : Collection<*>, C : R = if (isEmpty()) defaultValue() else this
fun <T> Collection<T>.containsAll(elements: Collection<T>): Boolean = containsAll(elements)
inline fun <T, C : Iterable<T>> C.onEach(action: (T) -> Unit): C { for (e in this) action(e); return this }
inline fun <T, C : Iterable<T>> C.onEachIndexed(action: (index: Int, T) -> Unit): C { forEachIndexed(action); return this }

fun <T : Any> Iterable<T?>.filterNotNull(): List<T> = filterNotNullTo(ArrayList<T>())
fun <C : MutableCollection<in T>, T : Any> Iterable<T?>.filterNotNullTo(destination: C): C { for (e in this) if (e != null) destination.add(e); return destination }
inline fun <reified R> Iterable<*>.filterIsInstance(): List<R> = filter { it is R } as List<R>
fun <R> Iterable<*>.filterIsInstance(klass: Class<R>): List<R> = filter { klass.isInstance(it) } as List<R>
inline fun <reified R, C : MutableCollection<in R>> Iterable<*>.filterIsInstanceTo(destination: C): C { for (e in this) if (e is R) destination.add(e); return destination }
fun <T : Any> Iterable<T?>.requireNoNulls(): Iterable<T> = onEach { requireNotNull(it) { "null element found in $this." } } as Iterable<T>
fun <T : Any> List<T?>.requireNoNulls(): List<T> = (this as Iterable<T?>).requireNoNulls() as List<T>
inline fun <T, R : Any> Iterable<T>.mapIndexedNotNull(transform: (index: Int, T) -> R?): List<R> { var i = 0; return mapNotNull { transform(i++, it) } }
@OverloadResolutionByLambdaReturnType
inline fun <T, R> Iterable<T>.flatMap(transform: (T) -> Sequence<R>): List<R> { val list = ArrayList<R>(); for (e in this) list.addAll(transform(e)); return list }
fun <T> Iterable<Iterable<T>>.flatten(): List<T> { val list = ArrayList<T>(); for (part in this) list.addAll(part); return list }
fun <T, R> Iterable<Pair<T, R>>.unzip(): Pair<List<T>, List<R>> { val pairs = toList(); return Pair(pairs.map { it.first }, pairs.map { it.second }) }
inline fun <S, T : S> Iterable<T>.runningReduce(operation: (acc: S, T) -> S): List<S> { var acc: Any? = Missing; return map { val next: S = if (acc === Missing) it else operation(acc as S, it); acc = next; next } }
inline fun <S, T : S> Iterable<T>.runningReduceIndexed(operation: (index: Int, acc: S, T) -> S): List<S> { var i = 1; return runningReduce<S, T> { acc, e -> operation(i++, acc, e) } }
inline fun <T, R> Iterable<T>.runningFoldIndexed(initial: R, operation: (index: Int, acc: R, T) -> R): List<R> { var i = 0; return runningFold(initial) { acc, e -> operation(i++, acc, e) } }
inline fun <T, R> Iterable<T>.scanIndexed(initial: R, operation: (index: Int, acc: R, T) -> R): List<R> = runningFoldIndexed(initial, operation)
inline fun <S, T : S> List<T>.reduceRight(operation: (T, acc: S) -> S): S = reduceOf<S, T>(asReversed().iterator(), { acc, e -> operation(e, acc) }) { notReducible("List") }
inline fun <S, T : S> List<T>.reduceRightOrNull(operation: (T, acc: S) -> S): S? = if (isEmpty()) null else reduceRight<S, T>(operation)
inline fun <S, T : S> List<T>.reduceRightIndexed(operation: (index: Int, T, acc: S) -> S): S { var i = size - 2; return reduceRight<S, T> { e, acc -> operation(i--, e, acc) } }
fun <T> Iterable<T>.zipWithNext(): List<Pair<T, T>> = zipWithNext { a, b -> Pair(a, b) }
inline fun <T, R> Iterable<T>.zipWithNext(transform: (a: T, b: T) -> R): List<R> { val all = toList(); return all.zip(all.drop(1), transform) }
fun <T> Iterable<T>.chunked(size: Int): List<List<T>> = windowed(size, size, true)
fun <T, R> Iterable<T>.chunked(size: Int, transform: (List<T>) -> R): List<R> = chunked(size).map(transform)
fun <T> Iterable<T>.windowed(size: Int, step: Int = 1, partialWindows: Boolean = false): List<List<T>> = asSequence().windowed(size, step, partialWindows).toMutableList()
fun <T, R> Iterable<T>.windowed(size: Int, step: Int = 1, partialWindows: Boolean = false, transform: (List<T>) -> R): List<R> = windowed(size, step, partialWindows).map(transform)
fun <T> Iterable<T>.shuffled(random: Random = Random): List<T> { val list = toMutableList(); list.shuffle(random); return list }
fun <T> Iterable<T>.shuffled(random: java.util.Random): List<T> = shuffled(random.asKotlinRandom())
fun <T> List<T>.asReversed(): List<T> = ReversedListReadOnly<T>(ReversedList<T>(this))
fun <T> MutableList<T>.asReversed(): MutableList<T> = ReversedList<T>(this)
inline fun <reified T> Collection<T>.toTypedArray(): Array<T> { val all = iterator(); return Array<T>(size) { all.next() } }

operator fun <T> Iterable<T>.plus(element: T): List<T> { val list = toMutableList(); list.add(element); return list }
operator fun <T> Iterable<T>.plus(elements: Iterable<T>): List<T> { val list = toMutableList(); if (elements is Collection<T>) list.addAll(elements) else elements.toCollection(list); return list }
operator fun <T> Iterable<T>.plus(elements: Array<out T>): List<T> = elements.toCollection(toMutableList())
operator fun <T> Iterable<T>.plus(elements: Sequence<T>): List<T> = elements.toCollection(toMutableList())
operator fun <T> Iterable<T>.minus(element: T): List<T> { val list = toMutableList(); list.remove(element); return list }
operator fun <T> Iterable<T>.minus(elements: Iterable<T>): List<T> { val list = toMutableList(); list.removeAll(elements); return list }
operator fun <T> Iterable<T>.minus(elements: Array<out T>): List<T> = filter { it !in elements }
fun <T> Iterable<T>.plusElement(element: T): List<T> = plus<T>(element)
fun <T> Iterable<T>.minusElement(element: T): List<T> = minus<T>(element)
operator fun <T> Set<T>.plus(element: T): Set<T> { val set = toMutableSet(); set.add(element); return set }
operator fun <T> Set<T>.plus(elements: Iterable<T>): Set<T> = union(elements)
operator fun <T> Set<T>.plus(elements: Array<out T>): Set<T> = union(elements.asList())
operator fun <T> Set<T>.minus(element: T): Set<T> { val set = toMutableSet(); set.remove(element); return set }
operator fun <T> Set<T>.minus(elements: Iterable<T>): Set<T> = subtract(elements)

operator fun <T> MutableCollection<in T>.plusAssign(element: T) { add(element) }
operator fun <T> MutableCollection<in T>.plusAssign(elements: Iterable<T>) { addAll(elements) }
operator fun <T> MutableCollection<in T>.plusAssign(elements: Array<T>) { addAll(elements) }
operator fun <T> MutableCollection<in T>.plusAssign(elements: Sequence<T>) { addAll(elements) }
operator fun <T> MutableCollection<in T>.minusAssign(element: T) { (this as MutableCollection<T>).remove(element) }
operator fun <T> MutableCollection<in T>.minusAssign(elements: Iterable<T>) { removeAll(elements) }
fun <T> MutableCollection<in T>.addAll(elements: Iterable<T>): Boolean = (this as MutableCollection<T>).addAll(elements.asCollection())
fun <T> MutableCollection<in T>.addAll(elements: Array<out T>): Boolean = addAll(elements.asList())
fun <T> MutableCollection<in T>.addAll(elements: Sequence<T>): Boolean = addAll(elements.toList())
@OnlyInputTypes fun <T> MutableCollection<out T>.remove(element: T): Boolean = (this as MutableCollection<T>).remove(element)
fun <T> MutableCollection<in T>.removeAll(elements: Iterable<T>): Boolean = (this as MutableCollection<T>).removeAll(elements.asCollection())
fun <T> MutableCollection<in T>.retainAll(elements: Iterable<T>): Boolean = (this as MutableCollection<T>).retainAll(elements.asCollection())
fun <T> MutableIterable<T>.removeAll(predicate: (T) -> Boolean): Boolean = removeWhere(this, predicate)
fun <T> MutableIterable<T>.retainAll(predicate: (T) -> Boolean): Boolean = removeWhere(this) { !predicate(it) }
private fun <T> Iterable<T>.asCollection(): Collection<T> = this as? Collection<T> ?: toMutableList()

fun <T> MutableList<T>.removeFirst(): T = if (isEmpty()) throw NoSuchElementException("List is empty.") else removeAt(0)
fun <T> MutableList<T>.removeLast(): T = if (isEmpty()) throw NoSuchElementException("List is empty.") else removeAt(size - 1)
fun <T> MutableList<T>.removeFirstOrNull(): T? = if (isEmpty()) null else removeAt(0)
fun <T> MutableList<T>.removeLastOrNull(): T? = if (isEmpty()) null else removeAt(size - 1)
fun <T> MutableList<T>.fill(value: T) { for (i in 0 until size) set(i, value) }
internal fun <T> MutableList<T>.swap(i: Int, j: Int) { set(i, set(j, get(i))) }
fun <T> MutableList<T>.reverse() { for (i in 0 until size / 2) swap(i, size - 1 - i) }
fun <T> MutableList<T>.shuffle(random: Random = Random) { for (i in size - 1 downTo 1) swap(i, random.nextInt(i + 1)) }
fun <T> MutableList<T>.shuffle(random: java.util.Random) { shuffle(random.asKotlinRandom()) }
fun <T : Comparable<T>> MutableList<T>.sort() { copyFrom(sortedList(this, null)) }
fun <T : Comparable<T>> MutableList<T>.sortDescending() { sortWith(reverseOrder<T>()) }
fun <T> MutableList<T>.sortWith(comparator: Comparator<in T>) { copyFrom(sortedList(this, comparator)) }
fun <T, R : Comparable<R>> MutableList<T>.sortBy(selector: (T) -> R?) { sortWith(compareBy<T>(selector)) }
fun <T, R : Comparable<R>> MutableList<T>.sortByDescending(selector: (T) -> R?) { sortWith(compareByDescending<T>(selector)) }
private fun <T> MutableList<T>.copyFrom(source: List<T>) { if (size > 1) for (i in 0 until size) set(i, source[i]) }

fun <T : Comparable<T>> List<T?>.binarySearch(element: T?, fromIndex: Int = 0, toIndex: Int = size): Int = binarySearch(fromIndex, toIndex) { compareValues(it, element) }
fun <T> List<T>.binarySearch(element: T, comparator: Comparator<in T>, fromIndex: Int = 0, toIndex: Int = size): Int = binarySearch(fromIndex, toIndex) { comparator.compare(it, element) }
fun <T, K : Comparable<K>> List<T>.binarySearchBy(key: K?, fromIndex: Int = 0, toIndex: Int = size, selector: (T) -> K?): Int = binarySearch(fromIndex, toIndex) { compareValues(selector(it), key) }
fun <T> List<T>.binarySearch(fromIndex: Int = 0, toIndex: Int = size, comparison: (T) -> Int): Int {
    var low = fromIndex
    var high = toIndex - 1
    while (low <= high) {
        val middle = (low + high) ushr 1
        val order = comparison(get(middle))
        if (order < 0) low = middle + 1 else if (order > 0) high = middle - 1 else return middle
    }
    return -low - 1
}

interface Grouping<T, out K> {
    fun sourceIterator(): Iterator<T>
    fun keyOf(element: T): K
}

internal class KeyedGrouping<T, K>(private val source: () -> Iterator<T>, private val key: (T) -> K) : Grouping<T, K> {
    override fun sourceIterator(): Iterator<T> = source()
    override fun keyOf(element: T): K = key(element)
}

inline fun <T, K, R> Grouping<T, K>.aggregate(operation: (key: K, accumulator: R?, element: T, first: Boolean) -> R): Map<K, R> {
    val map = LinkedHashMap<K, R>()
    for (e in sourceIterator()) { val key = keyOf(e); val acc = map[key]; map[key] = operation(key, acc, e, acc == null && !map.containsKey(key)) }
    return map
}
inline fun <T, K, R> Grouping<T, K>.fold(initialValueSelector: (key: K, element: T) -> R, operation: (key: K, accumulator: R, element: T) -> R): Map<K, R> =
    aggregate<T, K, R> { key, acc, e, first -> operation(key, if (first) initialValueSelector(key, e) else acc as R, e) }
inline fun <T, K, R> Grouping<T, K>.fold(initialValue: R, operation: (accumulator: R, element: T) -> R): Map<K, R> = aggregate<T, K, R> { _, acc, e, first -> operation(if (first) initialValue else acc as R, e) }
inline fun <S, T : S, K> Grouping<T, K>.reduce(operation: (key: K, accumulator: S, element: T) -> S): Map<K, S> = aggregate<T, K, S> { key, acc, e, first -> if (first) e else operation(key, acc as S, e) }
fun <T, K> Grouping<T, K>.eachCount(): Map<K, Int> = aggregate<T, K, Int> { _, count, _, _ -> (count ?: 0) + 1 }
fun <T, K, M : MutableMap<in K, Int>> Grouping<T, K>.eachCountTo(destination: M): M { for (e in sourceIterator()) destination.merge(keyOf(e), 1) { a, b -> a + b }; return destination }
operator fun <T> Set<T>.plus(elements: Sequence<T>): Set<T> = union(elements.asIterable())
operator fun <T> Set<T>.minus(elements: Array<out T>): Set<T> = subtract(elements.asList())
operator fun <T> MutableCollection<in T>.minusAssign(elements: Array<T>) { removeAll(elements.asList()) }
operator fun <T> MutableCollection<in T>.minusAssign(elements: Sequence<T>) { removeAll(elements.toList()) }
fun <T> MutableCollection<in T>.removeAll(elements: Array<out T>): Boolean = removeAll(elements.asList())
fun <T> MutableCollection<in T>.removeAll(elements: Sequence<T>): Boolean = removeAll(elements.toList())
fun <T> MutableCollection<in T>.retainAll(elements: Array<out T>): Boolean = retainAll(elements.asList())
fun <T> MutableCollection<in T>.retainAll(elements: Sequence<T>): Boolean = retainAll(elements.toList())
