//? Why does my interceptor see a child, but not one launched on Main?
object Spy : ContinuationInterceptor {
    override val key = ContinuationInterceptor

    override fun <T> interceptContinuation(
        continuation: Continuation<T>,
    ) = Continuation<T>(continuation.context) {
        println("Spy resumes a coroutine")
        continuation.resumeWith(it)
    }
}

fun main() {
    val parent = MainScope().launch(Spy) {
        val heir = launch {
        //? intercepted: A child inherits its parent's context, and `Spy` with it.
            println("heir")
        }
        val onMain = launch(Dispatchers.Main) {
        //? queued: A dispatcher is an interceptor too, under the same key. Main replaces `Spy`, which never hears of this child.
            println("onMain")
        }
    }
}
