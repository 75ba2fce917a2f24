package kotlin.concurrent.atomics

import java.util.concurrent.atomic.AtomicBoolean as JavaBoolean
import java.util.concurrent.atomic.AtomicCells
import java.util.concurrent.atomic.AtomicInteger
import java.util.concurrent.atomic.AtomicIntegerArray
import java.util.concurrent.atomic.AtomicLong as JavaLong
import java.util.concurrent.atomic.AtomicLongArray as JavaLongArray
import java.util.concurrent.atomic.AtomicReference as JavaReference
import java.util.concurrent.atomic.AtomicNumber
import java.util.concurrent.atomic.AtomicNumbers
import java.util.concurrent.atomic.AtomicReferenceArray
import java.util.concurrent.atomic.AtomicVariable
import java.util.concurrent.atomic.change

@RequiresOptIn
annotation class ExperimentalAtomicApi

// On the JVM these are the classes of java.util.concurrent.atomic under other names.

sealed class Atomic<V>(internal val backing: AtomicVariable<V>) {
    fun load(): V = backing.get()
    fun store(newValue: V) { backing.set(newValue) }
    fun exchange(newValue: V): V = backing.getAndSet(newValue)
    fun compareAndSet(expectedValue: V, newValue: V): Boolean = backing.compareAndSet(expectedValue, newValue)
    fun compareAndExchange(expectedValue: V, newValue: V): V = backing.compareAndExchange(expectedValue, newValue)
    override fun toString(): String = backing.toString()
}

sealed class AtomicCounter<N : Number>(internal val number: AtomicNumber<N>) : Atomic<N>(number) {
    fun fetchAndAdd(delta: N): N = number.getAndAdd(delta)
    fun addAndFetch(delta: N): N = number.addAndGet(delta)
}

@ExperimentalAtomicApi @JvmClass("java.util.concurrent.atomic.AtomicInteger")
class AtomicInt internal constructor(backing: AtomicInteger) : AtomicCounter<Int>(backing) {
    constructor(value: Int) : this(AtomicInteger(value))
}

@ExperimentalAtomicApi @JvmClass("java.util.concurrent.atomic.AtomicLong")
class AtomicLong internal constructor(backing: JavaLong) : AtomicCounter<Long>(backing) {
    constructor(value: Long) : this(JavaLong(value))
}

@ExperimentalAtomicApi @JvmClass("java.util.concurrent.atomic.AtomicBoolean")
class AtomicBoolean(value: Boolean) : Atomic<Boolean>(JavaBoolean(value))

@ExperimentalAtomicApi @JvmClass("java.util.concurrent.atomic.AtomicReference")
class AtomicReference<T>(value: T) : Atomic<T>(JavaReference<T>(value))

fun <N : Number> AtomicCounter<N>.incrementAndFetch(): N = number.incrementAndGet()
fun <N : Number> AtomicCounter<N>.decrementAndFetch(): N = number.decrementAndGet()
fun <N : Number> AtomicCounter<N>.fetchAndIncrement(): N = number.getAndIncrement()
fun <N : Number> AtomicCounter<N>.fetchAndDecrement(): N = number.getAndDecrement()
operator fun <N : Number> AtomicCounter<N>.plusAssign(delta: N) { addAndFetch(delta) }
operator fun AtomicInt.minusAssign(delta: Int) { addAndFetch(-delta) }
operator fun AtomicLong.minusAssign(delta: Long) { addAndFetch(-delta) }
inline fun <V> Atomic<V>.update(transform: (V) -> V) { backing.change(true, transform) }
inline fun <V> Atomic<V>.updateAndFetch(transform: (V) -> V): V = backing.change(true, transform)
inline fun <V> Atomic<V>.fetchAndUpdate(transform: (V) -> V): V = backing.change(false, transform)
fun AtomicInt.asJavaAtomic(): AtomicInteger = number as AtomicInteger
fun AtomicLong.asJavaAtomic(): JavaLong = number as JavaLong
fun AtomicInteger.asKotlinAtomic(): AtomicInt = AtomicInt(this)
fun JavaLong.asKotlinAtomic(): AtomicLong = AtomicLong(this)

sealed class Atomics<V>(internal val backing: AtomicCells<V, *>) {
    val size: Int get() = backing.length()
    fun loadAt(index: Int): V = backing.get(index)
    fun storeAt(index: Int, newValue: V) { backing.set(index, newValue) }
    fun exchangeAt(index: Int, newValue: V): V = backing.getAndSet(index, newValue)
    fun compareAndSetAt(index: Int, expectedValue: V, newValue: V): Boolean = backing.compareAndSet(index, expectedValue, newValue)
    fun compareAndExchangeAt(index: Int, expectedValue: V, newValue: V): V = backing.compareAndExchange(index, expectedValue, newValue)
    override fun toString(): String = backing.toString()
}

sealed class AtomicCounters<N : Number>(internal val numbers: AtomicNumbers<N>) : Atomics<N>(numbers) {
    fun fetchAndAddAt(index: Int, delta: N): N = numbers.getAndAdd(index, delta)
    fun addAndFetchAt(index: Int, delta: N): N = numbers.addAndGet(index, delta)
}

@ExperimentalAtomicApi
class AtomicIntArray(array: IntArray) : AtomicCounters<Int>(AtomicIntegerArray(array)) {
    constructor(size: Int, init: (Int) -> Int = { 0 }) : this(IntArray(size) { init(it) })
}

@ExperimentalAtomicApi
class AtomicLongArray(array: LongArray) : AtomicCounters<Long>(JavaLongArray(array)) {
    constructor(size: Int, init: (Int) -> Long = { 0L }) : this(LongArray(size) { init(it) })
}

@ExperimentalAtomicApi
class AtomicArray<T>(array: Array<T>) : Atomics<T>(AtomicReferenceArray<T>(array)) {
    constructor(size: Int, init: (Int) -> T) : this(Array<Any?>(size) { init(it) } as Array<T>)
}

fun <N : Number> AtomicCounters<N>.incrementAndFetchAt(index: Int): N = numbers.incrementAndGet(index)
fun <N : Number> AtomicCounters<N>.decrementAndFetchAt(index: Int): N = numbers.decrementAndGet(index)
fun <N : Number> AtomicCounters<N>.fetchAndIncrementAt(index: Int): N = numbers.getAndIncrement(index)
fun <N : Number> AtomicCounters<N>.fetchAndDecrementAt(index: Int): N = numbers.getAndDecrement(index)
fun <V> Atomics<V>.updateAt(index: Int, transform: (V) -> V) { backing.updateAndGet(index, transform) }
fun <V> Atomics<V>.updateAndFetchAt(index: Int, transform: (V) -> V): V = backing.updateAndGet(index, transform)
fun <V> Atomics<V>.fetchAndUpdateAt(index: Int, transform: (V) -> V): V = backing.getAndUpdate(index, transform)
