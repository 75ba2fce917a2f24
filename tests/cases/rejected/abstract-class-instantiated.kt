abstract class Shape
fun main() {
    println(Shape())
}
