import java.util.concurrent.atomic.AtomicInteger
import kotlinx.coroutines.*
import kotlinx.coroutines.IO

fun main() {
    System.setProperty(IO_PARALLELISM_PROPERTY_NAME, "3")
    val inside = AtomicInteger()
    val most = AtomicInteger()
    runBlocking {
        repeat(7) {
            launch(Dispatchers.IO) {
                most.accumulateAndGet(inside.incrementAndGet(), ::maxOf)
                Thread.sleep(300)
                inside.decrementAndGet()
            }
        }
    }
    println("at most ${most.get()} at once")
}
