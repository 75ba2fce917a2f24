import kotlinx.coroutines.*

fun main() {
    MainScope().launch {
        Thread.sleep(100)
        println("loaded")
    }
}
