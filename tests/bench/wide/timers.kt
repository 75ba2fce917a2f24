import kotlinx.coroutines.*

const val SIZE = 20_000

fun main() = runBlocking {
    var beats = 0
    val replies = List(SIZE) { client ->
        async {
            repeat(3) {
                delay(client % 5 + 1L)
                beats++
            }
            withTimeout(60_000) {
                delay(1)
                client % 7
            }
        }
    }
    println("${replies.awaitAll().sum()} after $beats beats")
}
