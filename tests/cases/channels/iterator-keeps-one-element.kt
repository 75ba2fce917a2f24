import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

fun main() = runBlocking {
    val channel = Channel<Int?>(4)
    val iterator = channel.iterator()
    println(runCatching { iterator.next() })
    channel.send(1)
    channel.send(null)
    println("${iterator.hasNext()} ${iterator.hasNext()} $channel")
    println(iterator.next())
    println(runCatching { iterator.next() })
    println("${iterator.hasNext()} ${iterator.next()}")
    println(withTimeoutOrNull(10) { iterator.hasNext() })
    launch { channel.send(3); channel.close() }
    println("${iterator.hasNext()} ${iterator.next()} ${iterator.hasNext()} ${iterator.hasNext()}")
    println(runCatching { iterator.next() })
    println(runCatching { iterator.next() })
}
