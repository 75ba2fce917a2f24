import java.util.PriorityQueue

const val SIZE = 75_000

data class Cell(val x: Int, val y: Int) {
    fun neighbours() = listOf(copy(x = x + 1), copy(x = x - 1), copy(y = y + 1), copy(y = y - 1))
}

fun main() {
    val width = 30
    val height = SIZE / width
    val best = hashMapOf(Cell(0, 0) to 0)
    val settled = HashSet<Cell>()
    val frontier = PriorityQueue<Pair<Cell, Int>>(compareBy { it.second })
    frontier += Cell(0, 0) to 0
    while (frontier.isNotEmpty()) {
        val (cell, cost) = frontier.poll()
        if (!settled.add(cell)) continue
        for (next in cell.neighbours()) {
            if (next.x !in 0 until height || next.y !in 0 until width) continue
            val total = cost + (next.x * 7 + next.y * 13) % 9 + 1
            if (total < (best[next] ?: Int.MAX_VALUE)) {
                best[next] = total
                frontier += next to total
            }
        }
    }
    println("${settled.size} ${best.values.sortedDescending().take(3)}")
}
