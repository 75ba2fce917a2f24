const val STARTED = System.nanoTime()
fun main() = println(STARTED)
