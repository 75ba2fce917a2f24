import kotlinx.coroutines.*

fun main() = runBlocking {
    var turns = 0L
    println(withTimeoutOrNull(300) { while (true) { turns++; yield() } })
    println("it took turns: ${turns > 0}")
}
