import java.util.Collections
import java.util.concurrent.*
import kotlin.concurrent.thread

fun main() {
    val all = listOf<MutableCollection<Int>>(
        Collections.synchronizedList(ArrayList()), Collections.synchronizedSet(HashSet()), Collections.synchronizedCollection(ArrayList()),
        ConcurrentLinkedQueue(), LinkedBlockingQueue(), ConcurrentHashMap.newKeySet(), CopyOnWriteArrayList(), ConcurrentSkipListSet(),
    )
    for (shared in all) {
        shared += listOf(-1, -2)
        val writer = thread { repeat(300) { shared += it; if (it % 3 > 0) shared -= it } }
        var sound = true
        while (writer.isAlive) sound = sound && shared.toMutableList().sum() >= -3 && ArrayList(shared).none { it as Any? == null }
        println("${shared.javaClass.simpleName} $sound ${shared.size}")
    }
    val list = Collections.synchronizedList(mutableListOf(3, 1, 2))
    list.sort()
    println("$list ${list == listOf(1, 2, 3)} ${list.removeIf { it > 2 }} ${list.last()} ${list.removeAll { it < 2 }} $list")
}
