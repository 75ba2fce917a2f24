sealed interface Expr
data class Num(val value: Double) : Expr
data class Var(val name: String) : Expr
data class Bin(val op: Char, val left: Expr, val right: Expr) : Expr

class Parser(private val text: String) {
    private var at = 0
    private val current get() = text.getOrNull(at)

    fun sum(): Expr = chain("+-", ::product)
    private fun product() = chain("*/") { atom() }
    private inline fun chain(ops: String, next: () -> Expr): Expr {
        var left = next()
        while (true) left = Bin(current?.takeIf { it in ops }?.also { at++ } ?: return left, left, next())
    }
    private fun atom(): Expr = when (val c = current ?: error("end at $at")) {
        '(' -> { at++; sum().also { at++ } }
        in '0'..'9' -> Num(text.drop(at).takeWhile(Char::isDigit).also { at += it.length }.toDouble())
        else -> Var("$c").also { at += 1 }
    }
}

fun Expr.eval(env: Map<String, Double>): Double = when (this) {
    is Num -> value
    is Var -> env[name] ?: throw NoSuchElementException(name)
    is Bin -> mapOf<Char, (Double, Double) -> Double>('+' to Double::plus, '-' to Double::minus, '*' to { a, b -> a * b })
        .getValue(op)(left.eval(env), right.eval(env))
}

fun main() {
    val tree = Parser("2*(x+10)-1").sum()
    println(tree)
    println(tree.eval(mapOf("x" to 0.5)))
    println(runCatching { Parser("1+").sum() }.fold({ "$it" }, Throwable::message))
    try { tree.eval(emptyMap()) } catch (e: IllegalStateException) { println("wrong") } catch (e: NoSuchElementException) { println(e) }
}
