class Screen(val name: String) {
    fun onEvent(n: Int) = println("$name $n")
    fun listen(listeners: MutableList<(Int) -> Unit>) { listeners += ::onEvent }
}

fun log(n: Int) = println("log $n")

fun main() {
    val listeners = mutableListOf<(Int) -> Unit>(::log)
    val (first, second) = listOf(Screen("a"), Screen("b"))
    first.listen(listeners)
    listeners.add(second::onEvent)
    listeners.remove(first::onEvent)
    listeners.forEach { it(1) }
    listeners -= ::log
    listeners.forEach { it(2) }
    println(setOf(::log, ::log).size)
}
