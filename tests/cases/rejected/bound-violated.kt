fun <T : Number> half(value: T) = value.toDouble() / 2
fun main() {
    println(half("4"))
}
