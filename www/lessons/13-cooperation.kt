//? Why does my cancelled loop go on?
fun main() = runBlocking {
    val deaf = launch(Dispatchers.Default) {
        repeat(3) {
            Thread.sleep(100)
            println("round $it, isActive=$isActive")
            //? prints: It never suspends and never checks. Put `ensureActive()` in the loop, or use `delay`.
        }
    }
    delay(50)
    deaf.cancelAndJoin()
    //? cancelled: Cancellation is a flag on the job. Only code that looks at it stops.
    println("joined at last")
}
