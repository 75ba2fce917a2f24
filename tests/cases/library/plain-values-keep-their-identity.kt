fun main() {
    // "Aa" and "BB" have one hash, as do 1 and 1L.
    val map = linkedMapOf<Any?, Int>("Aa" to 1, "BB" to 2, 1 to 3, 1L to 4, null to 5, listOf(1) to 6)
    map["BB"] = 7
    println(listOf("Aa", "BB", "C#", 1, 1L, 1.0, null, 0, listOf(1)).map { map[it] })
    println(mutableListOf<Any?>(1L, "1", 1, null, 0.0, -0.0).run { listOf(1, null, -0.0, 2).map { indexOf(it) } })

    val edges = listOf(0.0, -0.0, Double.MIN_VALUE, 1e-308, Double.NaN, Double.NEGATIVE_INFINITY, 1.5)
    for (a in edges) println(edges.joinToString(" ") { b -> "${a + b},${a * b},${a / b},${a - b},${a < b}" })
    println(edges.sorted().map { it.hashCode() })
}
