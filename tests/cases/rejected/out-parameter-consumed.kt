class Sink<out T> {
    fun accept(value: T) {}
}
fun main() = Sink<Int>().accept(1)
