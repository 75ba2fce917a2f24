//? What does `cancel` really do?
fun main() = runBlocking {
    val parent = launch {
        val child = launch {
            try {
                delay(10_000)
            } finally {
                println("child cleans up")
                //? prints: The child was resumed early, with a `CancellationException` that `delay` throws.
            }
        }
    }
    delay(100)
    parent.cancel()
    //? cancelled: `cancel` marks the job and all its descendants. It stops nothing, and waits for nothing.
    println("cancel has returned")
    parent.join()
}
