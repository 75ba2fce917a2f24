import java.util.concurrent.atomic.AtomicInteger
import kotlin.concurrent.thread

fun main() {
    val counter = AtomicInteger()
    val workers = List(3) { thread { repeat(8) { counter.incrementAndGet() } } }
    workers.forEach { it.join() }
    check(counter.get() == 24)
}
