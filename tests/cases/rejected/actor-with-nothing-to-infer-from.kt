import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

fun main(): Unit = runBlocking {
    actor { for (message in channel) println(message) }.close()
}
