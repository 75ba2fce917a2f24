fun check(value: Any) = value is List<String>
fun main() = println(check(1))
