import java.util.concurrent.*
import java.util.concurrent.atomic.AtomicReference

fun main() {
    println(CompletableFuture<Void>().complete(null))
    println(CompletableFuture.completedFuture<Int>(null).handle { value, failure -> "$value $failure" }.get())
    println(CompletableFuture.supplyAsync<Void> { null }.get())
    println(CompletableFuture.failedFuture<String>(Exception()).exceptionally { null }.get())
    println(ThreadLocal.withInitial<String> { null }.get())
    val absent: String? = null
    println(runCatching { LinkedBlockingQueue<String>().put(absent) })
    println(java.util.LinkedList<String>().apply { offer(absent) })
    println(runCatching { println(AtomicReference<Int>().get()) })
}
