fun main() {
    val text = "abc
    println(text)
}
