//? How can 10,000 coroutines share one thread?
fun main() = runBlocking {
    var done = 0
    coroutineScope {
        repeat(10_000) {
            launch {
            //? queued: Coroutines from one line are drawn as one token with a count. Raise the speed, or drag the playhead.
                delay(1000)
                //? suspends: Each wait costs a small object and a timer, and no thread.
                done++
            }
        }
    }
    println("$done are done")
}
