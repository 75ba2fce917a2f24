import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

fun plain(value: Any?) = value.toString().replace(Regex("@\\w+"), "")

fun main() = runBlocking<Unit> {
    val starters = listOf<suspend SendChannel<Int>.() -> Any>({ send(1) }, { trySend(2) }, { close() })
    for (starter in starters) {
        val lazy = actor<Int>(start = CoroutineStart.LAZY, onCompletion = { println("completed $it") }) { println(receiveCatching()) }
        yield()
        println(plain(lazy))
        println(lazy.starter())
        lazy.close()
        (lazy as Job).join()
    }

    val finished = actor<Int> {}
    yield()
    println(runCatching { finished.send(1) })
    supervisorScope {
        val failing = actor<Int>(CoroutineExceptionHandler { _, e -> println("handler $e") }) { error("bad ${channel.receive()}") }
        failing.send(1)
        val refusal = runCatching { failing.send(2) }.exceptionOrNull()
        println("$refusal, cause ${refusal?.cause}")
    }
    println(plain(actor<Int>(Job().apply { cancel() }) { println("never") }.trySend(1)))
}
