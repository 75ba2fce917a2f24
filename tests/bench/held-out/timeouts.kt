import kotlinx.coroutines.*

const val SIZE = 12_000

suspend fun call(request: Int): Int {
    if (request % 2 == 0) awaitCancellation()
    return request
}

fun main() = runBlocking {
    var released = 0
    val answers = (1..SIZE).map { request ->
        async {
            try {
                withTimeoutOrNull(request % 20 + 1L) { call(request) } ?: -1
            } finally {
                withContext(NonCancellable) {
                    delay(2)
                    released++
                }
            }
        }
    }.awaitAll()
    println("${answers.count { it < 0 }} timed out, $released released")
}
