inline fun later(crossinline block: () -> Unit) = Runnable { block() }
fun main() {
    later { return }.run()
}
