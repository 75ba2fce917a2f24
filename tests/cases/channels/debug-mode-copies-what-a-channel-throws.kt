// debug
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

fun depth(e: Throwable?) = generateSequence(e) { it.cause }.count()

fun main() = runBlocking<Unit> {
    val channel = Channel<Int>()
    val operations = listOf<suspend () -> Any?>(
        { channel.receive() },
        { channel.iterator().hasNext() },
        { select<Unit> { channel.onReceive {} } },
        { channel.receiveCatching().getOrThrow() },
    )
    for (operation in operations) launch { println("waiting ${depth(runCatching { operation() }.exceptionOrNull())}") }
    yield()
    channel.close(ArithmeticException("why"))
    yield()
    for (operation in operations + suspend { channel.send(1) }) println("after ${depth(runCatching { operation() }.exceptionOrNull())}")
    println(produce { send(Thread.currentThread().name) }.receive())
}
