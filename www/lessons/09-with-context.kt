//? Does `withContext` start another coroutine?
fun main() {
    val scope = MainScope()
    val screen = scope.launch {
        val text = withContext(Dispatchers.IO) {
        //? queued: No: the same coroutine moves to IO, and leaves the main thread free.
            Thread.sleep(100)
            "loaded"
        }
        println(text)
        //? prints: The result came back through Main's queue.
    }
    val spinner = scope.launch {
        println("main is free meanwhile")
    }
}
