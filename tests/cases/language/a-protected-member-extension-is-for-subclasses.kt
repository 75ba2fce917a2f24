abstract class Formatter(private val mark: String) {
    protected fun Int.marked() = "$mark$this"
}

class Prices : Formatter("$") {
    fun all(amounts: List<Int>) = amounts.map { it.marked() }
}

fun main() = println(Prices().all(listOf(1, 2)))
