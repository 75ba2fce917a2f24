import kotlinx.coroutines.flow.*

suspend fun main() {
    println(combine(flowOf("a"), flowOf(1), flowOf(null)) { a, b, c -> a + b + c }.single())
    println(flowOf(null, null).reduce { _, value -> value })
    println(listOf(1, 2).fold(listOf(null)) { all, _ -> all + all })
}
