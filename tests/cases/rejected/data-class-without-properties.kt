data class Point(x: Int)
fun main() = println(Point(1))
