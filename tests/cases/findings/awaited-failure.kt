import kotlinx.coroutines.*

fun main() = runBlocking {
    supervisorScope {
        val price = async<Int> { error("no price") }
        delay(20)
        println(runCatching { price.await() })
    }
}
