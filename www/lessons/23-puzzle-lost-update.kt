//? Puzzle: can you lose a deposit?
//? goal: Two deposits make 110. Switch at the right moment, so that it prints `balance: 10`.
//? wins: ["balance: 10"]
//? moral: `+=` is a read and then a write. Whatever is written in between is lost, unless a `Mutex` or an atomic joins the two.
var balance = 0

fun main() = runBlocking {
    val small = launch(Dispatchers.Default) {
        balance += 10
    }
    val large = launch(Dispatchers.Default) {
        balance += 100
    }
    joinAll(small, large)
    println("balance: $balance")
}
