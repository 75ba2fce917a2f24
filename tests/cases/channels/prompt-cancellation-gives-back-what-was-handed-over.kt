import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*
import kotlinx.coroutines.sync.*

suspend fun cancelAfterHandOver(wait: suspend () -> Unit, handOver: suspend () -> Unit) = coroutineScope {
    val waiter = launch { wait(); println("never") }
    yield()
    handOver()
    waiter.cancel()
}

fun main() = runBlocking {
    val channel = Channel<String> { println("undelivered $it") }
    cancelAfterHandOver({ channel.receiveCatching() }) { channel.send("receiveCatching") }
    cancelAfterHandOver({ for (x in channel) println(x) }) { channel.send("hasNext") }
    cancelAfterHandOver({ select { channel.onReceive {} } }) { channel.send("onReceive") }
    cancelAfterHandOver({ select { channel.onReceiveCatching {} } }) { channel.send("onReceiveCatching") }
    cancelAfterHandOver({ channel.send("send") }) { println("got ${channel.receive()}") }
    cancelAfterHandOver({ select { channel.onSend("onSend") {} } }) { println("got ${channel.receive()}") }
    cancelAfterHandOver({ select { channel.onSend("withdrawn") {} } }) {}
    launch { cancel(); channel.send("cancelled before") }.join()
    launch { cancel(); select { channel.onSend("cancelled before select") {} } }.join()
    cancelAfterHandOver({ select { channel.onReceiveCatching {} } }) { channel.close() }

    val mutex = Mutex(locked = true)
    cancelAfterHandOver({ mutex.lock("waiter") }) { mutex.unlock(); println("held ${mutex.holdsLock("waiter")}") }
    println("locked ${mutex.isLocked}")
    val semaphore = Semaphore(2, 2)
    cancelAfterHandOver({ semaphore.acquire() }) { semaphore.release(); println("permits ${semaphore.availablePermits}") }
    println("permits ${semaphore.availablePermits}")
}
