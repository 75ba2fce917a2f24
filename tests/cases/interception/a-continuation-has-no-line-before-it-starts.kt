import kotlin.coroutines.*
import kotlinx.coroutines.*

object Printing : CoroutineDispatcher() {
    override fun dispatch(context: CoroutineContext, block: Runnable) {
        println(block)
        block.run()
    }
    override fun toString() = "Printing"
}

fun main() {
    CoroutineScope(Printing).launch {
        yield()
        println("done")
    }
}
