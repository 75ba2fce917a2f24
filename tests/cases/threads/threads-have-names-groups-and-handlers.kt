import java.util.concurrent.TimeUnit
import java.util.concurrent.locks.LockSupport
import kotlin.concurrent.getOrSet
import kotlin.concurrent.thread

class Courier(private val parcel: String) : Thread("courier") {
    override fun run() = println("$name brings $parcel, ${currentThread() === this}")
}

fun main() {
    val main = Thread.currentThread()
    println("$main ${main.id} ${main.priority} ${main.isDaemon} ${main.state} ${main.threadGroup} ${Thread.activeCount()}")
    val plain = Thread(Runnable { println(Thread.currentThread()) })
    plain.priority = Thread.MAX_PRIORITY
    println("$plain ${plain.id > 1} ${Thread().id - plain.id}")
    plain.start()
    plain.join()
    println("$plain ${plain.threadGroup}")
    println(runCatching { plain.priority = 11 })
    println(runCatching { main.isDaemon = true })
    println(runCatching { main.join(-1) })
    println(runCatching { Thread.sleep(1, -1) })
    Courier("tea").apply { start() }.join()
    thread(name = "named") { println(Thread { }.name) }.join()
    thread(isDaemon = true, priority = 3) { Thread { }.let { println("${it.isDaemon} ${it.priority}") } }.join()

    val group = ThreadGroup("crew")
    Thread(group, { println("${Thread.currentThread()} ${group.activeCount()} ${group.parent.name}") }, "mate").apply { start() }.join()

    Thread.setDefaultUncaughtExceptionHandler { t, e -> println("default: ${t.name} $e") }
    thread(name = "a") { error("one") }.join()
    val handled = thread(start = false, name = "b") { error("two") }
    handled.setUncaughtExceptionHandler { t, e -> println("own: ${t.name} ${e.message}") }
    handled.start()
    handled.join()
    main.uncaughtExceptionHandler.uncaughtException(main, Exception("by hand"))

    val joiner = thread { println("${runCatching { main.join() }} ${Thread.currentThread().isInterrupted}") }
    TimeUnit.MILLISECONDS.sleep(100)
    println(joiner.state)
    joiner.interrupt()
    joiner.join()

    val parked = thread {
        LockSupport.park()
        println("unparked")
        LockSupport.unpark(Thread.currentThread())
        Thread.sleep(10)
        LockSupport.park()
        println("the permit outlived a sleep")
        Thread.currentThread().interrupt()
        LockSupport.park()
        println("interrupted: ${Thread.interrupted()}")
    }
    Thread.sleep(100)
    println(parked.state)
    LockSupport.unpark(parked)
    parked.join()

    val local = ThreadLocal.withInitial { "initial on ${Thread.currentThread().name}" }
    val bare = ThreadLocal<String?>()
    val counted = object : ThreadLocal<Int>() { override fun initialValue() = 7 }
    val inherited = object : InheritableThreadLocal<String>() { override fun childValue(parentValue: String) = "$parentValue!" }
    local.set("set")
    bare.set("bare")
    inherited.set("heirloom")
    counted.set(counted.get() + 1)
    thread(name = "child") { println("${local.get()} ${bare.get()} ${counted.get()} ${inherited.get()}") }.join()
    local.remove()
    println("${local.get()} ${bare.get()} ${counted.get()} ${ThreadLocal<Int>().getOrSet { 3 }}")

    println("${TimeUnit.SECONDS.toMillis(3)} ${TimeUnit.MILLISECONDS.toSeconds(-1999)} ${TimeUnit.DAYS.toNanos(1 shl 20)}")
    println("${TimeUnit.HOURS.convert(150, TimeUnit.MINUTES)} ${TimeUnit.valueOf("DAYS")} ${TimeUnit.values().size}")
}
