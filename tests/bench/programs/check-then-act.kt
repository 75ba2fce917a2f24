// It takes two preemptions: of the owner once it has opened, and of the sender once it has checked.
import kotlin.concurrent.thread

class Connection {
    @Volatile var isOpen = false
    @Volatile var sent = 0
    @Volatile var dropped = 0

    fun send() {
        if (isOpen) sent++ else dropped++
    }
}

fun main() {
    val connection = Connection()
    val owner = thread {
        connection.isOpen = true
        connection.isOpen = false
    }
    val sender = thread { repeat(3) { if (connection.isOpen) connection.send() } }
    owner.join()
    sender.join()
    check(connection.dropped == 0) { "it was closed after the check" }
}
