import kotlinx.coroutines.*

fun main() = runBlocking {
    val result: Int
    launch { result = 1 }.join()
}
