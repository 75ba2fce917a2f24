import kotlinx.coroutines.*

const val WORKERS = 2

fun isPrime(n: Int): Boolean {
    var divisor = 2
    while (divisor * divisor <= n) if (n % divisor++ == 0) return false
    return true
}

fun main() = runBlocking(Dispatchers.Default.limitedParallelism(WORKERS)) {
    val counts = List(32) { task -> async { (1_000_000 + task * 10_000..<1_010_000 + task * 10_000).count(::isPrime) } }
    println(counts.awaitAll().sum())
}
