fun attempt(block: () -> Any?) = println(runCatching(block).getOrElse { "$it" })

abstract class Base { init { describe() }; abstract fun describe() }
class Named(val name: String) : Base() { override fun describe() = println(name.length) }
class Listed : Base() { private val items = mutableListOf(1); override fun describe() { items.add(2) } }
class Point(val x: Int) { fun moved(by: Int, label: String, all: List<Int>, more: IntArray) = x + by }
class Placed : Base() { val point = Point(1); override fun describe() = println(point.x) }
class Moved : Base() { val point = Point(1); override fun describe() = println(point.moved(1, "", listOf(), intArrayOf())) }
class Sized : Base() { val cells = IntArray(2); override fun describe() = println(cells.size) }
class Indexed : Base() { val cells = IntArray(2); override fun describe() = println(cells[0]) }
class Called : Base() { val action = { 1 }; override fun describe() = println(action()) }
class Passed : Base() { val text = "a".repeat(2); override fun describe() = println(shout(text)) }
class Looped : Base() { val items = listOf(1); override fun describe() { for (item in items) println(item) } }
open class Parent { open val title = "parent"; init { println(title.length) } }
class Child : Parent() { override val title = "child".repeat(1) }
class Early {
    init { load() }
    private val state = kotlinx.coroutines.flow.MutableStateFlow(0)
    private fun load() { state.value = 1 }
}
class Counted : Base() { val items = listOf(1); override fun describe() = println(items.size) }
object Config { val first = read(); val text = "a".repeat(2); fun read(): Int = text.length }

fun shout(text: String) = "$text!"

fun main() {
    attempt { Named("a") }
    attempt { Listed() }
    attempt { Placed() }
    attempt { Moved() }
    attempt { Sized() }
    attempt { Indexed() }
    attempt { Called() }
    attempt { Passed() }
    attempt { Looped() }
    attempt { Child() }
    attempt { Early() }
    attempt { Counted() }
    println(runCatching { Config.first }.exceptionOrNull()?.cause)
}
