//? In which order do four launches print?
// Then try runBlocking(pool(1)) and runBlocking(pool(2)).
fun main() = runBlocking<Unit> {
    launch { println("1") }
    //? queued: This child inherits the event loop, whose only thread is busy with the parent. A pool of one is the same; a pool of two has a thread free.
    launch(Dispatchers.IO) { println("2") }
    //? queued: IO and Default hand their coroutines to workers, so 2 and 3 race with everything else.
    launch(Dispatchers.Default) { println("3") }
    launch(Dispatchers.Unconfined) { println("4") }
    //? prints: Unconfined runs inside the `launch` call. With one thread under the parent, 4 always comes before 1.
}

@OptIn(DelicateCoroutinesApi::class)
fun pool(threads: Int) =
    newFixedThreadPoolContext(threads, "pool")
