import kotlinx.coroutines.*

@OptIn(DelicateCoroutinesApi)
fun main() {}
