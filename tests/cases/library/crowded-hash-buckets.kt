import kotlin.random.Random

data class Cell(val row: Int, val column: Int)

fun main() {
    val random = Random(2)
    println((0 until 20).map { it * 1024 }.toHashSet())
    println((0 until 12).mapTo(HashSet()) { it * 64 })
    repeat(30) { round ->
        val map = HashMap<Int, Int>()
        var digest = 0
        repeat(400) {
            val key = random.nextInt(60) * (64 shl round % 4) + random.nextInt(2)
            when (random.nextInt(if (it < 200) 4 else 9)) {
                0, 1 -> map[key] = it
                2 -> map.merge(key, 1, Int::plus)
                8 -> map.keys.removeIf { other -> other % 61 == key % 61 }
                else -> map.remove(key)
            }
            digest = digest * 31 + map.keys.toList().hashCode()
        }
        println("$digest ${map.keys.take(6)}")
    }
    val parts = listOf("Aa", "BB")
    println(parts.flatMap { a -> parts.flatMap { b -> parts.flatMap { c -> parts.map { a + b + c + it } } } }.shuffled(random).toCollection(HashSet(64)))
    println((1..40).mapTo(HashSet()) { it.toDouble() })
    println((0..200).mapTo(HashSet()) { it / 2.0 }.toList().hashCode())
}
