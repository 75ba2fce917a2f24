//? Where does the dispatcher inside a `DispatchedContinuation` come from?
fun main() = runBlocking {
    val inherits = launch {
    //? queued: `intercepted()` asks the context for its interceptor, which wraps the continuation. This context came from the parent.
        println(coroutineContext[ContinuationInterceptor]!!::class.simpleName)
    }
    inherits.join()
    val passes = launch(Dispatchers.IO) {
    //? queued: A dispatcher passed to `launch` replaces the parent's in the new context.
        println(coroutineContext[ContinuationInterceptor])
    }
    passes.join()
    val lacks = CoroutineScope(Job()).launch {
    //? queued: This scope has no interceptor, so `newCoroutineContext` adds `Dispatchers.Default`.
        println(coroutineContext[ContinuationInterceptor])
    }
    lacks.join()
}
