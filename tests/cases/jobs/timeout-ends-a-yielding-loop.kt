import kotlinx.coroutines.*

fun main() = runBlocking {
    var turns = 0L
    println(withTimeoutOrNull(300) { while (true) { turns++; yield() } })
    println("a yield takes over 50 ns: ${turns < 6_000_000}")
}
