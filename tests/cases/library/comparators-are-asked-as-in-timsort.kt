import kotlin.random.Random

fun main() {
    val random = Random(1)
    for (size in listOf(32, 33, 64, 100, 257, 1_000, 3_000)) for (shape in 0..3) {
        val numbers = List(size) {
            when (shape) {
                0 -> random.nextInt(10_000)
                1 -> random.nextInt(4)
                2 -> it % 97 * 3 + it / 97
                else -> if (random.nextInt(40) == 0) random.nextInt(size) else size - it
            }
        }
        var calls = 0
        var digest = 0
        val sorted = numbers.sortedWith { a, b -> calls++; digest = digest * 31 + a * 7 + b; a.compareTo(b) }
        println("$size $shape: $calls $digest ${sorted == numbers.sorted()}")
    }
    repeat(6) { println(runCatching { List(500) { it }.sortedWith { _, _ -> random.nextInt(3) - 1 }.take(5) }) }
}
