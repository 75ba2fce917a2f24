const val SIZE = 70

fun editDistance(a: String, b: String): Int {
    val table = Array(a.length + 1) { row -> IntArray(b.length + 1) { column -> row + column } }
    for (i in 1..a.length) {
        for (j in 1..b.length) {
            val change = table[i - 1][j - 1] + if (a[i - 1] == b[j - 1]) 0 else 1
            table[i][j] = minOf(change, table[i - 1][j] + 1, table[i][j - 1] + 1)
        }
    }
    return table[a.length][b.length]
}

fun primesBelow(limit: Int): Int {
    val composite = BooleanArray(limit)
    var count = 0
    for (n in 2 until limit) {
        if (composite[n]) continue
        count++
        for (multiple in 2 * n until limit step n) composite[multiple] = true
    }
    return count
}

fun strand(seed: Int) = String(CharArray(400) { "ACGT"[(it * it + seed * it / 7) % 4] })

fun main() = println((1..SIZE).sumOf { editDistance(strand(it), strand(it + 1)) + primesBelow(50_000 + it) })
