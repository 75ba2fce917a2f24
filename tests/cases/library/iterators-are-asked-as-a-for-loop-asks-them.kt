class Loud(private val items: List<Int>) : Iterator<Int> {
    private var at = 0
    override fun hasNext() = (at < items.size).also { print("hasNext=$it ") }
    override fun next() = items[at++].also { print("next=$it ") }
}

class Doubled(private val source: Iterator<Int>) : Iterator<Int> by source {
    override fun next() = source.next() * 2
}

fun main() {
    for (n in Loud(listOf(1, 2))) print("<$n> ")
    println()
    for (n in Doubled(listOf(1, 2, 3).iterator())) print("$n ")
    println()
    println(Loud(listOf(1, 2, 3, 4)).asSequence().map { it + 1 }.filter { it % 2 == 0 }.take(2).toList())
    println(Loud(listOf(1, 4, 9)).asSequence().zipWithNext { a, b -> print("zip "); b - a }.toList())
    println(Loud(listOf(1, 2, 3)).asSequence().takeWhile { it < 2 }.mapIndexed { i, n -> i to n }.toList())
    println(Loud(listOf(1, 2, 3)).asSequence().windowed(2).toList())

    val peeked = sequence { yield(null); yieldAll(listOf(1, null)); yield(2) }.filterIndexed { i, _ -> i != 1 }.iterator()
    println(peeked.hasNext())
    for (n in peeked) print("$n ")
    println(peeked.hasNext())

    val list = mutableListOf(1, 2, 3)
    println(runCatching { for (n in list) if (n == 1) list.add(4) }.exceptionOrNull())
    for (n in list) if (n == 3) list.remove(n)
    println(list)
    println(runCatching { list[3] }.exceptionOrNull())
    println(runCatching { list[-1] = 0 }.exceptionOrNull())
}
