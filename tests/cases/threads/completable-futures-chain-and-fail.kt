import java.util.concurrent.*

fun name(): String = Thread.currentThread().name
fun Any.status() = toString().substringAfter('[')

class Sum(private val range: IntRange) : RecursiveTask<Int>() {
    override fun compute(): Int {
        if (range.count() <= 10) return range.sum()
        val middle = (range.first + range.last) / 2
        val left = Sum(range.first..middle).fork()
        return Sum(middle + 1..range.last).compute() + left.join()
    }
}

fun main() {
    val source = CompletableFuture<Int>()
    for (letter in "ab") {
        val branch = source.thenApply { print("$letter "); it }
        for (n in 1..3) branch.thenRun { print("$letter$n ") }
    }
    println("${source.status()} ${source.getNow(-1)} ${runCatching { source.get(10, TimeUnit.MILLISECONDS) }} ${source.numberOfDependents}")
    println("${source.complete(1)} ${source.complete(2)} ${source.status()}")

    val first = CompletableFuture.supplyAsync { Thread.sleep(60); name() }
    println(first.thenApply { it == name() }.thenApplyAsync { "$it ${name() == "main"}" }.join())
    println(first.thenApply { name() }.get())
    println("${CompletableFuture.runAsync { }.join()} ${CompletableFuture<String>().apply { ForkJoinPool.commonPool().execute { complete(name()) } }.join().dropLast(1)}")
    println(source.thenCompose { CompletableFuture.supplyAsync { it + 1 } }.thenCombine(source) { a, b -> "$a $b" }.join())

    val failed = CompletableFuture<Int>().apply { completeExceptionally(IllegalStateException("lost")) }
    println(failed.handle { value, e -> "$value $e" }.join())
    println(failed.thenApply { it + 1 }.handle { value, e -> "$value $e" }.join())
    println(failed.exceptionally { -1 }.join())
    println(failed.exceptionallyCompose { source }.join())
    println(failed.whenComplete { _, _ -> error("second") }.let { runCatching { it.get() } })
    println(runCatching { source.whenComplete { _, _ -> error("second") }.join() })
    println("${failed.status()} ${failed.thenRun { }.status()} ${failed.isCompletedExceptionally} ${runCatching { failed.getNow(0) }}")

    val dropped = CompletableFuture<Int>()
    val dependent = dropped.thenApply { it }
    println("${dropped.cancel(true)} ${runCatching { dropped.join() }} ${dependent.isCancelled} ${runCatching { dependent.get() }}")

    val all = listOf(90L, 30L).map { CompletableFuture.supplyAsync { Thread.sleep(it); it } }
    println("${CompletableFuture.anyOf(*all.toTypedArray()).join()} ${all[0].applyToEither(all[1]) { -it }.join()}")
    println("${CompletableFuture.allOf(*all.toTypedArray()).join()} ${all.map { it.isDone }}")
    println(runCatching { CompletableFuture.allOf(source, failed).join() })
    println(runCatching { CompletableFuture<Int>().orTimeout(20, TimeUnit.MILLISECONDS).get() })
    CompletableFuture<Int>().completeOnTimeout(7, 60, TimeUnit.MILLISECONDS).thenAccept { println("$it on ${name()}") }.join()
    println(CompletableFuture.supplyAsync({ "later" }, CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS)).join())

    val start = CompletableFuture<Int>()
    val end = (1..20_000).fold(start) { future, _ -> future.thenApply { it + 1 } }
    start.complete(0)
    println(end.join())

    val pool = ForkJoinPool(2)
    fun nested(depth: Int): Int = if (depth == 0) 0 else CompletableFuture.supplyAsync({ nested(depth - 1) + 1 }, pool).join()
    println("${nested(8)} ${pool.parallelism} ${pool.invoke(Sum(1..1000))}")
    println(Executors.newWorkStealingPool(1).submit(Callable { name() }).get())
}
