suspend val answer = 42
fun main() {}
