import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*
import kotlin.time.Duration.Companion.milliseconds

fun main() = runBlocking<Unit> {
    val lazy = async(start = CoroutineStart.LAZY) { println("started"); 1 }
    val unused = launch(start = CoroutineStart.LAZY) { println("never") }
    println(select<Int> { lazy.onAwait { it } })
    println(select<String> { lazy.onJoin { "joined" }; unused.onJoin { "unused" } })
    unused.cancel()
    println(select<String> { unused.onJoin { "joined a cancelled job" } })

    val failed = CompletableDeferred<Int>()
    launch { failed.completeExceptionally(ArithmeticException("no")) }
    repeat(2) { println(runCatching { select<Int> { failed.onAwait { it } } }) }
    println(runCatching { select { NonCancellable.onJoin {} } })
    println(withTimeoutOrNull(10) { select<String> {} })
    println(select<String> { onTimeout(200) { "slow" }; onTimeout(20.milliseconds) { "quick" }; onTimeout(Long.MAX_VALUE) { "never" } })
    println(select<String> { onTimeout(-1) { delay(1); "at once" } })

    val numbers = produce { repeat(3) { send(it) } }
    whileSelect { numbers.onReceiveCatching { println(it); it.isSuccess } }

    val nullable = Channel<Int?>(1)
    select { nullable.onSend { println("sent ${nullable.receive()}") } }

    val seen = sortedSetOf<Int>()
    repeat(200) { seen += selectUnbiased<Int> { for (n in 1..3) CompletableDeferred(n).onAwait { it } } }
    println(seen)
}
