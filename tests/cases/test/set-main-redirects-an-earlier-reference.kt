import kotlinx.coroutines.*
import kotlinx.coroutines.test.*

@OptIn(ExperimentalCoroutinesApi::class)
fun main() {
    val scope = CoroutineScope(Dispatchers.Main)
    val early = Dispatchers.Main
    println(early)
    val dispatcher = StandardTestDispatcher(name = "test")
    Dispatchers.setMain(dispatcher)
    println(early === Dispatchers.Main)
    scope.launch { delay(1_000); println("at ${dispatcher.scheduler.currentTime}") }
    dispatcher.scheduler.advanceUntilIdle()
    println("done")
    Dispatchers.resetMain()
}
