fun show(vararg values: Any?) = println(values.joinToString(" | "))
fun fails(block: () -> Any?) = println(runCatching(block).fold({ "no failure: $it" }, { "$it" }))

data class Pet(val name: String, val legs: Int, val weight: Double)

fun main() {
    val n = listOf(5, 3, 8, 1, 9, 3)
    val pets = listOf(Pet("cat", 4, 4.5), Pet("hen", 2, 2.0), Pet("dog", 4, 20.25), Pet("eel", 0, 2.0))
    show(n.map { it * 2 }, n.mapIndexed { i, e -> i * e }, n.mapNotNull { if (it > 4) "$it" else null }, n.mapIndexedNotNull { i, e -> e.takeIf { i % 2 == 0 } })
    show(n.filter { it > 3 }, n.filterNot { it > 3 }, n.filterIndexed { i, _ -> i > 3 }, listOf(1, null, "a").filterIsInstance<String>(), listOf(1, null).filterNotNull())
    show(n.take(2), n.drop(4), n.takeLast(2), n.dropLast(4), n.takeWhile { it > 2 }, n.dropWhile { it > 2 }, n.takeLastWhile { it > 2 }, n.dropLastWhile { it > 2 })
    show(n.first(), n.last(), n.first { it > 5 }, n.last { it > 5 }, n.find { it > 10 }, n.findLast { it < 4 }, n.singleOrNull(), n.single { it == 8 }, n.getOrNull(9), n.getOrElse(9) { -it })
    show(n.indexOf(3), n.lastIndexOf(3), n.indexOfFirst { it > 5 }, n.indexOfLast { it > 5 }, 8 in n, n.containsAll(listOf(1, 3)), n.indices, n.lastIndex, n.elementAt(2))
    show(n.any(), n.none(), n.all { it > 0 }, n.any { it > 8 }, n.none { it > 8 }, n.count(), n.count { it == 3 }, n.isNotEmpty(), n.isNullOrEmpty())
    show(n.sum(), n.average(), n.max(), n.minOrNull(), pets.sumOf { it.legs }, pets.sumOf { it.weight }, pets.sumOf { it.legs.toLong() }, emptyList<Pet>().sumOf { it.weight })
    show(pets.maxBy { it.legs }.name, pets.minByOrNull { it.weight }?.name, pets.maxOf { it.name }, pets.minOf { it.weight }, pets.maxWith(compareBy { it.name }).name)
    show(listOf(1.0, Double.NaN, 0.5).min(), listOf(1.0, Double.NaN, 3.0).max(), listOf(0.0, -0.0).min(), maxOf(1, 7, 3), minOf("b", "a"), maxOf(1L, 2), minOf(2.5, 1.5))
    show(n.fold("") { acc, e -> acc + e }, n.foldRight("") { e, acc -> acc + e }, n.reduce { a, b -> a - b }, n.reduceRight { a, b -> a - b }, n.reduceIndexed { i, a, b -> a + i * b })
    show(n.runningFold(0) { a, b -> a + b }, n.runningReduce { a, b -> a + b }, n.scan("") { a, b -> a + b }.last(), emptyList<Int>().reduceOrNull { a, b -> a + b })
    show(n.sorted(), n.sortedDescending(), n.reversed(), n.distinct(), pets.distinctBy { it.legs }.map { it.name }, pets.sortedBy { it.weight }.map { it.name })
    show(pets.sortedWith(compareByDescending<Pet> { it.legs }.thenBy { it.weight }).map(Pet::name), listOf(2, null, 1).sortedWith(nullsLast(naturalOrder())), n.sortedWith { a, b -> b - a })
    show(pets.groupBy({ it.legs }, { it.name }), pets.associate { it.name to it.legs }, pets.associateBy({ it.legs }, { it.name }), n.associateWith { it % 2 }, n.partition { it > 4 })
    show(pets.groupingBy { it.legs }.eachCount(), pets.groupingBy { it.legs }.fold(0.0) { sum, pet -> sum + pet.weight }, n.groupingBy { it % 2 }.reduce { _, a, b -> a * b })
    show(n.zip("abc".toList()), n.zip(n.drop(1)) { a, b -> b - a }, n.zipWithNext(), listOf(1 to 'a', 2 to 'b').unzip(), n.withIndex().first(), n.slice(1..2))
    show(n.chunked(4), n.windowed(2, 3), n.windowed(4, 2, partialWindows = true), n.chunked(2) { it.sum() }, listOf(n, n.take(1)).flatten(), n.flatMap { listOf(it, -it) }.take(3))
    show(n + 1, n + listOf(1), n - 3, n - setOf(3, 5), n union listOf(2), n intersect setOf(9, 5), n subtract setOf(3), setOf(1) + 2, setOf(1, 2) - 1, n.toSet(), n.toSortedSet())
    show(n.joinToString(), n.joinToString("", "<", ">", 2, "~"), n.joinTo(StringBuilder("x"), "-"), n.firstNotNullOf { if (it > 5) "big $it" else null }, n.sorted().binarySearch(8), n.sorted().binarySearch(4))
    show(listOfNotNull(1, null), List(3) { it * it }, buildList { add(1); addAll(n) }, buildSet { add(1); add(1) }, emptyList<Int>().ifEmpty { listOf(0) }, n.onEach { }.size, n.mapTo(mutableSetOf()) { it % 3 })
    show(n.hashCode(), setOf(1, 2).hashCode(), emptyList<Int>() == listOf<Int>(), n == n.toMutableList(), n.javaClass.name, n.map { it }.javaClass.name, listOf(1).javaClass.name, emptyList<Int>().javaClass.name)
    listOf(3, 1, 2, 5, 4).sortedWith { a, b -> print("$a?$b "); a - b }
    println()
    show((1..100).map { it * 37 % 101 }.sortedBy { it % 10 }.take(25))
    fails { emptyList<Int>().reduce { a, b -> a + b } }
    fails { emptyList<Int>().last() }
    fails { emptySet<Int>().first() }
    fails { n.last { it > 9 } }
    fails { n.single { it == 3 } }
    fails { setOf(1, 2).single() }
    fails { setOf(1, 2).elementAt(2) }
    fails { n.chunked(0) }
    fails { n.subList(2, 9) }
    fails { emptyList<Int>().random() }
    fails { emptyList<Pet>().maxOf { it.legs } }
    fails { listOf(1, null).requireNoNulls() }
}
