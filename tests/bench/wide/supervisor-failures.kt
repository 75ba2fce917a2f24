import kotlinx.coroutines.*

const val SIZE = 20_000

class UploadFailed(val file: Int) : Exception("upload $file failed")

suspend fun upload(file: Int) {
    yield()
    if (file % 3 == 0) throw UploadFailed(file)
}

fun main() = runBlocking {
    var done = 0
    var failed = 0L
    var closed = 0
    val handler = CoroutineExceptionHandler { _, error -> failed += (error as UploadFailed).file }
    supervisorScope {
        repeat(SIZE) { file ->
            launch(handler + CoroutineName("upload")) {
                try {
                    coroutineScope { launch { upload(file) } }
                    done++
                } finally {
                    closed++
                }
            }
        }
    }
    println("$done done, $failed failed, $closed closed")
}
