abstract class Task(val title: String) {
    init { println("created ${label()}") }
    abstract fun label(): String
}

fun tasks(prefix: String): List<Task> {
    var made = 0
    fun count() = ++made
    class Numbered : Task(prefix + count()) {
        override fun label() = "$prefix/$made"
        inner class Step(private val n: Int = made) { override fun toString() = "$title.$n of ${count()}" }
        val steps by lazy { List(2) { Step() } }
    }
    val anonymous = object : Task("anonymous") {
        override fun label() = "$prefix:${object { override fun toString() = "inner $made" }}"
    }
    println(Numbered().steps)
    return listOf(::Numbered, { anonymous }).map { it() }
}

class Machine {
    private val counter = object { var value = 0; fun bump() = ++value }
    private fun pair(n: Int) = object { val twice = n * 2; fun again() = n * 3 }
    fun run() = counter.bump() + counter.value + pair(2).twice + pair(3).again()
}

enum class Light {
    RED { override fun next() = GREEN; val secret = { name.lowercase() } },
    GREEN { override fun next() = RED };
    abstract fun next(): Light
}

fun main() {
    println(tasks("t").map { it.title + "=" + it.label() })
    println(Machine().run())
    println(generateSequence(Light.RED, Light::next).take(3).toList())
    println(Light.RED.javaClass.name + " " + Light.RED::class.simpleName)
    data class Point(val x: Int, val y: Int = x + 1)
    println(Point(1).copy(x = 5))
    fun Int.isEven(): Boolean {
        fun Int.isOdd() = this != 0 && (this - 1).isEven()
        return this == 0 || (this - 1).isOdd()
    }
    println(10.isEven())
    fun <T> twice(value: T, vararg more: T) = listOf(value, value, *more)
    println(twice("a", "b", "c"))
    val fibs = sequence { var (a, b) = 0 to 1; while (true) { yield(a); a = b.also { b += a } } }
    println(fibs.take(8).toList())
}
