package kotlin.coroutines.jvm.internal

import kotlin.coroutines.*

internal abstract class BaseContinuationImpl : Continuation<Any?> {
    @Native("Completion.context") external override val context: CoroutineContext
    @Native("Completion.resumeWith") external override fun resumeWith(result: Result<Any?>)
    external override fun toString(): String
}

internal abstract class ContinuationImpl : BaseContinuationImpl()

internal abstract class SuspendLambda : ContinuationImpl()

@JvmClass("kotlin.coroutines.intrinsics.IntrinsicsKt__IntrinsicsJvmKt\$createCoroutineFromSuspendFunction\$2")
internal class FunctionContinuation : ContinuationImpl()
