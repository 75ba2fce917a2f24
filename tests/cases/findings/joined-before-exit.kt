import kotlinx.coroutines.*

@OptIn(DelicateCoroutinesApi::class)
fun main() = runBlocking {
    val job = GlobalScope.launch {
        delay(500)
        println("saved")
    }
    delay(20)
    println("leaving")
    job.join()
}
