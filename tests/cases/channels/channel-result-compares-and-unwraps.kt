import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

fun main() {
    val channel = Channel<Int?>(2)
    val cause = ArithmeticException("why")
    channel.trySend(1)
    channel.trySend(null)
    val results = List(3) { channel.tryReceive() } +
        Channel<Int?>().apply { close() }.tryReceive() + channel.apply { close(cause) }.tryReceive()
    for (result in results) {
        println("$result ${result.isSuccess} ${result.isFailure} ${result.isClosed} ${result.getOrNull()} ${result.getOrElse { -1 }}")
        result.onSuccess { println("  success $it") }.onFailure { println("  failure $it") }.onClosed { println("  closed $it") }
        println("  ${runCatching { result.getOrThrow() }} ${results.indexOf(result)}")
    }
    println("${channel.tryReceive() == results.last()} ${results[0].hashCode()} ${results[3].hashCode()}")
}
