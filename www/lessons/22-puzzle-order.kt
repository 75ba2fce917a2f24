//? Puzzle: can you make it count backwards?
//? goal: Pick who goes next, so that it prints `3`, `2`, `1` and only then `lift-off`.
//? wins: ["3", "2", "1", "lift-off"]
//? moral: The order of `launch` calls promises nothing on Default. Only `join`, or one thread, would keep it.
fun main() = runBlocking<Unit> {
    launch(Dispatchers.Default) { println(1) }
    launch(Dispatchers.Default) { println(2) }
    launch(Dispatchers.Default) { println(3) }
    println("lift-off")
}
