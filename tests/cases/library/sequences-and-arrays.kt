fun show(vararg values: Any?) = println(values.joinToString(" | "))
fun fails(block: () -> Any?) = println(runCatching(block).fold({ "no failure: $it" }, { "$it" }))

fun main() {
    val naturals = generateSequence(1) { it + 1 }
    show(naturals.map { it * it }.filter { it % 2 == 1 }.drop(1).take(3).toList(), naturals.takeWhile { it < 4 }.sum(), naturals.dropWhile { it < 4 }.first(), naturals.elementAt(9))
    show(naturals.chunked(2).take(2).toList(), naturals.windowed(3, 2).take(2).toList(), naturals.zipWithNext().first(), naturals.zip(sequenceOf("a", "b")).toMap(), naturals.runningReduce(Int::times).take(5).toList())
    show(naturals.flatMap { listOf(it, it) }.take(3).toList(), naturals.flatMap { sequenceOf(-it) }.take(2).toList(), naturals.map { it / 3 }.distinct().take(3).joinToString(), (sequenceOf(1) + 2 + listOf(3) - 1).toList())
    show(sequenceOf(3, 1, 2).sorted().toList(), sequenceOf("bb", "a").sortedBy { it.length }.last(), naturals.scan("") { a, b -> a + b }.take(3).toList(), emptySequence<Int>().ifEmpty { sequenceOf(0) }.single())
    val noisy = sequence { print("start "); yield(1); print("more "); yieldAll(listOf(2, 3)); yieldAll(emptyList()); print("end ") }
    show(noisy.take(1).toList(), noisy.onEach { print("<$it> ") }.count(), noisy.withIndex().last())
    val broken = iterator<Int> { yield(1); error("broke") }
    broken.next()
    fails { broken.hasNext() }
    fails { broken.hasNext() }
    fails { emptySequence<Int>().first() }
    fails { naturals.take(3).first { it > 5 } }
    fails { emptySequence<Int>().reduce(Int::plus) }

    val ints = intArrayOf(4, 2, 7)
    val words = arrayOf("b", "c", "a")
    show(ints.sum(), ints.average(), ints.max(), ints.map { it + 1 }, ints.filter { it > 2 }, ints.sorted(), ints.reversed(), ints.indexOf(7), 2 in ints, ints.last(), ints.indices, ints.reduce { a, b -> a * b })
    show(ints.copyOf(4).contentToString(), ints.copyOfRange(1, 3).toList(), (ints + 1 + ints).size, ints.sortedArray().joinToString(), ints.toTypedArray().contentToString(), ints contentEquals ints.clone(), ints.contentHashCode())
    ints.sort(); words.sortDescending(); show(ints.asList(), words.toList(), ints.binarySearch(4), words.copyOf(4).toList(), (words + "d").takeLast(2), words.zip(ints.toList()), words.associateWith { it.length })
    ints.fill(0, 1); words.sortBy { it }; words.reverse(); show(ints.toList(), words.asList(), listOf(1, 2).toIntArray().size, listOf("x").toTypedArray()[0], arrayOf(arrayOf(1), arrayOf(2, 3)).contentDeepToString(), arrayOf(ints).contentDeepToString())
    show(DoubleArray(2) { it / 2.0 }.sum(), LongArray(2).toList(), BooleanArray(2).any { it }, charArrayOf('h', 'i').concatToString(), byteArrayOf(1, -1).sum(), arrayOfNulls<Int>(2).filterNotNull(), ints.javaClass.name)
    fails { IntArray(0).first() }
    fails { ints.copyOfRange(1, 9) }
    fails { System.arraycopy(ints, 2, ints, 0, 5) }
    fails { IntArray(-1) }
    fails { arrayOf(1).single { it > 1 } }

    show(1..10 step 4, (10 downTo 1 step 4).last, (1..<1).isEmpty(), 1L..3L, (1..3).reversed(), 'a' until 'e', ('a'..'g' step 3).toList(), (1..4).sum(), 5L in 1..9, (1..3) == (1..3), (1..3).hashCode())
    show(0.5 in 0.0..1.0, "b" in "a".."c", 1.0..<2.0, 7.coerceIn(1..5), 7L.coerceAtMost(3), 0.5.coerceAtLeast(1.0), (Int.MAX_VALUE - 1..Int.MAX_VALUE).toList(), (1..0).firstOrNull())
    fails { 1.coerceIn(3, 2) }
    fails { (1..0).first() }
    fails { (1..0).random() }
}
