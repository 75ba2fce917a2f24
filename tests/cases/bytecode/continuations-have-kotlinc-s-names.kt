import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

suspend fun frame(): String = suspendCoroutineUninterceptedOrReturn { it.javaClass.name }
suspend fun show(): Unit = suspendCoroutineUninterceptedOrReturn { println(it.javaClass.name) }

suspend fun tail() = frame()
suspend fun tailInBranches(n: Int): String = if (n > 0) frame() else when (n) { 0 -> tail() else -> "none" }
suspend fun notTail() = frame() + "!"
suspend fun unitTail() { print("unit: "); show() }
suspend fun unitTailInIf(flag: Boolean) { if (flag) show() }
suspend fun inTry(): String = try { frame() } catch (e: Exception) { "" }
suspend fun withLambda() = coroutineScope { frame() }
suspend fun readsContext(): String { coroutineContext[Job]; return frame() }

class Screen {
    val loader = suspend { frame() }
    suspend fun load() { show(); show() }
}

fun main() = runBlocking<Unit> {
    println(listOf(tail(), tailInBranches(0), notTail(), inTry(), withLambda(), readsContext()))
    unitTail()
    unitTailInIf(true)
    launch { show() }.join()
    val job = launch { launch { show() } }
    job.join()
    repeat(1) { launch { show() }.join() }
    listOf(1).map { it + 1 }
    launch { show() }.join()
    suspend fun local() { show(); show() }
    local()
    Screen().load()
    println(Screen().loader())
    println(object {}.javaClass.name)
    class Local
    println(Local().javaClass.name)
}
