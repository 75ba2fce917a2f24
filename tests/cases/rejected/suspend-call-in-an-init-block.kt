import kotlinx.coroutines.*

class Loader {
    init { delay(1) }
}
fun main() {}
