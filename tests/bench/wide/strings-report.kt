const val SIZE = 20_000

fun main() {
    val names = listOf("oak desk", "steel lamp", "wool rug", "glass vase", "pine shelf")
    val csv = buildString {
        for (row in 0 until SIZE) appendLine("$row, ${names[row % names.size]} ,${row * 13 % 5000 / 100.0}")
    }
    val report = csv.lineSequence().filter { it.isNotBlank() }.joinToString("\n") { line ->
        val (id, name, price) = line.split(",").map { it.trim() }
        val title = name.split(" ").joinToString(" ") { word -> word.replaceFirstChar { it.uppercase() } }
        "%s %-12s %8.2f".format(id.padStart(7, '0'), title, price.toDouble() * 1.2)
    }
    println("${report.length} ${report.count { it.isDigit() }} ${report.substringAfterLast('\n')}")
}
