const val SIZE = 30_000

sealed class Expr
data class Num(val value: Int) : Expr()
data class Name(val name: String) : Expr()
data class Binary(val operator: Char, val left: Expr, val right: Expr) : Expr()

class Parser(private val text: String) {
    private var at = 0

    fun sum(): Expr = chain("+-") { chain("*/", ::atom) }

    private fun chain(operators: String, operand: () -> Expr): Expr {
        var left = operand()
        while (at < text.length && text[at] in operators) left = Binary(text[at++], left, operand())
        return left
    }

    private fun atom(): Expr {
        val first = text[at++]
        return when {
            first == '(' -> sum().also { require(text[at++] == ')') }
            first.isDigit() -> Num(first.digitToInt())
            else -> Name(first.toString())
        }
    }
}

fun Expr.evaluate(names: Map<String, Int>): Int = when (this) {
    is Num -> value
    is Name -> names.getValue(name)
    is Binary -> {
        val a = left.evaluate(names)
        val b = right.evaluate(names)
        when (operator) {
            '+' -> a + b
            '-' -> a - b
            '*' -> a * b
            else -> a / b
        }
    }
}

fun main() {
    val results = List(SIZE) {
        runCatching { Parser("(x+${it % 10})*(y-3)/(x-y)+x*(2+y*(4-x))-8/y").sum().evaluate(mapOf("x" to it % 13, "y" to it % 17)) }
    }
    println("${results.sumOf { it.getOrDefault(0).toLong() }} ${results.count { it.isFailure }}")
}
