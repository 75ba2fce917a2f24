fun main() {
    val numbers = listOf(1)
    numbers.add(2)
}
