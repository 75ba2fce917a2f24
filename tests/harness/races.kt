// Threads race on all that a snippet can share. Any exception is allowed, but each value that is read must be one
// that some thread wrote. tests/native/runtime.rs and tests/browser/limits.test.ts set ROUNDS.
class Node(var next: Node?, val label: String)

var head: Node? = null
var wide = 0L
var anything: Any? = null
var array = arrayOfNulls<Any>(8)
var list = ArrayList<Any?>()
var deque = ArrayDeque<Any?>()
var map = HashMap<Any?, Any?>()
var linked = LinkedHashMap<Any?, Any?>()
var sorted = TreeMap<Int, Any?>()
var set = HashSet<Any?>()
var text = StringBuilder()
val forged = AtomicInteger()

fun made(n: Int): Any = when (n % 5) {
    0 -> "item $n"
    1 -> Node(head?.next, "item $n")
    2 -> (n.toLong() shl 32) + n + (1L shl 62)
    3 -> n + 0.5
    else -> LongArray(n % 300) { 7 }
}

fun look(value: Any?) {
    val isWhole = when (value) {
        null -> true
        is String -> value.startsWith("item ")
        is Node -> value.label.startsWith("item ")
        is Long -> value == 0L || (value - (1L shl 62)) shr 32 == value.toInt().toLong()
        is Double -> value % 1 == 0.5
        is LongArray -> value.size < 300 && value.lastOrNull() ?: 7L == 7L
        else -> false
    }
    if (!isWhole) forged.incrementAndGet()
}

// A race can tie links into a ring, on the JVM too. So walks are short, and what has links is soon replaced.
fun lookAtSome(all: Iterable<Any?>) = all.asSequence().take(20).forEach(::look)

fun act(n: Int, random: Random) {
    val key = random.nextInt(200)
    when (random.nextInt(24)) {
        0 -> { head = Node(head?.next, "item $n"); look(head?.next) }
        1 -> { wide = (n.toLong() shl 32) + n + (1L shl 62); look(wide) }
        2 -> { anything = made(n); look(anything) }
        3 -> { array[key % array.size] = made(n); look(array[n % array.size]) }
        4 -> { array = array.copyOf(1 + key); array.copyInto(array, 1, 0, key); array.reverse() }
        5, 6 -> { list.add(made(n)); list.add(key % 3, made(n)); look(list.last()) }
        7 -> { look(list.removeAt(0)); look(list.removeAt(list.size / 2)) }
        8 -> { lookAtSome(list); lookAtSome(list.toList()); list.subList(1, 5).clear() }
        9 -> { list.sortBy { it is String }; list.removeAll { it is Node }; if (list.size > 60) list.clear() }
        10 -> { deque.addFirst(made(n)); deque.addLast(made(n)); look(deque.removeLast()) }
        11 -> { look(deque.removeFirst()); lookAtSome(deque) }
        12, 13 -> { look(map.put(key, made(n))); look(map["item $key"]); look(map.remove(n % 200)) }
        14 -> { lookAtSome(map.values); if (key < 20) map.clear() }
        15 -> { linked[key] = made(n); look(linked.remove(n % 200)); lookAtSome(linked.values) }
        16 -> { sorted[key] = made(n); look(sorted.remove(n % 200)); lookAtSome(sorted.values) }
        17, 18 -> { set.add("item $key"); set.remove("item ${n % 200}"); lookAtSome(set) }
        19, 20 -> { text.append(n).append('x').insert(key % 4, "ab"); text.toString() }
        21 -> { text.reverse(); text.deleteCharAt(key); text.setLength(key) }
        22 -> if (key < 10) { list = ArrayList(); deque = ArrayDeque(); text = StringBuilder() }
        else -> if (key < 10) { map = HashMap(); linked = LinkedHashMap(); sorted = TreeMap(); set = HashSet() }
    }
}

suspend fun main() {
    coroutineScope {
        repeat(4) { seed ->
            launch(Dispatchers.Default) {
                val random = Random(seed)
                repeat(ROUNDS) { runCatching { act(it, random) } }
            }
        }
    }
    println("forged: $forged")
}
