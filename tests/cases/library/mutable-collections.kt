import java.util.*

fun show(vararg values: Any?) = println(values.joinToString(" | "))
fun fails(block: () -> Any?) = println(runCatching(block).fold({ "no failure: $it" }, { "$it" }))

class Squares(override val size: Int) : kotlin.collections.AbstractList<Int>() { override fun get(index: Int) = index * index }
class Clash(val n: Int) {
    override fun hashCode() = n % 2
    override fun equals(other: Any?) = other is Clash && n == other.n
    override fun toString() = "c$n"
}

fun main() {
    val list = mutableListOf(1, 2, 3)
    list += 4; list += listOf(5, 6); list -= 2; list.add(0, 9); list.addAll(2, listOf(7, 7)); list[1] = 0
    show(list, list.removeAt(0), list.remove(7), list.removeAll { it > 5 }, list.removeIf { it == 0 }, list.removeLastOrNull(), list.toList())
    list.addAll(10 downTo 6); list.sort(); show(list); list.sortByDescending { it % 3 }; show(list); list.reverse(); list.replaceAll { it * 2 }; show(list)
    val cursor = list.listIterator()
    while (cursor.hasNext()) { val e = cursor.next(); if (e > 16) cursor.remove() else if (e < 10) cursor.add(-e) else cursor.set(e + 1) }
    show(list, cursor.previous(), cursor.nextIndex(), Squares(4), Squares(4).subList(1, 3), Squares(3) == listOf(0, 1, 4))
    fails { list.add(20, 1) }
    fails { list.removeAt(-1) }
    fails { for (e in list) list.remove(e) }
    fails { list.iterator().remove() }
    fails { mutableListOf<Int>().iterator().next() }
    fails { Collections.unmodifiableList(list).add(1) }
    fails { ArrayList<Int>(-1) }

    val deque = kotlin.collections.ArrayDeque(listOf(1, 2))
    repeat(20) { deque.addFirst(-it); deque.addLast(it); deque.removeFirst() }
    show(deque, deque.first(), deque.removeLast(), deque.removeFirstOrNull(), deque[3])
    fails { deque[99] }
    val linked = LinkedList(listOf("b"))
    linked.addFirst("a"); linked.offer("c"); linked.push("z")
    show("$linked", linked.peek(), linked.poll(), linked.pollLast(), linked.first, linked.pop(), linked.size)
    fails { LinkedList<Int>().removeFirst() }
    val stack = Stack<Int>().apply { push(1); push(2) }
    show(stack.peek(), stack.search(1), stack.pop(), stack.empty())
    val heap = PriorityQueue<Int>(compareByDescending { it })
    heap.addAll(listOf(3, 9, 1, 7, 5, 8)); heap.remove(7)
    show("$heap", heap.poll(), heap.peek(), PriorityQueue(listOf(5, 4, 3, 2, 1)))

    val map = mutableMapOf("a" to 1, "b" to 2)
    map += "c" to 3; map -= "a"; map.merge("b", 5, Int::plus); map.compute("d") { _, old -> (old ?: 0) + 1 }; map.computeIfAbsent("e") { it.length }
    show(map, map.putIfAbsent("b", 0), map.getOrDefault("z", -1), map.getOrElse("z") { 0 }, "b" in map, map.containsValue(3), map.keys, map.values, map.entries)
    show(map.filter { it.value > 1 }, map.filterKeys { it > "c" }, map.mapValues { it.value * 2 }, map.mapKeys { it.key.uppercase() }, map.toList(), map + ("b" to 0), map - "b", map.maxBy { it.value })
    map.forEach { (key, value) -> print("$key$value ") }; map.forEach { key, value -> print("$value$key ") }; println()
    map.entries.removeIf { it.value == 1 }; for (entry in map) entry.setValue(entry.value + 1)
    show(map, map == mapOf("c" to 4, "b" to 8), map.hashCode(), map.withDefault { 7 }.getValue("q"), buildMap { put(1, 2) })
    fails { for (key in map.keys) map[key + "x"] = 0 }
    val hashed = HashMap<String, Int>()
    "the quick brown fox jumps over the lazy dog and runs far away from here today".split(" ").forEach { hashed.merge(it, 1, Int::plus) }
    show(hashed, HashMap(hashed).keys, HashMap<Int, Int>(2).apply { for (i in listOf(9, 4, 17, 2)) put(i, i) }, (1..12).map(::Clash).toCollection(HashSet()).size)
    show(hashSetOf(Clash(1), Clash(2), Clash(3)).apply { remove(Clash(1)) }, hashSetOf(1.5, 2.5, -1.0), hashSetOf('x', 'a', 'Q'), HashSet(listOf("one", "two", "three")))
    val recent = object : LinkedHashMap<Int, String>(16, 0.75f, true) {
        override fun removeEldestEntry(eldest: MutableMap.MutableEntry<Int, String>?) = size > 2
    }
    recent[1] = "a"; recent[2] = "b"; recent[1]; recent[3] = "c"
    show(recent)

    val tree = TreeMap(mapOf(5 to "e", 1 to "a", 9 to "i", 3 to "c"))
    show(tree, tree.firstKey(), tree.lastEntry(), tree.floorKey(4), tree.ceilingKey(4), tree.higherKey(9), tree.headMap(5), tree.tailMap(5), tree.subMap(2, 6), tree.descendingMap().headMap(3))
    tree.headMap(4).clear()
    val set = sortedSetOf("pear", "fig", "apple")
    show(tree, set, set.first(), set.descendingSet(), set.headSet("g"), set.lower("fig"), TreeSet<String>(compareBy { it.length }).apply { addAll(listOf("bb", "a", "cc")) })
    fails { TreeSet<Int>().first() }
    show(Optional.of(2).map { it + 1 }, Optional.empty<Int>().orElse(4), Objects.hash(1, "a"), UUID(1, -2), UUID.randomUUID().toString()[14], Collections.synchronizedList(mutableListOf(1)).apply { add(2) })
}
