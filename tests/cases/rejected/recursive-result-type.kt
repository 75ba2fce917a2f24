fun factorial(n: Int) = if (n < 2) 1 else n * factorial(n - 1)
fun main() = println(factorial(4))
