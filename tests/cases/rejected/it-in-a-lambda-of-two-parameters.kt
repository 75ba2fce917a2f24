fun main() {
    println(listOf(1).fold(0) { it + 1 })
}
