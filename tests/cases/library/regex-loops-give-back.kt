import kotlin.random.Random

val random = Random(11)
val atoms = listOf("a", "b", "[ab]", ".", "[^a]", "\\w", "\\s", "😀", "(?i:A)")
val counts = listOf("", "", "*", "+", "?", "{2}", "{1,3}", "{2,}", "*?", "+?", "*+", "{0}")

fun piece(depth: Int): String = when (random.nextInt(if (depth == 0) 6 else 11)) {
    in 0..4 -> atoms.random(random) + counts.random(random)
    5 -> listOf("^", "$", "a", " ").random(random)
    6 -> "(${pattern(depth - 1)})"
    7 -> "(?:${pattern(depth - 1)}|${pattern(depth - 1)})"
    8 -> "(?:b${pattern(depth - 1)})" + listOf("*", "+", "?", "{2}").random(random)
    9 -> listOf("(?=", "(?!", "(?>").random(random) + pattern(depth - 1) + ")"
    else -> "(?<=[ab]{1,2})"
}

fun pattern(depth: Int): String = List(random.nextInt(1, 4)) { piece(depth) }.joinToString("")

fun main() {
    repeat(150) {
        val regex = Regex("[ab😀]" + counts.take(8).filter { it != "*" && it != "?" }.random(random) + pattern(2))
        val texts = List(20) { List(random.nextInt(14)) { listOf("a", "a", "b", "b", " ", "😀").random(random) }.joinToString("") }
        val results = texts.map { text ->
            listOf(regex.findAll(text).map { "${it.range}" }.toList(), regex.matches(text), regex.split(text, 3), regex.replace(text, "<$0>"))
        }
        println("$regex ${results.toString().hashCode()}")
    }
    // Longer than the matcher goes without a pause.
    val long = "x".repeat(30_000) + "ab".repeat(20_000) + "c" + "b".repeat(25_000)
    for (source in listOf("[ab]+c", "a[abc]*c", "b{24999,}", "([xa]{10001,})a", "c(b*)b{12000}$")) {
        println(Regex(source).find(long)?.groups?.map { it?.range })
    }
}
