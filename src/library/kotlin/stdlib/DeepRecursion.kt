package kotlin

import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

/** A function that keeps its recursive calls on the heap, so that they cannot overflow the stack. */
class DeepRecursiveFunction<T, R>(internal val block: suspend DeepRecursiveScope<T, R>.(T) -> R)

operator fun <T, R> DeepRecursiveFunction<T, R>.invoke(value: T): R {
    val trampoline = Trampoline()
    var outcome: Result<R>? = null
    trampoline.schedule(this, value, Continuation<R>(EmptyCoroutineContext) { outcome = it })
    while (true) { val step = trampoline.step ?: break; trampoline.step = null; step() }
    return outcome!!.getOrThrow()
}

@RestrictsSuspension
class DeepRecursiveScope<T, R> internal constructor(private val function: DeepRecursiveFunction<T, R>, private val trampoline: Trampoline) {
    suspend fun callRecursive(value: T): R = function.callRecursive(value)
    suspend fun <U, S> DeepRecursiveFunction<U, S>.callRecursive(value: U): S = suspendCoroutineUninterceptedOrReturn<S> { trampoline.schedule(this, value, it); COROUTINE_SUSPENDED }
}

/** Each call and each return is a step of its own, taken from the bottom of the stack. */
internal class Trampoline {
    var step: (() -> Unit)? = null

    fun <T, R> schedule(function: DeepRecursiveFunction<T, R>, value: T, caller: Continuation<R>) {
        val call: suspend () -> R = { function.block(DeepRecursiveScope<T, R>(function, this), value) }
        val completion = Continuation<R>(EmptyCoroutineContext) { result -> step = { caller.resumeWith(result) } }
        step = { call.createCoroutineUnintercepted(completion).resume(Unit) }
    }
}
