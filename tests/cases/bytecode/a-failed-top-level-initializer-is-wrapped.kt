val greeting = "hello".also { println(it) }
val port: Int = greeting.toInt()

fun main() = println(port)
