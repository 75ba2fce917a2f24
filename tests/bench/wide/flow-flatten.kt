import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

const val SIZE = 4_000

fun page(number: Int) = flow { for (row in 0 until 10) emit(number * 10 + row) }

fun main() = runBlocking {
    val pages = (1..SIZE).asFlow()
    val merged = pages.flatMapMerge(concurrency = 8) { page(it) }.fold(0L) { sum, row -> sum + row }
    val zipped = pages.flatMapConcat { page(it) }.zip(generateSequence(1) { it + 2 }.asFlow()) { a, b -> a xor b }
    println("$merged ${zipped.count { it % 3 == 0 }}")
}
