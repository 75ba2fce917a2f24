import java.util.Collections
import java.util.concurrent.*
import kotlin.concurrent.thread

fun inParallel(body: (Int) -> Unit) = List(4) { n -> thread { body(n) } }.forEach { it.join() }

fun main() {
    val words = "the quick brown fox jumps over a lazy dog while seven wizards box and judge my vow of black quartz sphinx again today".split(" ")
    val lengths = ConcurrentHashMap<String, Int>()
    for (word in words) { lengths[word] = word.length; if (lengths.size in 11..12) println(lengths.keys) }
    println(lengths)
    println(ConcurrentHashMap(words.take(7).associateWith { 0 }).keys)
    println(ConcurrentHashMap<Int, Int>(2).apply { for (n in listOf(64, 4, 32, 8, 0, 12, 16)) computeIfAbsent(n) { 0 } }.keys)
    for ((word, length) in lengths) if (length > 3) lengths.remove(word)
    lengths.entries.removeIf { it.value == 3 }
    lengths.replaceAll { _, length -> length * 10 }
    println("$lengths ${lengths.putIfAbsent("a", 0)} ${lengths.remove("a", 0)} ${lengths.replace("a", 10, 11)} ${lengths.getOrDefault("z", -1)}")
    println("${lengths.computeIfPresent("my") { _, _ -> null }} ${lengths.getOrPut("new") { 1 }} ${lengths.containsKey("my")} ${lengths.values.sum()}")
    println(runCatching { ConcurrentHashMap<String, String?>().put("k", null) })
    println("${runCatching { lengths.computeIfAbsent("bad") { error("no") } }} ${lengths.size} ${lengths == lengths.toMap()}")

    val counts = ConcurrentHashMap<Int, Int>()
    val seen = ConcurrentHashMap.newKeySet<Int>()
    val copied = CopyOnWriteArrayList<Int>()
    val wrapped = Collections.synchronizedList(mutableListOf<Int>())
    val sorted = ConcurrentSkipListMap<Int, Int>()
    inParallel { n ->
        repeat(500) {
            counts.compute(it % 50) { _, old -> (old ?: 0) + 1 }
            seen += it * 4 + n
            copied += it
            wrapped += it
            sorted.merge(it % 3, 1) { a, b -> a + b }
        }
    }
    println("${counts.values.toSet()} ${seen.size} ${copied.size} ${wrapped.size} $sorted")

    val cache = ConcurrentHashMap<String, String>()
    inParallel { cache.computeIfAbsent("slow") { println("computed once"); Thread.sleep(50); "value" } }

    val listeners = CopyOnWriteArrayList(listOf("a", "b"))
    for (listener in listeners) listeners += listener.uppercase()
    println("$listeners ${listeners.addIfAbsent("a")} ${listeners.removeIf { it == "b" }} ${runCatching { listeners[9] }}")
    println(runCatching { listeners.iterator().apply { next() }.remove() })
    println("${CopyOnWriteArraySet(listOf(3, 1, 3))} ${ConcurrentSkipListSet(listOf(3, 1, 2)).apply { pollFirst() }}")
    println(List(200) { ThreadLocalRandom.current().nextInt(1, 4) }.toSortedSet())
}
