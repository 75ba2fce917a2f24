@file:OptIn(ExperimentalAtomicApi::class)

import java.util.concurrent.atomic.*
import kotlin.concurrent.atomics.AtomicInt
import kotlin.concurrent.atomics.AtomicIntArray
import kotlin.concurrent.atomics.ExperimentalAtomicApi
import kotlin.concurrent.atomics.incrementAndFetch
import kotlin.concurrent.atomics.plusAssign
import kotlin.concurrent.atomics.update
import kotlin.concurrent.thread

fun main() {
    val int = AtomicInteger(Int.MAX_VALUE)
    println("${int.incrementAndGet()} ${int.getAndDecrement()} ${int.getAndSet(5)} ${int.getAndAdd(2)} ${int.compareAndExchange(0, 1)}")
    println("${int.getAndUpdate { it * 2 }} ${int.accumulateAndGet(3, Int::minus)} ${int.toDouble()} ${int.toLong()} ${int is Number}")
    val long = AtomicLong(1L shl 60)
    println("${long.compareAndSet(1L shl 60, Long.MAX_VALUE)} ${long.incrementAndGet()} ${long.addAndGet(Long.MAX_VALUE)} ${long.updateAndGet { it - 1 }}")
    val flag = AtomicBoolean()
    println("${flag.getAndSet(true)} ${flag.compareAndSet(false, true)} $flag")
    val empty = AtomicReference<String>()
    println("${empty.get()} ${empty.compareAndSet(null, "a")} ${empty.updateAndGet { it + "b" }} ${empty.getAndSet(null)} $empty")
    val stamped = AtomicStampedReference("a", 0)
    println("${stamped.compareAndSet(stamped.reference, "b", 1, 2)} ${stamped.compareAndSet(stamped.reference, "b", 0, 1)} ${stamped.stamp}")

    val cells = AtomicIntegerArray(3)
    val adder = LongAdder()
    val highest = LongAccumulator({ a, b -> maxOf(a, b) }, 0)
    val list = AtomicReference(listOf<Int>())
    val counter = AtomicInt(0)
    List(4) { n ->
        thread {
            repeat(3000) { cells.incrementAndGet(it % 3); adder.add(2); highest.accumulate(it.toLong() * n); counter.incrementAndFetch() }
            repeat(50) { list.updateAndGet { old -> old + n } }
        }
    }.forEach { it.join() }
    counter += 5
    counter.update { it * 2 }
    println("$cells ${cells[0]} $adder ${adder.sumThenReset()} ${highest.get()} ${list.get().size} ${counter.load()} ${counter.exchange(1)} $counter")
    println(AtomicReferenceArray<String>(2).apply { set(1, "x") })
    println(AtomicIntArray(3) { it * it }.apply { addAndFetchAt(1, 5) })
}
