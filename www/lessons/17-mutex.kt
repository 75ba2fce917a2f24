//? How does a Mutex wait without blocking?
val mutex = Mutex()
var balance = 0

fun main() = runBlocking {
    coroutineScope {
        repeat(3) {
            launch {
                mutex.withLock {
                //? suspends: A coroutine that finds the mutex locked suspends. The thread is free for others.
                    val seen = balance
                    delay(100)
                    //? suspends: The lock is held across the suspension. Without it, all three would read 0.
                    balance = seen + 10
                }
            }
        }
    }
    println(balance)
}
