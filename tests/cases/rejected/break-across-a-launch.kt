import kotlinx.coroutines.*

fun main() = runBlocking {
    for (i in 1..3) {
        launch { if (i == 2) break }
    }
}
