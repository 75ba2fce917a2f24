package coroscope.internal

import kotlinx.coroutines.*

/** Runs the statements of a snippet that has no `main`. */
internal fun runScript(block: suspend CoroutineScope.() -> Unit) {
    MainScope().launch(block = block)
}
