val String.half = 1
fun main() {}
