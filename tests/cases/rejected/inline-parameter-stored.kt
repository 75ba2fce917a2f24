inline fun keep(block: () -> Unit): Runnable {
    return Runnable { block() }
}
fun main() = keep { }.run()
