class Point(
    val x: Int
    val y: Int
)
fun main() {}
