import kotlin.system.exitProcess

fun main() {
    Runtime.getRuntime().addShutdownHook(Thread { Thread.sleep(50); println("hook") })
    try { exitProcess(0) } finally { println("never") }
}
