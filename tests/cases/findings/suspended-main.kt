import kotlinx.coroutines.*

fun main() {
    MainScope().launch {
        delay(100)
        println("loaded")
    }
}
