package kotlin.comparisons

/** Compares two values, with null first. */
fun <T : Comparable<*>> compareValues(a: T?, b: T?): Int = if (a === b) 0 else if (a == null) -1 else if (b == null) 1 else (a as Comparable<Any>).compareTo(b)
fun <T> compareValuesBy(a: T, b: T, vararg selectors: (T) -> Comparable<*>?): Int = compareAll(a, b, selectors)
private fun <T> compareAll(a: T, b: T, selectors: Array<out (T) -> Comparable<*>?>): Int {
    for (selector in selectors) { val order = compareValues(selector(a), selector(b)); if (order != 0) return order }
    return 0
}

fun <T> compareBy(selector: (T) -> Comparable<*>?): Comparator<T> = Comparator<T> { a, b -> compareValues(selector(a), selector(b)) }
fun <T> compareBy(vararg selectors: (T) -> Comparable<*>?): Comparator<T> = Comparator<T> { a, b -> compareAll(a, b, selectors) }
fun <T, K> compareBy(comparator: Comparator<in K>, selector: (T) -> K): Comparator<T> = Comparator<T> { a, b -> comparator.compare(selector(a), selector(b)) }
fun <T> compareByDescending(selector: (T) -> Comparable<*>?): Comparator<T> = Comparator<T> { a, b -> compareValues(selector(b), selector(a)) }
fun <T, K> compareByDescending(comparator: Comparator<in K>, selector: (T) -> K): Comparator<T> = compareBy<T, K>(comparator, selector).reversed()
infix fun <T> Comparator<T>.then(comparator: Comparator<in T>): Comparator<T> = Comparator<T> { a, b -> val order = compare(a, b); if (order != 0) order else comparator.compare(a, b) }
infix fun <T> Comparator<T>.thenDescending(comparator: Comparator<in T>): Comparator<T> = thenComparator { a, b -> comparator.compare(b, a) }
fun <T> Comparator<T>.thenComparator(comparison: (a: T, b: T) -> Int): Comparator<T> = this then Comparator<T> { a, b -> comparison(a, b) }
fun <T> Comparator<T>.thenBy(selector: (T) -> Comparable<*>?): Comparator<T> = this then compareBy<T>(selector)
fun <T, K> Comparator<T>.thenBy(comparator: Comparator<in K>, selector: (T) -> K): Comparator<T> = this then compareBy<T, K>(comparator, selector)
fun <T> Comparator<T>.thenByDescending(selector: (T) -> Comparable<*>?): Comparator<T> = this then compareByDescending<T>(selector)
fun <T : Comparable<T>> naturalOrder(): Comparator<T> = Comparator<T> { a, b -> a.compareTo(b) }
fun <T : Comparable<T>> reverseOrder(): Comparator<T> = Comparator<T> { a, b -> b.compareTo(a) }
fun <T : Any> nullsFirst(comparator: Comparator<in T>): Comparator<T?> = nullsAt<T>(-1, comparator)
fun <T : Any> nullsLast(comparator: Comparator<in T>): Comparator<T?> = nullsAt<T>(1, comparator)
fun <T : Comparable<T>> nullsFirst(): Comparator<T?> = nullsAt<T>(-1, naturalOrder<T>())
fun <T : Comparable<T>> nullsLast(): Comparator<T?> = nullsAt<T>(1, naturalOrder<T>())
private fun <T : Any> nullsAt(side: Int, comparator: Comparator<in T>): Comparator<T?> = Comparator<T?> { a, b -> if (a === b) 0 else if (a == null) side else if (b == null) -side else comparator.compare(a, b) }

fun <T : Comparable<T>> maxOf(a: T, b: T): T = greater(a, b)
fun <T : Comparable<T>> minOf(a: T, b: T): T = lesser(a, b)
fun <T : Comparable<T>> maxOf(a: T, vararg other: T): T { var best = a; for (e in other) best = greater(best, e); return best }
fun <T : Comparable<T>> minOf(a: T, vararg other: T): T { var best = a; for (e in other) best = lesser(best, e); return best }
fun <T> maxOf(a: T, b: T, comparator: Comparator<in T>): T = if (comparator.compare(a, b) >= 0) a else b
fun <T> minOf(a: T, b: T, comparator: Comparator<in T>): T = if (comparator.compare(a, b) <= 0) a else b
inline fun maxOf(a: Int, b: Int): Int = if (a >= b) a else b
inline fun minOf(a: Int, b: Int): Int = if (a <= b) a else b
inline fun maxOf(a: Long, b: Long): Long = if (a >= b) a else b
inline fun minOf(a: Long, b: Long): Long = if (a <= b) a else b
