//? What does a supervisor change?
val handler = CoroutineExceptionHandler { _, e ->
    println("handled: ${e.message}")
    //? prints: A supervisor does not take over its child's failure, so the child reports it to its own handler.
}

fun main() = runBlocking<Unit> {
    supervisorScope {
        val slow = launch {
            delay(200)
            println("slow carries on")
            //? prints: Under `coroutineScope` this sibling would have been cancelled.
        }
        val broken = launch(handler) {
            delay(100)
            error("no network")
        }
    }
}
