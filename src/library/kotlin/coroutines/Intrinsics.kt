package kotlin.coroutines.intrinsics

import kotlin.coroutines.*

/** What a suspend function returns when it has suspended. */
external val COROUTINE_SUSPENDED: Any

internal class CoroutineSingletons {
    override fun toString(): String = "COROUTINE_SUSPENDED"
}

/** Gives [block] the caller's own frame; it returns a result or [COROUTINE_SUSPENDED]. */
external suspend fun <T> suspendCoroutineUninterceptedOrReturn(block: (Continuation<T>) -> Any?): T

/** This continuation as its context's interceptor wraps it. */
external fun <T> Continuation<T>.intercepted(): Continuation<T>

/** A fresh frame for this function, with no interceptor around it. */
@Native("createCoroutineUnintercepted")
external fun <T> (suspend () -> T).createCoroutineUnintercepted(completion: Continuation<T>): Continuation<Unit>
@Native("createCoroutineUnintercepted")
external fun <R, T> (suspend R.() -> T).createCoroutineUnintercepted(receiver: R, completion: Continuation<T>): Continuation<Unit>

/** Calls this function here and now; gives its result or [COROUTINE_SUSPENDED]. */
@Native("startCoroutineUninterceptedOrReturn")
external fun <T> (suspend () -> T).startCoroutineUninterceptedOrReturn(completion: Continuation<T>): Any?
@Native("startCoroutineUninterceptedOrReturn")
external fun <R, T> (suspend R.() -> T).startCoroutineUninterceptedOrReturn(receiver: R, completion: Continuation<T>): Any?
