import kotlinx.coroutines.*
import kotlinx.coroutines.test.*

class Screen {
    val scope = CoroutineScope(SupervisorJob() + Dispatchers.Main.immediate)
    var text = "empty"
    fun load() = scope.launch { text = "loading"; delay(3000); text = "loaded" }
}

fun main() {
    Dispatchers.setMain(StandardTestDispatcher())
    println(Dispatchers.Main)
    runTest {
        val screen = Screen()
        screen.load()
        println(screen.text)
        runCurrent()
        println(screen.text)
        advanceUntilIdle()
        println("${screen.text} at $currentTime")
        println(runCatching { withContext(Dispatchers.Main) { withTimeout(70) { delay(100) } } })
    }
    println(runCatching { runTest { Screen().scope.launch { error("outside the test's scope") } } })
    println(runCatching { Dispatchers.setMain(Dispatchers.Main) })
    Dispatchers.resetMain()
    runTest { println("a new clock: $currentTime") }
}
