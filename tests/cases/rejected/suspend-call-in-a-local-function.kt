import kotlinx.coroutines.*

fun main() = runBlocking {
    fun pause() = delay(1)
    pause()
}
