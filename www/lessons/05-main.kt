//? How does Main reach the main thread, and what does `immediate` change?
fun main() {
    val scope = MainScope()
    val posted = scope.launch {
    //? queued: Main is a `HandlerContext`. Its `dispatch` is `handler.post`, even when the caller is on the main thread.
        println("posted")
    }
    val direct = scope.launch(Dispatchers.Main.immediate) {
        println("immediate")
        //? prints: On the main thread, `immediate` answers no to `isDispatchNeeded`, so it overtakes what was posted.
        withContext(Dispatchers.IO) {
            Thread.sleep(20)
            //? unblocks: The way back starts on a worker. From there `immediate` has to post, just as Main does.
        }
        println("back on main")
    }
    println("main() returns")
    //? prints: The looper takes posted work only once `main()` has returned.
}
