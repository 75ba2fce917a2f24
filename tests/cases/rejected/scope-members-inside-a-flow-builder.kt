import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

fun main() = runBlocking {
    flow {
        while (isActive) emit(1)
    }.first()
    Unit
}
