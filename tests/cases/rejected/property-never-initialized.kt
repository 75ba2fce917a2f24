class Counter {
    val count: Int
}
fun main() = println(Counter().count)
