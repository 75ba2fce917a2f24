import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

fun main() {
    val plain: suspend () -> Unit = {}
    val scoped: suspend CoroutineScope.() -> String = { "" }
    val generic: suspend (List<Number>, Int) -> List<String> = { _, _ -> listOf() }
    listOf(plain, scoped, generic, plain.javaClass.superclass, channelFlow { send(1) }).forEach(::println)
}
