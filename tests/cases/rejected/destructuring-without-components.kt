class Point(val x: Int, val y: Int)
fun main() {
    val (x, y) = Point(1, 2)
}
