//? Puzzle: can you cause a deadlock?
//? goal: Both writers usually finish. Pick who goes next, so that neither ever does.
//? wins: deadlock
//? moral: Each holds what the other needs. If everyone takes the locks in the same order, no schedule can do this.
val pen = Mutex()
val paper = Mutex()

fun main() = runBlocking<Unit> {
    val poet = launch(Dispatchers.Default) {
        pen.withLock {
            paper.withLock {
                println("a poem")
            }
        }
    }
    val clerk = launch(Dispatchers.Default) {
        paper.withLock {
            pen.withLock {
                println("a bill")
            }
        }
    }
}
