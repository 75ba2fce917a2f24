package kotlinx.coroutines.flow

import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.internal.*

/** Pairs the values of two flows in order, and ends as soon as either does. */
fun <T1, T2, R> Flow<T1>.zip(other: Flow<T2>, transform: suspend (T1, T2) -> R): Flow<R> = launchingFlow<R>("zip") { origin ->
    val downstream = this
    coroutineScope {
        origin.claimNextCoroutine()
        val partners = produce<T2> { other.collect { channel.send(it) } }
        // This flow runs under a job of its own, so that the other's end can cancel it without touching the downstream.
        val ownJob = Job()
        (partners as SendChannel<*>).invokeOnClose { ownJob.cancel(AbortFlowException(ownJob)) }
        val scopeContext = currentCoroutineContext()
        val back = ContextSwitch(scopeContext)
        val emitPair: suspend (T1) -> Unit = { value ->
            val partner = partners.receiveCatching()
            if (!partner.isSuccess) throw partner.exceptionOrNull() ?: AbortFlowException(ownJob)
            downstream.emit(transform(value, partner.getOrThrow()))
        }
        try {
            abortable(ownJob) { ContextSwitch(scopeContext + ownJob).run<Flow<T1>>(this@zip) { own -> own.collect { back.run<T1>(it, emitPair) } } }
        } finally {
            partners.cancel()
        }
    }
}

private fun <R> combined(vararg flows: Flow<*>, transform: suspend (Array<Any?>) -> R): Flow<R> =
    launchingFlow<R>("combine") { origin -> collectCombined(flows.asList(), origin) { emit(transform(it)) } }

private fun <R> combinedBy(vararg flows: Flow<*>, transform: suspend FlowCollector<R>.(Array<Any?>) -> Unit): Flow<R> {
    val origin = Origin("combineTransform")
    return flow<R> { collectCombined(flows.asList(), origin) { transform(this, it) } }
}

/** Once both flows have a value, emits a result of the latest two whenever either changes. */
fun <T1, T2, R> Flow<T1>.combine(flow: Flow<T2>, transform: suspend (a: T1, b: T2) -> R): Flow<R> = combine<T1, T2, R>(this, flow, transform)

/** Like `combine`, but [transform] may emit any number of values. */
fun <T1, T2, R> Flow<T1>.combineTransform(flow: Flow<T2>, transform: suspend FlowCollector<R>.(a: T1, b: T2) -> Unit): Flow<R> =
    combineTransform<T1, T2, R>(this, flow, transform)

/** Once all the flows have a value, emits a result of the latest ones whenever any changes. */
fun <T1, T2, R> combine(flow: Flow<T1>, flow2: Flow<T2>, transform: suspend (T1, T2) -> R): Flow<R> =
    combined<R>(flow, flow2) { transform(it[0] as T1, it[1] as T2) }
fun <T1, T2, T3, R> combine(flow: Flow<T1>, flow2: Flow<T2>, flow3: Flow<T3>, transform: suspend (T1, T2, T3) -> R): Flow<R> =
    combined<R>(flow, flow2, flow3) { transform(it[0] as T1, it[1] as T2, it[2] as T3) }
fun <T1, T2, T3, T4, R> combine(flow: Flow<T1>, flow2: Flow<T2>, flow3: Flow<T3>, flow4: Flow<T4>, transform: suspend (T1, T2, T3, T4) -> R): Flow<R> =
    combined<R>(flow, flow2, flow3, flow4) { transform(it[0] as T1, it[1] as T2, it[2] as T3, it[3] as T4) }
fun <T1, T2, T3, T4, T5, R> combine(flow: Flow<T1>, flow2: Flow<T2>, flow3: Flow<T3>, flow4: Flow<T4>, flow5: Flow<T5>, transform: suspend (T1, T2, T3, T4, T5) -> R): Flow<R> =
    combined<R>(flow, flow2, flow3, flow4, flow5) { transform(it[0] as T1, it[1] as T2, it[2] as T3, it[3] as T4, it[4] as T5) }

fun <T1, T2, R> combineTransform(flow: Flow<T1>, flow2: Flow<T2>, transform: suspend FlowCollector<R>.(T1, T2) -> Unit): Flow<R> =
    combinedBy<R>(flow, flow2) { transform(this, it[0] as T1, it[1] as T2) }
fun <T1, T2, T3, R> combineTransform(flow: Flow<T1>, flow2: Flow<T2>, flow3: Flow<T3>, transform: suspend FlowCollector<R>.(T1, T2, T3) -> Unit): Flow<R> =
    combinedBy<R>(flow, flow2, flow3) { transform(this, it[0] as T1, it[1] as T2, it[2] as T3) }
fun <T1, T2, T3, T4, R> combineTransform(
    flow: Flow<T1>, flow2: Flow<T2>, flow3: Flow<T3>, flow4: Flow<T4>, transform: suspend FlowCollector<R>.(T1, T2, T3, T4) -> Unit,
): Flow<R> =
    combinedBy<R>(flow, flow2, flow3, flow4) { transform(this, it[0] as T1, it[1] as T2, it[2] as T3, it[3] as T4) }
fun <T1, T2, T3, T4, T5, R> combineTransform(
    flow: Flow<T1>, flow2: Flow<T2>, flow3: Flow<T3>, flow4: Flow<T4>, flow5: Flow<T5>, transform: suspend FlowCollector<R>.(T1, T2, T3, T4, T5) -> Unit,
): Flow<R> =
    combinedBy<R>(flow, flow2, flow3, flow4, flow5) { transform(this, it[0] as T1, it[1] as T2, it[2] as T3, it[3] as T4, it[4] as T5) }

fun <T, R> combine(vararg flows: Flow<T>, transform: suspend (Array<T>) -> R): Flow<R> = combined<R>(*flows) { transform(it.copyOf() as Array<T>) }
fun <T, R> combine(flows: Iterable<Flow<T>>, transform: suspend (Array<T>) -> R): Flow<R> =
    combine<T, R>(*flows.toList().toTypedArray(), transform = transform)

fun <T, R> combineTransform(vararg flows: Flow<T>, transform: suspend FlowCollector<R>.(Array<T>) -> Unit): Flow<R> =
    combinedBy<R>(*flows) { transform(this, it.copyOf() as Array<T>) }
fun <T, R> combineTransform(flows: Iterable<Flow<T>>, transform: suspend FlowCollector<R>.(Array<T>) -> Unit): Flow<R> =
    combineTransform<T, R>(*flows.toList().toTypedArray(), transform = transform)
