//? Why does a StateFlow skip values?
fun main() = runBlocking {
    val state = MutableStateFlow(0)
    val watcher = launch {
        state.collect { println("sees $it") }
        //? suspends: A hot flow exists with or without collectors. This one has seen the present value, and waits for a change.
    }
    delay(100)
    for (n in 1..3) state.value = n
    println("set 1, 2 and 3")
    //? prints: The first change queued the watcher. By the time it runs, only the latest value is left.
    delay(100)
    watcher.cancel()
}
