import java.util.concurrent.atomic.*
import kotlinx.coroutines.*
import kotlinx.coroutines.sync.*

const val SIZE = 25_000

val connections = Semaphore(6)
val bytes = AtomicLong()

fun CoroutineScope.crawl(page: Int, parser: CoroutineDispatcher) {
    if (page > SIZE) return
    launch {
        val body = connections.withPermit {
            yield()
            "<page $page>"
        }
        bytes.addAndGet(withContext(parser) { body.length.toLong() })
        crawl(page * 2, parser)
        crawl(page * 2 + 1, parser)
    }
}

fun main() = runBlocking {
    withContext(Dispatchers.Default) { crawl(1, Dispatchers.Default.limitedParallelism(1)) }
    println("${bytes.get()} ${connections.availablePermits}")
}
