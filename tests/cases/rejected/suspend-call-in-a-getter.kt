import kotlinx.coroutines.*

val answer: Int get() { delay(1); return 42 }
fun main() {}
