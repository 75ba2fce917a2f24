package java.util.stream

import java.util.Optional
import java.util.function.*
import java.util.function.Function

/** The sequential core of Java's streams. The stages of one pipeline share their close handlers. */
class Stream<T> internal constructor(private var unread: Sequence<T>?, private val closers: ArrayList<Runnable> = ArrayList()) : AutoCloseable {
    private fun take(): Sequence<T> = checkNotNull(unread) { "stream has already been operated upon or closed" }.also { unread = null }
    private fun <R> stage(elements: Sequence<R>): Stream<R> = Stream<R>(elements, closers)

    fun filter(predicate: Predicate<in T>): Stream<T> = stage(take().filter { predicate.test(it) })
    fun <R> map(mapper: Function<in T, out R>): Stream<R> = stage<R>(take().map { mapper.apply(it) })
    fun peek(action: Consumer<in T>): Stream<T> = stage(take().onEach { action.accept(it) })
    fun limit(count: Long): Stream<T> = stage(take().take(minOf(count, Int.MAX_VALUE.toLong()).toInt()))
    fun distinct(): Stream<T> = stage(take().distinct())
    fun onClose(handler: Runnable): Stream<T> = also { closers.add(handler) }

    operator fun iterator(): Iterator<T> = take().iterator()
    fun forEach(action: Consumer<in T>) { for (element in take()) action.accept(element) }
    fun toList(): List<T> = take().toList()
    fun findFirst(): Optional<T> = Optional.ofNullable<T>(take().firstOrNull())
    fun anyMatch(predicate: Predicate<in T>): Boolean = take().any { predicate.test(it) }
    fun allMatch(predicate: Predicate<in T>): Boolean = take().all { predicate.test(it) }
    fun reduce(identity: T, accumulator: BinaryOperator<T>): T = take().fold(identity) { total, next -> accumulator.apply(total, next) }

    override fun close() {
        unread = null
        while (closers.isNotEmpty()) closers.removeAt(0).run()
    }

    companion object {
        fun <T> of(vararg values: T): Stream<T> = Stream<T>(values.asSequence())
        fun <T> empty(): Stream<T> = Stream<T>(emptySequence())
        fun <T> generate(supplier: Supplier<out T>): Stream<T> = Stream<T>(sequence<T> { while (true) yield(supplier.get()) })
    }
}
