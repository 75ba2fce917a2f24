const val SIZE = 25_000

val entry = Regex("""(\d+)\.(\d+) \[(\w+)] (GET|POST) (/[\w/]*) took (\d+)ms""")
val number = Regex("""/\d+""")

fun main() {
    val levels = listOf("INFO", "WARN", "DEBUG")
    val lines = List(SIZE) {
        "${it / 100}.${it % 100} [${levels[it % 3]}] ${if (it % 5 == 0) "POST" else "GET"} /api/v${it % 4}/users/$it took ${it * 7 % 300}ms"
    }
    val slowest = sortedMapOf<String, Int>()
    for (line in lines) {
        val (_, _, level, method, path, took) = entry.matchEntire(line)?.destructured ?: continue
        if (level.equals("debug", ignoreCase = true)) continue
        slowest.merge("${method.lowercase()} ${path.replace(number, "/:id")}", took.toInt(), ::maxOf)
    }
    println(slowest)
}
