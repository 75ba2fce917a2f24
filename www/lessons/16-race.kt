//? Why does `counter++` lose updates?
var counter = 0

fun main() = runBlocking {
    coroutineScope {
        repeat(4) {
            launch(Dispatchers.Default) {
            //? runs: Default runs these side by side. `counter++` reads and then writes, and another thread can write in between.
                repeat(200_000) { counter++ }
            }
        }
    }
    println("$counter of 800000")
    //? prints: Run it again, or with another seed. Then take away `Dispatchers.Default`: one thread cannot race.
}
