import java.util.concurrent.Executors
import java.util.concurrent.TimeUnit
import java.util.concurrent.locks.ReentrantLock
import kotlin.concurrent.thread
import kotlin.concurrent.withLock

fun main() {
    Executors.newScheduledThreadPool(1).schedule({ println("never") }, 1, TimeUnit.HOURS).also { Thread.sleep(50) }.cancel(false)
    val monitor = Any()
    val lock = ReentrantLock()
    val other = thread { synchronized(monitor) { Thread.sleep(100); lock.withLock { println("never") } } }
    lock.withLock {
        Thread.sleep(300)
        println(other.state)
        synchronized(monitor) { println("never") }
    }
}
