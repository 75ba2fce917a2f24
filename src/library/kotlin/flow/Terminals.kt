package kotlinx.coroutines.flow

import kotlinx.coroutines.*
import kotlinx.coroutines.flow.internal.*

/** Runs the flow, and ignores its values. */
suspend fun Flow<*>.collect(): Unit = collect(NopCollector)

/** Collects the flow in a new coroutine of [scope]. */
fun <T> Flow<T>.launchIn(scope: CoroutineScope): Job {
    nameNextCoroutine("launchIn")
    return scope.launch { collect(NopCollector) }
}

/** Collects the flow, giving [action] each value with its position. */
suspend fun <T> Flow<T>.collectIndexed(action: suspend (index: Int, value: T) -> Unit) {
    var count = 0
    collect { action(if (count < 0) throw ArithmeticException("Index overflow has happened") else count++, it) }
}

/** Like `collect`, but a new value cancels [action] for the one before. */
suspend fun <T> Flow<T>.collectLatest(action: suspend (value: T) -> Unit): Unit =
    latest<T, Unit>("collectLatest") { emit(action(it)) }.buffer(0).collect(NopCollector)

/** Collects [flow], and emits all its values. */
suspend fun <T> FlowCollector<T>.emitAll(flow: Flow<T>) {
    ensureNotFailed()
    flow.collect(this)
}

/** Collects the flow, and gives the last result of [operation]. */
suspend fun <T, R> Flow<T>.fold(initial: R, operation: suspend (acc: R, value: T) -> R): R {
    var sum = initial
    collect { sum = operation(sum, it) }
    return sum
}

/** Like `fold`, starting from the first value. */
suspend fun <S, T : S> Flow<T>.reduce(operation: suspend (accumulator: S, value: T) -> S): S =
    present<S>(fold<T, Any?>(Absent) { sum, value -> if (sum === Absent) value else operation(sum as S, value) }, "Empty flow can't be reduced")

/** Collects the flow, and counts its values. */
suspend fun <T> Flow<T>.count(): Int = fold<T, Int>(0) { count, _ -> count + 1 }
suspend fun <T> Flow<T>.count(predicate: suspend (T) -> Boolean): Int = filter<T>(predicate).count<T>()

/** The first value. The upstream is then stopped with an exception. */
suspend fun <T> Flow<T>.first(): T = present<T>(find<T> { true }, "Expected at least one element")
/** The first value that matches. The upstream is then stopped with an exception. */
suspend fun <T> Flow<T>.first(predicate: suspend (T) -> Boolean): T = present<T>(find<T>(predicate), "Expected at least one element matching the predicate")
/** The first value, after which the flow is cancelled; or null if there is none. */
suspend fun <T> Flow<T>.firstOrNull(): T? = orNull<T>(find<T> { true })
suspend fun <T> Flow<T>.firstOrNull(predicate: suspend (T) -> Boolean): T? = orNull<T>(find<T>(predicate))

/** Collects the flow, and gives its last value. */
suspend fun <T> Flow<T>.last(): T = present<T>(fold<T, Any?>(Absent) { _, value -> value }, "Expected at least one element")
suspend fun <T> Flow<T>.lastOrNull(): T? = fold<T, T?>(null) { _, value -> value }

/** The only value. It fails if there are none, or more. */
suspend fun <T> Flow<T>.single(): T = present<T>(
    fold<T, Any?>(Absent) { earlier, value -> if (earlier === Absent) value else throw IllegalArgumentException("Flow has more than one element") },
    "Flow is empty",
)

suspend fun <T> Flow<T>.singleOrNull(): T? {
    var only: Any? = Absent
    collectWhile<T> { value ->
        only = if (only === Absent) value else Absent
        only !== Absent
    }
    return orNull<T>(only)
}

suspend fun <T> Flow<T>.any(predicate: suspend (T) -> Boolean): Boolean = find<T>(predicate) !== Absent
suspend fun <T> Flow<T>.all(predicate: suspend (T) -> Boolean): Boolean = none<T> { !predicate(it) }
suspend fun <T> Flow<T>.none(predicate: suspend (T) -> Boolean): Boolean = !any<T>(predicate)

private suspend fun <T> Flow<T>.find(predicate: suspend (T) -> Boolean): Any? {
    var found: Any? = Absent
    collectWhile<T> { value ->
        val matches = predicate(value)
        if (matches) found = value
        !matches
    }
    return found
}

private fun <T> present(value: Any?, complaint: String): T = if (value === Absent) throw NoSuchElementException(complaint) else value as T
private fun <T> orNull(value: Any?): T? = if (value === Absent) null else value as T

/** Collects the flow to its end, into a list. */
suspend fun <T> Flow<T>.toList(destination: MutableList<T> = ArrayList<T>()): List<T> = toCollection<T, MutableList<T>>(destination)
suspend fun <T> Flow<T>.toSet(destination: MutableSet<T> = LinkedHashSet<T>()): Set<T> = toCollection<T, MutableSet<T>>(destination)
suspend fun <T, C : MutableCollection<in T>> Flow<T>.toCollection(destination: C): C = into<T, C>(destination) { destination.add(it) }

private suspend fun <T, D> Flow<T>.into(destination: D, collector: FlowCollector<T>): D {
    collect(collector)
    return destination
}

suspend fun <T, K, V> Flow<T>.associate(transform: suspend (T) -> Pair<K, V>): Map<K, V> = associateTo(LinkedHashMap<K, V>(), transform)
suspend fun <T, K> Flow<T>.associateBy(keySelector: suspend (T) -> K): Map<K, T> = associateByTo(LinkedHashMap<K, T>(), keySelector)
suspend fun <T, K, V> Flow<T>.associateBy(keySelector: suspend (T) -> K, valueTransform: suspend (T) -> V): Map<K, V> =
    associateByTo(LinkedHashMap<K, V>(), keySelector, valueTransform)
suspend fun <K, V> Flow<K>.associateWith(valueSelector: suspend (K) -> V): Map<K, V> = associateWithTo(LinkedHashMap<K, V>(), valueSelector)
suspend fun <T, K> Flow<T>.groupBy(keySelector: suspend (T) -> K): Map<K, List<T>> = groupByTo(LinkedHashMap<K, MutableList<T>>(), keySelector)
suspend fun <T, K, V> Flow<T>.groupBy(keySelector: suspend (T) -> K, valueTransform: suspend (T) -> V): Map<K, List<V>> =
    groupByTo(LinkedHashMap<K, MutableList<V>>(), keySelector, valueTransform)

suspend fun <T, K, V, M : MutableMap<in K, in V>> Flow<T>.associateTo(destination: M, transform: suspend (T) -> Pair<K, V>): M =
    into<T, M>(destination) { val (key, value) = transform(it); destination.put(key, value) }
suspend fun <T, K, M : MutableMap<in K, in T>> Flow<T>.associateByTo(destination: M, keySelector: suspend (T) -> K): M =
    into<T, M>(destination) { destination.put(keySelector(it), it) }
suspend fun <T, K, V, M : MutableMap<in K, in V>> Flow<T>.associateByTo(destination: M, keySelector: suspend (T) -> K, valueTransform: suspend (T) -> V): M =
    into<T, M>(destination) { destination.put(keySelector(it), valueTransform(it)) }
suspend fun <K, V, M : MutableMap<in K, in V>> Flow<K>.associateWithTo(destination: M, valueSelector: suspend (K) -> V): M =
    into<K, M>(destination) { destination.put(it, valueSelector(it)) }
suspend fun <T, K, M : MutableMap<in K, MutableList<T>>> Flow<T>.groupByTo(destination: M, keySelector: suspend (T) -> K): M =
    groupByTo<T, K, T, M>(destination, keySelector) { it }
suspend fun <T, K, V, M : MutableMap<in K, MutableList<V>>> Flow<T>.groupByTo(destination: M, keySelector: suspend (T) -> K, valueTransform: suspend (T) -> V): M =
    into<T, M>(destination) { (destination as MutableMap<K, MutableList<V>>).getOrPut(keySelector(it)) { ArrayList<V>() }.add(valueTransform(it)) }
