package java.util.concurrent.atomic

import java.util.function.BinaryOperator
import java.util.function.IntBinaryOperator
import java.util.function.IntUnaryOperator
import java.util.function.LongBinaryOperator
import java.util.function.LongUnaryOperator
import java.util.function.UnaryOperator

/** What every atomic variable can do. The natives work on the object's first field. */
internal sealed interface AtomicVariable<V> {
    @Native("atomic.load") external fun get(): V
    @Native("atomic.load") external fun getPlain(): V
    @Native("atomic.load") external fun getAcquire(): V
    @Native("atomic.store") external fun set(newValue: V)
    @Native("atomic.store") external fun lazySet(newValue: V)
    @Native("atomic.swap") external fun getAndSet(newValue: V): V
    /** Sets the value only if it is still [expectedValue], and says whether it did. Objects compare by identity. */
    @Native("atomic.compareAndSet") external fun compareAndSet(expectedValue: V, newValue: V): Boolean
    @Native("atomic.compareAndSet") external fun weakCompareAndSet(expectedValue: V, newValue: V): Boolean
    @Native("atomic.compareAndExchange") external fun compareAndExchange(expectedValue: V, newValue: V): V
}

/** Retries until no other thread comes between the read and the write. */
internal inline fun <V> AtomicVariable<V>.change(givesNew: Boolean, update: (V) -> V): V {
    while (true) {
        val old = get()
        val new = update(old)
        if (compareAndSet(old, new)) return if (givesNew) new else old
    }
}

/** A Number that is whatever `current` gives. */
internal sealed class ChangingNumber : Number() {
    internal abstract fun current(): Number
    override fun toInt(): Int = current().toInt()
    override fun toLong(): Long = current().toLong()
    override fun toFloat(): Float = current().toFloat()
    override fun toDouble(): Double = current().toDouble()
    override fun toShort(): Short = current().toShort()
    override fun toByte(): Byte = current().toByte()
    override fun toString(): String = current().toString()
}

internal sealed class AtomicNumber<N : Number>(@Volatile private var held: N) : ChangingNumber(), AtomicVariable<N> {
    @Native("atomic.incrementAndGet") external fun incrementAndGet(): N
    @Native("atomic.decrementAndGet") external fun decrementAndGet(): N
    @Native("atomic.getAndIncrement") external fun getAndIncrement(): N
    @Native("atomic.getAndDecrement") external fun getAndDecrement(): N
    @Native("atomic.addAndGet") external fun addAndGet(delta: N): N
    @Native("atomic.getAndAdd") external fun getAndAdd(delta: N): N
    override fun current(): Number = held
}

/** An Int that threads can update without losing each other's changes. */
open class AtomicInteger(initialValue: Int = 0) : AtomicNumber<Int>(initialValue) {
    fun updateAndGet(update: IntUnaryOperator): Int = change(true) { update.applyAsInt(it) }
    fun getAndUpdate(update: IntUnaryOperator): Int = change(false) { update.applyAsInt(it) }
    fun accumulateAndGet(x: Int, combine: IntBinaryOperator): Int = change(true) { combine.applyAsInt(it, x) }
    fun getAndAccumulate(x: Int, combine: IntBinaryOperator): Int = change(false) { combine.applyAsInt(it, x) }
}

/** A Long that threads can update without losing each other's changes. */
open class AtomicLong(initialValue: Long = 0L) : AtomicNumber<Long>(initialValue) {
    fun updateAndGet(update: LongUnaryOperator): Long = change(true) { update.applyAsLong(it) }
    fun getAndUpdate(update: LongUnaryOperator): Long = change(false) { update.applyAsLong(it) }
    fun accumulateAndGet(x: Long, combine: LongBinaryOperator): Long = change(true) { combine.applyAsLong(it, x) }
    fun getAndAccumulate(x: Long, combine: LongBinaryOperator): Long = change(false) { combine.applyAsLong(it, x) }
}

/** A flag that exactly one of several racing threads can flip. */
open class AtomicBoolean(@Volatile private var held: Boolean = false) : AtomicVariable<Boolean> {
    override fun toString(): String = held.toString()
}

/** A reference that threads can replace without losing each other's changes. */
open class AtomicReference<V>(@Volatile private var held: V? = null) : AtomicVariable<V!> {
    fun updateAndGet(update: UnaryOperator<V>): V! = change(true) { update.apply(it) }
    fun getAndUpdate(update: UnaryOperator<V>): V! = change(false) { update.apply(it) }
    fun accumulateAndGet(x: V, combine: BinaryOperator<V>): V! = change(true) { combine.apply(it, x) }
    fun getAndAccumulate(x: V, combine: BinaryOperator<V>): V! = change(false) { combine.apply(it, x) }
    override fun toString(): String = "$held"
}

/** A reference and a number that change together. */
open class AtomicStampedReference<V>(initialRef: V, initialStamp: Int) {
    private val both: AtomicReference<Pair<V, Int>> = AtomicReference<Pair<V, Int>>(Pair(initialRef, initialStamp))
    fun getReference(): V! = both.get().first
    fun getStamp(): Int = both.get().second
    fun get(stampHolder: IntArray): V! { val now = both.get(); stampHolder[0] = now.second; return now.first }
    fun set(newReference: V, newStamp: Int) { both.set(Pair(newReference, newStamp)) }
    fun compareAndSet(expectedReference: V, newReference: V, expectedStamp: Int, newStamp: Int): Boolean {
        val now = both.get()
        return now.first === expectedReference && now.second == expectedStamp && both.compareAndSet(now, Pair(newReference, newStamp))
    }
}

internal sealed class AtomicCells<V, C : AtomicVariable<V>>(internal val cells: Array<C>) {
    fun length(): Int = cells.size
    operator fun get(i: Int): V = cells[i].get()
    operator fun set(i: Int, newValue: V) { cells[i].set(newValue) }
    fun lazySet(i: Int, newValue: V) { cells[i].set(newValue) }
    fun getAndSet(i: Int, newValue: V): V = cells[i].getAndSet(newValue)
    fun compareAndSet(i: Int, expectedValue: V, newValue: V): Boolean = cells[i].compareAndSet(expectedValue, newValue)
    fun compareAndExchange(i: Int, expectedValue: V, newValue: V): V = cells[i].compareAndExchange(expectedValue, newValue)
    fun updateAndGet(i: Int, update: (V) -> V): V = cells[i].change(true) { update(it) }
    fun getAndUpdate(i: Int, update: (V) -> V): V = cells[i].change(false) { update(it) }
    fun accumulateAndGet(i: Int, x: V, combine: (V, V) -> V): V = cells[i].change(true) { combine(it, x) }
    fun getAndAccumulate(i: Int, x: V, combine: (V, V) -> V): V = cells[i].change(false) { combine(it, x) }
    override fun toString(): String = cells.asList().toString()
}

internal sealed class AtomicNumbers<N : Number>(numbers: Array<AtomicNumber<N>>) : AtomicCells<N, AtomicNumber<N>>(numbers) {
    fun incrementAndGet(i: Int): N = cells[i].incrementAndGet()
    fun decrementAndGet(i: Int): N = cells[i].decrementAndGet()
    fun getAndIncrement(i: Int): N = cells[i].getAndIncrement()
    fun getAndDecrement(i: Int): N = cells[i].getAndDecrement()
    fun addAndGet(i: Int, delta: N): N = cells[i].addAndGet(delta)
    fun getAndAdd(i: Int, delta: N): N = cells[i].getAndAdd(delta)
}

open class AtomicIntegerArray(array: IntArray) :
    AtomicNumbers<Int>(Array<AtomicNumber<Int>>(array.size) { AtomicInteger(array[it]) }) {
    constructor(length: Int) : this(IntArray(length))
}

open class AtomicLongArray(array: LongArray) :
    AtomicNumbers<Long>(Array<AtomicNumber<Long>>(array.size) { AtomicLong(array[it]) }) {
    constructor(length: Int) : this(LongArray(length))
}

open class AtomicReferenceArray<E>(array: Array<out E?>) :
    AtomicCells<E!, AtomicReference<E>>(Array<AtomicReference<E>>(array.size) { AtomicReference<E>(array[it]) }) {
    constructor(length: Int) : this(arrayOfNulls<Any>(length) as Array<E?>)
}

/** A sum that many threads add to. */
open class LongAdder : ChangingNumber() {
    private val total: AtomicLong = AtomicLong()
    fun add(x: Long) { total.addAndGet(x) }
    fun increment() { add(1L) }
    fun decrement() { add(-1L) }
    fun sum(): Long = total.get()
    fun reset() { total.set(0L) }
    fun sumThenReset(): Long = total.getAndSet(0L)
    override fun current(): Number = sum()
}

open class DoubleAdder : ChangingNumber() {
    private val total: AtomicReference<Double> = AtomicReference<Double>(0.0)
    fun add(x: Double) { total.change(true) { it + x } }
    fun sum(): Double = total.get()
    fun reset() { total.set(0.0) }
    fun sumThenReset(): Double = total.getAndSet(0.0)
    override fun current(): Number = sum()
}

open class LongAccumulator(private val combine: LongBinaryOperator, private val identity: Long) : ChangingNumber() {
    private val total: AtomicLong = AtomicLong(identity)
    fun accumulate(x: Long) { total.accumulateAndGet(x, combine) }
    fun get(): Long = total.get()
    fun reset() { total.set(identity) }
    fun getThenReset(): Long = total.getAndSet(identity)
    override fun current(): Number = get()
}
