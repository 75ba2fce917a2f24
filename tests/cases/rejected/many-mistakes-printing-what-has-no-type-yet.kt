import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.selects.*

fun <T : CharSequence> text(block: MutableList<T>.() -> Unit): T = mutableListOf<T>().apply(block).first()

fun main() = runBlocking {
    println(suspendCoroutine { it.resume("a") })
    print(suspendCancellableCoroutine { it.resume(1) })
    println(select { async { 1 }.onAwait { it } })
    println(suspendCoroutine<String> { it.resume("a") })
    println("${suspendCoroutine { it.resume("a") }}")
    println(buildList { add(1) })
    println(listOf(1).fold(0) { sum, n -> sum + n })
    println(text { add("a") })
}
