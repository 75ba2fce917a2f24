import kotlinx.coroutines.*
import kotlinx.coroutines.selects.*
import kotlinx.coroutines.sync.*

fun Mutex.state() = toString().substringAfter('[')

@Suppress("DEPRECATION")
fun main() = runBlocking<Unit> {
    val mutex = Mutex()
    println(mutex.state())
    println(runCatching { mutex.unlock() })
    mutex.lock("me")
    println("${mutex.state()} ${mutex.holdsLock("me")} ${mutex.holdsLock("you")} ${mutex.tryLock()} ${mutex.tryLock("you")}")
    println(runCatching { mutex.lock("me") })
    println(runCatching { mutex.tryLock("me") })
    println(runCatching { select { mutex.onLock("me") {} } })
    println(runCatching { mutex.unlock("you") })
    val gone = launch { mutex.lock("gone") }
    launch { select { mutex.onLock("you") { println(it.state()) } } }
    yield()
    gone.cancel()
    mutex.unlock()
    yield()
    println(Mutex(true).state())
    println(runCatching { Mutex(true).unlock("me") })

    println(runCatching { Semaphore(0) })
    println(runCatching { Semaphore(2, 3) })
    val semaphore = Semaphore(2, 1)
    println("${semaphore.tryAcquire()} ${semaphore.tryAcquire()} ${semaphore.availablePermits}")
    repeat(3) { println(runCatching { semaphore.release() }) }
    println(runCatching { semaphore.withPermit { error("inside, with ${semaphore.availablePermits}") } })
    println("${semaphore.availablePermits} ${semaphore::class.simpleName} ${mutex::class.simpleName}")
}
