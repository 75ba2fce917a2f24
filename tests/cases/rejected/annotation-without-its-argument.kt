@Deprecated
fun old() {}

fun main() {}
