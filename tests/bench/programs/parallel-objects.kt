import kotlinx.coroutines.*

const val WORKERS = 2

data class Word(val text: String, val line: Int)

fun commonest(chapter: Int): Int {
    val words = List(10_000) { Word("w${(it * it + chapter) % 500}", it / 10) }
    return words.filter { it.line % 7 != 0 }.groupBy { it.text }.maxOf { it.value.size }
}

fun main() = runBlocking(Dispatchers.Default.limitedParallelism(WORKERS)) {
    println(List(96) { async { commonest(it) } }.awaitAll().sum())
}
