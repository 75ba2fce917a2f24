//? How does `+` build a context, and why is the interceptor last?
fun main() = runBlocking {
    val context = Dispatchers.IO + CoroutineName("a")
    println(context)
    //? prints: `+` chains elements into a `CombinedContext`, and moves the interceptor to the right end, however it was written.
    println(context + CoroutineName("b"))
    //? prints: A context holds one element for each key, so the name on the right replaces the one on the left.
    println(context + Dispatchers.Default)
    //? prints: All dispatchers share the key `ContinuationInterceptor`, so one replaces another.
    launch(context) {
    //? queued: A context is searched from the right. Every new continuation asks for the interceptor, and finds it at once.
        println(coroutineContext[ContinuationInterceptor])
    }.join()
}
