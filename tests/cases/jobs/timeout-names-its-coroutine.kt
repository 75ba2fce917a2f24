import kotlinx.coroutines.*

suspend fun messageOf(millis: Long): String? =
    runCatching { withTimeout(millis) { awaitCancellation() } }.exceptionOrNull()?.message

fun main() = runBlocking {
    println(messageOf(20))
    withContext(CoroutineName("uploader")) {
        println(messageOf(20))
        println(messageOf(0))
    }
}
