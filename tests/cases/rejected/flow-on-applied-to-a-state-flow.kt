import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

fun main() {
    MutableStateFlow(0).flowOn(Dispatchers.IO)
}
