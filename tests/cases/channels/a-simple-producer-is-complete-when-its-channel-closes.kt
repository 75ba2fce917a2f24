import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

fun main() = runBlocking {
    for (hasChild in listOf(false, true)) {
        val channel = produce<Int> { if (hasChild) launch { }.join() }
        launch(Dispatchers.Unconfined) {
            channel.receiveCatching()
            println("child=$hasChild completed=${(channel as Job).isCompleted}")
        }.join()
    }
}
