fun <T> check(value: Any) = value is T
fun main() = println(check<Int>(1))
