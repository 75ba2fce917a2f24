//? Blocked, suspended or queued?
fun main() = runBlocking(CoroutineName("app")) {
    val disk = launch(Dispatchers.IO) {
        Thread.sleep(300)
        //? blocks: Blocked: the coroutine keeps its thread, and nothing else can use it.
    }
    val eager = launch(Dispatchers.Unconfined) {
        greet("Ada")
    }
    val late = launch { println("late") }
    //? queued: Queued: the coroutine is ready, and waits only for a thread.
    println("all launched")
}

suspend fun greet(name: String) {
    println("hello, $name")
    delay(100)
    //? suspends: Suspended: the coroutine is just an object that waits. It holds no thread.
    println("bye, $name")
}
