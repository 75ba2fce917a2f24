fun attempt(block: () -> Any?) = println(runCatching(block).getOrElse { "$it" })

class Fixed : AbstractList<Int>() { override val size = 1; override fun get(index: Int) = 7 }

fun main() {
    val lists = listOf(emptyList(), listOf(1), listOf(1, 2), mutableListOf(1), buildList { add(1) }, listOf(1, 2).map { it }, Fixed(), listOf(1).toList(), ArrayDeque(listOf(1)), listOf(1, 2).asReversed(), listOf(1, 2).subList(0, 1))
    for (list in lists) {
        attempt { "${list is MutableList<*>} ${list is MutableCollection<*>} ${list is MutableIterable<*>} ${list as? MutableList<Int>}" }
        attempt { (list as MutableList<Int>).add(3) }
        attempt { (list as MutableList<Int>).set(0, 3) }
    }
    for (set in listOf(emptySet(), setOf(1), setOf(1, 2), buildSet { add(1) }, mapOf(1 to 1, 2 to 2).keys)) attempt { (set as MutableSet<Int>).add(3) }
    for (map in listOf(emptyMap(), mapOf(1 to 1), mapOf(1 to 1, 2 to 2), buildMap { put(1, 1) })) attempt { (map as MutableMap<Int, Int>).put(3, 3) }
    attempt { "text" as Any as MutableList<Int> }
    attempt { "text" as Any as List<Int> }
    attempt { setOf(1, 2) as Any as MutableList<Int> }
    attempt { emptyList<Int>() as MutableCollection<Int> }
    attempt { (1..2).iterator() as MutableIterator<Int> }
    attempt { 1 as Any as () -> Int }
    attempt { { x: Int -> x } as Any is Function0<*> }
    attempt { listOf(1, 2) as ArrayList<Int> }
}
