import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

fun main() = runBlocking<Unit> {
    println(runCatching { ticker(-1) })
    println(runCatching { ticker(1, -1) })
    for (mode in TickerMode.entries) {
        val ticks = ticker(400, 0, mode = mode)
        ticks.receive()
        delay(1000)
        println("$mode ${ticks.tryReceive()} ${withTimeoutOrNull(300) { ticks.receive() }}")
        ticks.cancel()
        println(ticks.receiveCatching().exceptionOrNull()?.message)
    }
}
