import kotlinx.coroutines.*

@OptIn(DelicateCoroutinesApi::class)
fun main() {
    GlobalScope.launch {
        Thread.sleep(400)
        println("a running task ends first")
    }
    Thread.sleep(200)
    Dispatchers.shutdown()
    println("shut down")
    println(runCatching { Dispatchers.Default.asExecutor().execute { println("never") } }.exceptionOrNull())
    println(runCatching { runBlocking { withContext(Dispatchers.Default) { println("never") } } }.exceptionOrNull())
    println(runCatching { runBlocking(Dispatchers.Unconfined) { delay(10) } }.exceptionOrNull())
    runBlocking {
        delay(10)
        println("runBlocking keeps its own timers")
    }
}
