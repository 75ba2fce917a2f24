import kotlin.concurrent.thread

fun main() {
    val runtime = Runtime.getRuntime()
    val hook = thread(start = false, isDaemon = true, name = "hook") { Thread.sleep(50); println("on ${Thread.currentThread().name}") }
    val dropped = Thread { println("never") }
    runtime.addShutdownHook(hook)
    runtime.addShutdownHook(dropped)
    println("${runCatching { runtime.addShutdownHook(hook) }} ${runtime.removeShutdownHook(dropped)} ${runtime.removeShutdownHook(dropped)}")
    thread { Thread.sleep(100); println("straggler") }
    println("main returns")
}
