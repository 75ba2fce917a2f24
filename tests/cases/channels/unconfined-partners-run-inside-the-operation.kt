import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.sync.*

fun main() = runBlocking {
    for (capacity in 0..2) {
        println("capacity $capacity")
        val channel = Channel<Int>(capacity)
        launch(Dispatchers.Unconfined) {
            repeat(4) { channel.send(it); println("  sent $it") }
            channel.close()
        }
        for (x in channel) println("  got $x")
    }
    val channel = Channel<Int>()
    repeat(2) { n -> launch(Dispatchers.Unconfined) { for (x in channel) println("$n got $x"); println("$n done") } }
    repeat(3) { println("trySend ${channel.trySend(it)}") }
    println("close ${channel.close()}")

    val mutex = Mutex(true)
    repeat(3) { launch(Dispatchers.Unconfined) { mutex.withLock { println("$it inside") }; println("$it after") } }
    mutex.unlock()
    println("free ${!mutex.isLocked}")
}
