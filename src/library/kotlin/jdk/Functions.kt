package java.util.function

fun interface Supplier<T> { fun get(): T }
fun interface Consumer<T> {
    fun accept(t: T)
    fun andThen(after: Consumer<in T>): Consumer<T> = Consumer<T> { accept(it); after.accept(it) }
}
fun interface BiConsumer<T, U> { fun accept(t: T, u: U) }
fun interface Function<T, R> {
    fun apply(t: T): R
    fun <V> andThen(after: Function<in R, out V>): Function<T, V> = Function<T, V> { after.apply(apply(it)) }
    fun <V> compose(before: Function<in V, out T>): Function<V, R> = Function<V, R> { apply(before.apply(it)) }
    companion object { fun <T> identity(): Function<T, T> = Function<T, T> { it } }
}
fun interface BiFunction<T, U, R> { fun apply(t: T, u: U): R }
fun interface UnaryOperator<T> : Function<T, T>
fun interface BinaryOperator<T> : BiFunction<T, T, T>
fun interface Predicate<T> {
    fun test(t: T): Boolean
    fun negate(): Predicate<T> = Predicate<T> { !test(it) }
    fun and(other: Predicate<in T>): Predicate<T> = Predicate<T> { test(it) && other.test(it) }
    fun or(other: Predicate<in T>): Predicate<T> = Predicate<T> { test(it) || other.test(it) }
}
fun interface BiPredicate<T, U> { fun test(t: T, u: U): Boolean }
fun interface BooleanSupplier { fun getAsBoolean(): Boolean }
fun interface IntSupplier { fun getAsInt(): Int }
fun interface LongSupplier { fun getAsLong(): Long }
fun interface IntConsumer { fun accept(value: Int) }
fun interface IntFunction<R> { fun apply(value: Int): R }
fun interface IntPredicate { fun test(value: Int): Boolean }
fun interface IntUnaryOperator { fun applyAsInt(operand: Int): Int }
fun interface IntBinaryOperator { fun applyAsInt(left: Int, right: Int): Int }
fun interface LongUnaryOperator { fun applyAsLong(operand: Long): Long }
fun interface LongBinaryOperator { fun applyAsLong(left: Long, right: Long): Long }
