@file:OptIn(InternalCoroutinesApi::class)

import kotlinx.coroutines.*

fun cancelAndShow(job: Job) {
    val failure = runCatching { job.cancel() }.exceptionOrNull()
    println(generateSequence(failure) { it.cause }.map { it.message?.substringBefore('@') }.toList())
}

fun main() {
    cancelAndShow(Job().also { Job(it).invokeOnCompletion { error("child's") } })
    cancelAndShow(Job().apply { invokeOnCompletion(onCancelling = true) { error("early") } })
}
