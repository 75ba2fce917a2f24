fun <T> say(value: T) = value.also { print("$it ") }
fun three(a: Int = say(-1), b: Int = a + 1, c: () -> Int = { a + b }) = "$a $b ${c()}"
inline fun inlined(first: Int, second: Int = first * 2, action: (Int) -> Int) = action(first) + action(second)
fun spread(head: String, vararg rest: Int, tail: String = "end"): String { if (rest.isNotEmpty()) rest[0] = 0; return "$head${rest.toList()}$tail" }

open class Base { open fun greet(name: String = "base") = "Base $name" }
class Derived : Base() { override fun greet(name: String) = "Derived $name" }
class Box(var value: Int) { operator fun inc() = Box(value + 1); override fun toString() = "Box$value" }

inline val Int.doubled get() = this * 2
inline fun <T> T.applyIf(condition: Boolean, block: T.() -> T) = if (condition) block() else this
inline fun both(first: () -> Unit, noinline second: () -> Unit): () -> Unit { first(); return second }

fun find(rows: List<List<Int>>): Int {
    return inlined(action = { n -> rows.forEach { row -> row.forEach { if (it == n) return it * 100 } }; n }, second = say(4), first = say(3))
}

fun main() {
    println(three(b = say(2), a = say(1)))
    println(three { 7 })
    println(find(listOf(listOf(1), listOf(4))))
    val source = intArrayOf(1, 2)
    println(spread("h", *source, 3, *source, tail = "!") + spread("h", rest = source) + spread("h") + source[0])
    println((Derived() as Base).greet() + Derived().greet())
    var box = Box(1)
    val boxes = arrayOf(box++, ++box)
    boxes[say(0)]++
    boxes[say(1)].value *= say(5).doubled.applyIf(true) { this + 1 }
    println(boxes.toList())
    both({ print("first ") }) { println("second") }()
}
