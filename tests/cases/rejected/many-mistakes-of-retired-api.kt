import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.channels.receiveOrNull
import kotlinx.coroutines.selects.*

suspend fun shout(names: ReceiveChannel<String>) {
    val first = names.receiveOrNull()
    println("ada".toUpperCase())
    println("ADA".toLowerCase())
    select<Unit> { names.onReceiveOrNull { println(it ?: first) } }
}

fun main() {}
