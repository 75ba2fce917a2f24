fun main() {
    val count = 1
    println(count == 1L)
}
