fun work() = 1

fun work() = 2

fun main() {}
