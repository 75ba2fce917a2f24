import kotlinx.coroutines.*
import java.util.Collections

class Slow(val n: Int) : Comparable<Slow> {
    override fun hashCode() = (n % 7).also { Thread.yield() }
    override fun equals(other: Any?) = (other is Slow && n == other.n).also { List(20) { "garbage $it" } }
    override fun compareTo(other: Slow) = runBlocking { yield(); n - other.n }
    override fun toString() = runBlocking { yield(); "s$n" }
}

fun main() = runBlocking {
    val slow = List(40) { Slow(it * 17 % 40) }
    println("${slow.sorted().take(3)} ${slow.toHashSet().size} ${Slow(39) in slow.toSet()} ${"%s".format(slow[1])}")

    val list = ArrayList<Int>()
    val map = HashMap<Int, Int>()
    val text = StringBuilder()
    val safeList = Collections.synchronizedList(mutableListOf<Int>())
    val safeText = StringBuffer()
    List(4) { worker ->
        launch(Dispatchers.Default) {
            repeat(2000) {
                runCatching { list.add(it); if (it % 3 == 0) list.removeAt(0) }
                runCatching { map[worker * 2000 + it] = it; map.remove(it - 5) }
                runCatching { text.append(it).insert(0, '.').deleteCharAt(0) }
                safeList.add(it)
                safeText.append('x')
            }
        }
    }.joinAll()
    println("${list.size <= 8000} ${safeList.size} ${safeText.length}")
}
