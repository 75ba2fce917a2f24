import kotlin.concurrent.thread

class Box {
    var content = 0
    var ready = false
}

fun main() {
    val box = Box()
    val reader = thread {
        while (!box.ready) Thread.yield()
        println(box.content)
    }
    Thread.sleep(20)
    box.content = 7
    box.ready = true
    for (turn in 1..100_000) continue
    reader.join()
}
