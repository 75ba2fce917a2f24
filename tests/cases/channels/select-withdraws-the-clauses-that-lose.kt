import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

fun main() = runBlocking<Unit> {
    val a = Channel<String> { println("undelivered $it") }
    val b = Channel<String> { println("undelivered $it") }
    launch { println("got ${b.receive()}"); println("then ${a.tryReceive()} from $a") }
    println(select<String> { a.onSend("to a") { "a" }; b.onSend("to b") { "b" } })
    yield()

    println(runCatching { select { a.onReceive {}; a.onSend("again") {} } })
    println(a.trySend("nobody waits"))

    println("a clause that becomes ready while the others are listed")
    val buffered = Channel<Int>(1)
    val deferred = CompletableDeferred<Int>()
    println(select<Int> { buffered.onReceive { it }; println(buffered.trySend(1)); deferred.onAwait { it } })
    println(select<Int> { buffered.onReceive { it }; deferred.onAwait { it }; deferred.complete(2); buffered.trySend(3) })
    println(select<String> { b.onReceive { it }; buffered.onReceive { "left $it" }; println("still listed"); onTimeout(0) { "timeout" } })

    println("two selects meet")
    launch { select { b.onSend("hello") { println("sent") }; onTimeout(1000) { println("late") } } }
    select { b.onReceive { println(it) }; onTimeout(1000) { println("late") } }
}
