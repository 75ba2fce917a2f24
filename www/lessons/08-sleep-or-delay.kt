//? Why do two delays overlap, but not two sleeps?
fun main() = runBlocking {
    coroutineScope {
        repeat(2) {
            launch { delay(200) }
            //? suspends: `delay` sets a timer and gives the thread back, so the second coroutine starts its own wait at once.
        }
    }
    println("both delays took 200 ms")
    coroutineScope {
        repeat(2) {
            launch { Thread.sleep(200) }
            //? blocks: `Thread.sleep` keeps the only thread. The other coroutine is ready, and stays in the queue.
        }
    }
    println("both sleeps took 400 ms")
}
