//? What happens to the others when one child fails?
fun main() = runBlocking {
    try {
        coroutineScope {
            val slow = launch { delay(10_000) }
            val broken = launch {
                delay(100)
                //? suspends: Once this child fails, it cancels its scope, and the scope cancels its other children.
                error("no network")
            }
        }
    } catch (e: IllegalStateException) {
        println("caught: ${e.message}")
        //? prints: The scope throws the failure only after all its children have ended.
    }
}
