package kotlin.sequences

import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlin.random.Random

/** Values that are computed one at a time, as they are asked for. */
interface Sequence<out T> { operator fun iterator(): Iterator<T> }

internal open class SequenceOf<T>(private val make: () -> Iterator<T>) : Sequence<T> { override fun iterator(): Iterator<T> = make() }

/** An iterator that implements `nextOrMissing` with [pull], and so keeps a value only between `hasNext` and `next`. */
private abstract class Stage<T> : Iterator<T> {
    /** Null once it is done. */
    var upcoming: Any? = Missing
    var isDone: Boolean = false
    override fun hasNext(): Boolean { if (upcoming === Missing) { val value = nextOrMissing(); if (value !== Missing) upcoming = value }; return !isDone }
    override fun next(): T { val value = nextOrMissing(); return if (value === Missing) throw NoSuchElementException() else value as T }
    fun takeUpcoming(): Any? { if (isDone) return Missing; val value = upcoming; upcoming = Missing; return value }
    inline fun pull(compute: () -> Any?): Any? {
        if (upcoming !== Missing) return takeUpcoming()
        val value = compute()
        if (value === Missing) { upcoming = null; isDone = true }
        return value
    }
}

/** Asks [compute] for each value, until it gives `Missing`. */
private class PullIterator<T>(private val compute: () -> Any?) : Stage<T>() { override fun nextOrMissing(): Any? = pull { compute() } }

private class FilteringIterator<T>(private val all: Iterator<T>, private val predicate: (T) -> Boolean) : Stage<T>() {
    override fun nextOrMissing(): Any? = pull { for (e in all) if (predicate(e)) return e; Missing }
}

private fun <T, R> Sequence<T>.through(stage: (Iterator<T>) -> Iterator<R>): Sequence<R> = SequenceOf<R> { stage(iterator()) }
private fun <T> Sequence<T>.collected(change: (MutableList<T>) -> List<T>): Sequence<T> = SequenceOf<T> { change(toMutableList()).iterator() }

fun <T> Sequence(iterator: () -> Iterator<T>): Sequence<T> = SequenceOf<T>(iterator)
fun <T> emptySequence(): Sequence<T> = SequenceOf<T> { EmptyIterator }
fun <T> sequenceOf(vararg elements: T): Sequence<T> = elements.asSequence()
fun <T> Sequence<T>?.orEmpty(): Sequence<T> = this ?: emptySequence<T>()
fun <T> Iterator<T>.asSequence(): Sequence<T> = SequenceOf<T> { this }.constrainOnce()
fun <T> Sequence<T>.constrainOnce(): Sequence<T> { var isUsed = false; return SequenceOf<T> { check(!isUsed) { "This sequence can be consumed only once." }; isUsed = true; iterator() } }
fun <T : Any> generateSequence(nextFunction: () -> T?): Sequence<T> = PullIterator<T> { nextFunction() ?: Missing }.asSequence()
/** The sequence of [seed], then [nextFunction] of it, and so on until that gives null. */
fun <T : Any> generateSequence(seed: T?, nextFunction: (T) -> T?): Sequence<T> = generated<T>({ seed }, nextFunction)
fun <T : Any> generateSequence(seedFunction: () -> T?, nextFunction: (T) -> T?): Sequence<T> = generated<T>(seedFunction, nextFunction)
private fun <T : Any> generated(seed: () -> T?, next: (T) -> T?): Sequence<T> = SequenceOf<T> { GeneratingIterator<T>(seed, next) }

private class GeneratingIterator<T : Any>(private val seed: () -> T?, private val following: (T) -> T?) : Stage<T>() {
    private var last: T? = null
    override fun nextOrMissing(): Any? = pull { val previous = last; val value = if (previous == null) seed() else following(previous); last = value; value ?: Missing }
}

fun <T, R> Sequence<T>.map(transform: (T) -> R): Sequence<R> = SequenceOf<R> { MappingIterator<T, R>(iterator(), transform) }
fun <T, R> Sequence<T>.mapIndexed(transform: (index: Int, T) -> R): Sequence<R> = SequenceOf<R> { var i = 0; MappingIterator<T, R>(iterator()) { transform(i++, it) } }
fun <T, R : Any> Sequence<T>.mapNotNull(transform: (T) -> R?): Sequence<R> = map(transform).filterNotNull()
fun <T, R : Any> Sequence<T>.mapIndexedNotNull(transform: (index: Int, T) -> R?): Sequence<R> = mapIndexed(transform).filterNotNull()
fun <T> Sequence<T>.withIndex(): Sequence<IndexedValue<T>> = through<T, IndexedValue<T>> { it.withIndex() }
fun <T> Sequence<T>.onEach(action: (T) -> Unit): Sequence<T> = map { action(it); it }
fun <T> Sequence<T>.onEachIndexed(action: (index: Int, T) -> Unit): Sequence<T> = mapIndexed { i, e -> action(i, e); e }
fun <T> Sequence<T>.filter(predicate: (T) -> Boolean): Sequence<T> = SequenceOf<T> { FilteringIterator<T>(iterator(), predicate) }
fun <T> Sequence<T>.filterNot(predicate: (T) -> Boolean): Sequence<T> = filter { !predicate(it) }
fun <T> Sequence<T>.filterIndexed(predicate: (index: Int, T) -> Boolean): Sequence<T> = SequenceOf<T> { var i = 0; filter { predicate(i++, it) }.iterator() }
fun <T : Any> Sequence<T?>.filterNotNull(): Sequence<T> = filter { it != null } as Sequence<T>
inline fun <reified R> Sequence<*>.filterIsInstance(): Sequence<R> = filter { it is R } as Sequence<R>
fun <T> Sequence<T>.take(n: Int): Sequence<T> = if (elementCount(n) == 0) emptySequence<T>() else SequenceOf<T> { TakingIterator<T>(iterator(), n) }
fun <T> Sequence<T>.takeWhile(predicate: (T) -> Boolean): Sequence<T> = through<T, T> { all -> PullIterator<T> { val e = all.nextOrMissing(); if (e !== Missing && predicate(e as T)) e else Missing } }
fun <T> Sequence<T>.drop(n: Int): Sequence<T> { elementCount(n); return filterIndexed { i, _ -> i >= n } }
fun <T> Sequence<T>.dropWhile(predicate: (T) -> Boolean): Sequence<T> = SequenceOf<T> { var dropping = true; filter { dropping = dropping && predicate(it); !dropping }.iterator() }
fun <T> Sequence<T>.distinct(): Sequence<T> = distinctBy { it }
fun <T, K> Sequence<T>.distinctBy(selector: (T) -> K): Sequence<T> = SequenceOf<T> { val seen = HashSet<K>(); filter { seen.add(selector(it)) }.iterator() }
fun <T> Sequence<T>.ifEmpty(defaultValue: () -> Sequence<T>): Sequence<T> = through<T, T> { if (it.hasNext()) it else defaultValue().iterator() }

private class TakingIterator<T>(private val source: Iterator<T>, private var left: Int) : Iterator<T> {
    override fun hasNext(): Boolean = left > 0 && source.hasNext()
    override fun next(): T { if (left == 0) throw NoSuchElementException(); left--; return source.next() }
    override fun nextOrMissing(): Any? { if (left == 0) return Missing; left--; return source.nextOrMissing() }
}

@OverloadResolutionByLambdaReturnType
fun <T, R> Sequence<T>.flatMap(transform: (T) -> Iterable<R>): Sequence<R> = chained<T, R> { transform(it).iterator() }
fun <T, R> Sequence<T>.flatMap(transform: (T) -> Sequence<R>): Sequence<R> = chained<T, R> { transform(it).iterator() }
fun <T, R> Sequence<T>.flatMapIndexed(transform: (index: Int, T) -> Iterable<R>): Sequence<R> = mapIndexed(transform).flatten()
@OverloadResolutionByLambdaReturnType
fun <T, R> Sequence<T>.flatMapIndexed(transform: (index: Int, T) -> Sequence<R>): Sequence<R> = mapIndexed(transform).flatten()
fun <T> Sequence<Iterable<T>>.flatten(): Sequence<T> = chained<Iterable<T>, T> { it.iterator() }
fun <T> Sequence<Sequence<T>>.flatten(): Sequence<T> = chained<Sequence<T>, T> { it.iterator() }
private fun <T, R> Sequence<T>.chained(open: (T) -> Iterator<R>): Sequence<R> = through<T, R> { ChainIterator<T, R>(it, open) }

private class ChainIterator<T, R>(private val outer: Iterator<T>, private val open: (T) -> Iterator<R>) : Iterator<R> {
    private var inner: Iterator<R> = EmptyIterator
    override fun hasNext(): Boolean { while (!inner.hasNext()) if (outer.hasNext()) inner = open(outer.next()) else return false; return true }
    override fun next(): R = if (hasNext()) inner.next() else throw NoSuchElementException()
}

operator fun <T> Sequence<T>.plus(elements: Sequence<T>): Sequence<T> = sequenceOf(this, elements).flatten()
operator fun <T> Sequence<T>.plus(elements: Iterable<T>): Sequence<T> = this + elements.asSequence()
operator fun <T> Sequence<T>.plus(element: T): Sequence<T> = this + sequenceOf<T>(element)
operator fun <T> Sequence<T>.minus(elements: Iterable<T>): Sequence<T> = filter { it !in elements }
operator fun <T> Sequence<T>.minus(element: T): Sequence<T> = SequenceOf<T> { var isRemoved = false; filter { if (isRemoved || it != element) true else { isRemoved = true; false } }.iterator() }
infix fun <T, R> Sequence<T>.zip(other: Sequence<R>): Sequence<Pair<T, R>> = zip(other) { a, b -> Pair(a, b) }
fun <T, R, V> Sequence<T>.zip(other: Sequence<R>, transform: (a: T, b: R) -> V): Sequence<V> = through<T, V> { first ->
    val second = other.iterator()
    PullIterator<V> { if (first.hasNext() && second.hasNext()) transform(first.next(), second.next()) else Missing }
}
fun <T, R> Sequence<Pair<T, R>>.unzip(): Pair<List<T>, List<R>> = toList().unzip()
fun <T> Sequence<T>.zipWithNext(): Sequence<Pair<T, T>> = zipWithNext { a, b -> Pair(a, b) }
fun <T, R> Sequence<T>.zipWithNext(transform: (a: T, b: T) -> R): Sequence<R> = SequenceOf<R> { PairingIterator<T, R>(iterator(), transform) }

private class PairingIterator<T, R>(private val all: Iterator<T>, private val transform: (T, T) -> R) : Stage<R>() {
    private var last: Any? = Missing
    override fun nextOrMissing(): Any? = pull {
        var before = last
        if (before === Missing) before = all.nextOrMissing()
        val after = if (before === Missing) before else all.nextOrMissing()
        last = after
        if (after === Missing) after else transform(before as T, after as T)
    }
}

fun <T, R> Sequence<T>.runningFold(initial: R, operation: (acc: R, T) -> R): Sequence<R> = SequenceOf<R> { var acc = initial; (sequenceOf<R>(initial) + map { acc = operation(acc, it); acc }).iterator() }
fun <T, R> Sequence<T>.scan(initial: R, operation: (acc: R, T) -> R): Sequence<R> = runningFold(initial, operation)
fun <S, T : S> Sequence<T>.runningReduce(operation: (acc: S, T) -> S): Sequence<S> = SequenceOf<S> { var acc: Any? = Missing; map { acc = if (acc === Missing) it else operation(acc as S, it); acc as S }.iterator() }
fun <T> Sequence<T>.chunked(size: Int): Sequence<List<T>> = windowed(size, size, true)
fun <T, R> Sequence<T>.chunked(size: Int, transform: (List<T>) -> R): Sequence<R> = chunked(size).map(transform)
fun <T, R> Sequence<T>.windowed(size: Int, step: Int = 1, partialWindows: Boolean = false, transform: (List<T>) -> R): Sequence<R> = windowed(size, step, partialWindows).map(transform)
fun <T> Sequence<T>.windowed(size: Int, step: Int = 1, partialWindows: Boolean = false): Sequence<List<T>> {
    require(size > 0 && step > 0) { if (size != step) "Both size $size and step $step must be greater than zero." else "size $size must be greater than zero." }
    return through<T, List<T>> { all -> if (all.hasNext()) WindowIterator<T>(all, size, step, partialWindows) else EmptyIterator }
}

private class WindowIterator<T>(private val all: Iterator<T>, private val size: Int, private val step: Int, private val takesPartial: Boolean) : Stage<List<T>>() {
    private val window: ArrayList<T> = ArrayList<T>()
    override fun nextOrMissing(): Any? = pull {
        var count = window.size
        if (count > 0) {
            window.closeGap(0, if (step < count) step else count)
            count -= step
            while (count < 0) if (all.hasNext()) { all.next(); count++ } else count = 0
        }
        for (e in all) { window.add(e); if (++count == size) break }
        if (count == size || takesPartial && count > 0) ArrayList<T>(window) else Missing
    }
}

fun <T : Comparable<T>> Sequence<T>.sorted(): Sequence<T> = collected { it.sorted() }
fun <T : Comparable<T>> Sequence<T>.sortedDescending(): Sequence<T> = collected { it.sortedDescending() }
fun <T> Sequence<T>.sortedWith(comparator: Comparator<in T>): Sequence<T> = collected { it.sortedWith(comparator) }
fun <T, R : Comparable<R>> Sequence<T>.sortedBy(selector: (T) -> R?): Sequence<T> = sortedWith(compareBy<T>(selector))
fun <T, R : Comparable<R>> Sequence<T>.sortedByDescending(selector: (T) -> R?): Sequence<T> = sortedWith(compareByDescending<T>(selector))
fun <T> Sequence<T>.shuffled(random: Random = Random): Sequence<T> = SequenceOf<T> {
    val left = toMutableList()
    PullIterator<T> { if (left.isEmpty()) Missing else { left.swap(random.nextInt(left.size), left.size - 1); left.removeLast() } }
}

/** A sequence whose [block] runs on demand, up to its next `yield`. */
fun <T> sequence(block: suspend SequenceScope<T>.() -> Unit): Sequence<T> = SequenceOf<T> { iterator<T>(block) }
/** An iterator whose [block] runs on demand, up to its next `yield`. */
fun <T> iterator(block: suspend SequenceScope<T>.() -> Unit): Iterator<T> {
    val iterator = SequenceBuilderIterator<T>()
    iterator.nextStep = block.createCoroutineUnintercepted(iterator, iterator)
    return iterator
}

@RestrictsSuspension
abstract class SequenceScope<in T> internal constructor() {
    /** Hands [value] to the consumer, and suspends until it asks for another. */
    abstract suspend fun yield(value: T)
    abstract suspend fun yieldAll(iterator: Iterator<T>)
    suspend fun yieldAll(elements: Iterable<T>): Unit = yieldAll(elements.iterator())
    suspend fun yieldAll(sequence: Sequence<T>): Unit = yieldAll(sequence.iterator())
}

private class SequenceBuilderIterator<T> : SequenceScope<T>(), Iterator<T>, Continuation<Unit> {
    /** Null while the block runs, and once it has ended. `sequences.rs` knows the order of these two. */
    var nextStep: Continuation<Unit>? = null
    private var upcoming: Any? = Missing
    private var batch: Iterator<T>? = null
    private var isDone: Boolean = false
    private val proceed: Result<Unit> = Result<Unit>(Unit)

    override val context: CoroutineContext get() = EmptyCoroutineContext
    override fun resumeWith(result: Result<Unit>) { result.getOrThrow(); isDone = true }
    external override suspend fun yield(value: T)
    override suspend fun yieldAll(iterator: Iterator<T>): Unit = suspendCoroutineUninterceptedOrReturn<Unit> { if (iterator.hasNext()) { batch = iterator; nextStep = it; COROUTINE_SUSPENDED } else Unit }

    override fun hasNext(): Boolean {
        while (upcoming === Missing) {
            val rest = batch
            if (rest != null) { if (rest.hasNext()) break; batch = null }
            val step = nextStep ?: if (isDone) return false else throw IllegalStateException("Iterator has failed.")
            nextStep = null
            step.resumeWith(proceed)
        }
        return true
    }
    override fun next(): T { val value = nextOrMissing(); return if (value === Missing) throw NoSuchElementException() else value as T }
    override fun nextOrMissing(): Any? {
        if (!hasNext()) return Missing
        val value = upcoming
        upcoming = Missing
        return if (value === Missing) batch!!.next() else value
    }
}
