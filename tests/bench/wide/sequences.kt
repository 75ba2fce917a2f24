const val SIZE = 200_000

fun prices() = sequence {
    var seed = 12345
    while (true) {
        seed = seed * 1103515245 + 12345
        yield((seed ushr 16) % 500)
    }
}

fun main() {
    val trends = prices()
        .take(SIZE)
        .windowed(4) { it.sum() / 4 }
        .zipWithNext { before, after -> after - before }
        .filter { it != 0 }
        .mapIndexed { index, change -> if (index % 2 == 0) change else -change }
        .groupingBy { it / 25 }
        .eachCount()
    println(trends.toSortedMap())
}
