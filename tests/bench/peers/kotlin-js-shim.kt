// What the workloads use and Kotlin/JS lacks.

import kotlin.coroutines.*
import kotlinx.coroutines.*

// Nothing can block in a page, so whoever loads the script awaits this promise instead.
fun <T> runBlocking(context: CoroutineContext = EmptyCoroutineContext, block: suspend CoroutineScope.() -> T) {
    js("globalThis").blocking = GlobalScope.promise(context, block = block)
}

// The page's one queue under another identity, so that withContext dispatches as it does on the JVM.
private object Io : CoroutineDispatcher() {
    override fun dispatch(context: CoroutineContext, block: Runnable) = Dispatchers.Default.dispatch(context, block)
}

val Dispatchers.IO: CoroutineDispatcher get() = Io
