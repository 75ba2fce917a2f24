fun main() {
    val numbers = mutableListOf(1)
    val things: MutableList<Any> = numbers
}
