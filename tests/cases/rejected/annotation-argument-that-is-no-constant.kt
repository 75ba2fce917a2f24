annotation class Tag(val name: String)

val label = "a"

@Tag(label)
fun main() {}
