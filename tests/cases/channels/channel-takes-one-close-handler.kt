import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

fun main() = runBlocking<Unit> {
    val channel = Channel<Int>()
    channel.invokeOnClose { println("handler $it") }
    println(runCatching { channel.invokeOnClose {} }.exceptionOrNull()?.message?.substringBefore(':'))
    launch(Dispatchers.Unconfined) { println("receiver ${channel.receiveCatching()}") }
    println(channel.close(ArithmeticException("first")))
    println(channel.close(ArithmeticException("second")))
    println(runCatching { channel.invokeOnClose {} })

    val late = Channel<Int>().apply { cancel() }
    late.invokeOnClose { println("late $it") }
    println(runCatching { late.invokeOnClose {} })

    val throwing = Channel<Int>().apply { invokeOnClose { error("in the handler") } }
    println("${runCatching { throwing.close() }} ${throwing.isClosedForSend}")
}
