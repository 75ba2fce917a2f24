@DslMarker annotation class Markup

@Markup
open class Tag(private val name: String) {
    private val children = mutableListOf<Any>()
    val attributes = linkedMapOf<String, Any>()
    operator fun String.unaryPlus() { children += this }
    operator fun String.invoke(vararg pairs: Pair<String, Any>, build: Tag.() -> Unit = {}) {
        this@Tag.children += Tag(this).apply { attributes += pairs; build() }
    }
    override fun toString() = "<$name${attributes.entries.joinToString("") { " ${it.key}=${it.value}" }}>${children.joinToString("")}</$name>"
}

fun html(build: Tag.() -> Unit) = Tag("html").also(build)

class Matrix(private val cells: Array<IntArray>) {
    operator fun get(row: Int, column: Int) = cells[row][column]
    operator fun set(row: Int, column: Int, value: Int) { cells[row][column] = value }
    operator fun contains(value: Int) = cells.any { value in it }
    operator fun iterator() = cells.map { it.toList() }.iterator()
    companion object { operator fun invoke(size: Int) = Matrix(Array(size) { row -> IntArray(size) { row * size + it } }) }
}

class Machine(val onStep: Machine.(Int) -> String, val fallback: (() -> String)? = null) {
    val id = 7
    fun run() = onStep(1) + this.onStep(this, 2) + (fallback?.invoke() ?: "-")
}

fun main() {
    println(html { "body"("id" to 1) { +"text"; "br"() } })
    val matrix = Matrix(2)
    matrix[0, 1] += 10
    matrix[1, 0]++
    for ((a, b) in matrix) println("$a $b")
    println(11 in matrix)
    println(Machine({ "$id:$it " }).run())
    val sum = fun Int.(other: Int) = this + other
    val plain: (Int, Int) -> Int = sum
    println(1.sum(2) + sum(3, 4) + plain(5, 6))
    val curried = { a: Int -> { b: Int -> { c: Int -> a * b + c } } }
    println(curried(2)(3)(4))
    val early = check@ fun(n: Int): String { if (n < 0) return@check "negative"; return "fine" }
    println(early(-1))
    with(StringBuilder()) { with(listOf(1, 2)) { forEach { append(it + size) } }; println(this) }
}
