import kotlin.concurrent.thread

fun main() {
    var counter = 0
    val workers = List(2) { thread { repeat(3) { counter++ } } }
    workers.forEach { it.join() }
    check(counter == 6) { "an update was lost" }
}
