fun <T> cells(size: Int) = arrayOfNulls<T>(size)

fun main() = println(cells<String>(1).size)
