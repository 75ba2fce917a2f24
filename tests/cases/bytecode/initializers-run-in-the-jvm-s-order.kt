fun <T> note(text: String, value: T): T { println(text); return value }

val first = note("top-level", 1)

open class Base(text: String) {
    init { println("Base sees ${describe()}") }
    open fun describe() = "base"
    companion object { init { println("Base's companion") } }
}

class Derived(val given: Int = note("default", 3)) : Base(note("super argument", "x")) {
    val number = note("property", 7)
    val flag = true
    val ratio = 1.5
    val text: String? = "text"
    init { println("Derived sees ${describe()}") }
    constructor(name: String) : this() { println("secondary $name") }
    override fun describe() = "$given $number $flag $ratio $text"
    companion object { val shared = note("Derived's companion", 2) }
}

object Registry {
    const val LIMIT = 10
    val size = note("Registry", 4)
    val twice = Registry.size * 2
}

enum class Level(val weight: Int) {
    LOW(note("LOW", 1)), HIGH(note("HIGH", 2)) { override fun toString() = "high" };
    companion object { val heaviest = note("Level's companion", HIGH) }
}

object Broken { val value: Int = "x".toInt() }

fun main() {
    println("main ${Registry.LIMIT}")
    Derived("d")
    println(Registry.twice)
    println(Level.LOW)
    println(Level.heaviest)
    repeat(2) {
        try { println(Broken.value) } catch (e: Throwable) { println(e::class.simpleName) }
    }
}
