import java.util.concurrent.*
import java.util.concurrent.atomic.*

const val SIZE = 100_000

fun main() {
    val pool = Executors.newFixedThreadPool(4)
    val hits = ConcurrentHashMap<Int, AtomicInteger>()
    var total = 0L
    for (batch in (0 until SIZE).chunked(500)) {
        val futures = batch.map { request ->
            pool.submit(Callable {
                hits.computeIfAbsent(request % 100) { AtomicInteger() }.incrementAndGet()
                request.toLong() * request % 1009
            })
        }
        total += futures.sumOf { it.get() }
    }
    pool.shutdown()
    println("$total ${hits.size} ${hits.values.sumOf { it.get() }}")
}
