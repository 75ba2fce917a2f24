import java.util.concurrent.*
import kotlin.concurrent.thread

class Alarm(val name: String, millis: Long) : Delayed {
    private val due = System.nanoTime() + millis * 1_000_000
    override fun getDelay(unit: TimeUnit) = unit.convert(due - System.nanoTime(), TimeUnit.NANOSECONDS)
    override fun compareTo(other: Delayed) = due.compareTo((other as Alarm).due)
}

fun main() {
    val bounded: BlockingQueue<Int> = ArrayBlockingQueue(2)
    println("${bounded.offer(1)} ${bounded.add(2)} ${bounded.offer(3)} ${bounded.offer(3, 10, TimeUnit.MILLISECONDS)}")
    println("$bounded ${bounded.remainingCapacity()} ${runCatching { bounded.add(3) }} ${2 in bounded} ${bounded.peek()}")
    val producer = thread { (3..6).forEach(bounded::put) }
    Thread.sleep(60)
    println("${producer.state} ${List(6) { bounded.take() }}")
    println("${bounded.poll()} ${runCatching { bounded.remove() }} ${runCatching { bounded.element() }} ${bounded.isEmpty()}")
    Thread.currentThread().interrupt()
    println(runCatching { bounded.take() })

    val linked = LinkedBlockingQueue(listOf("a", "b", "c", "d"))
    val drained = mutableListOf<String>()
    println("${linked.remove("b")} ${linked.drainTo(drained, 2)} $drained $linked ${linked.size}")
    println(runCatching { LinkedBlockingQueue<String?>().offer(null) })

    val deque = LinkedBlockingDeque<Int>(3)
    deque.putFirst(2); deque.push(1); deque.putLast(3)
    println("$deque ${deque.offerFirst(0)} ${runCatching { deque.addLast(4) }} ${deque.takeLast()} ${deque.pop()} ${deque.peekLast()}")

    val meeting = SynchronousQueue<String>()
    println("${meeting.offer("nobody")} ${meeting.poll()} ${meeting.size} $meeting")
    val senders = List(3) { n -> thread { meeting.put("from $n") }.also { Thread.sleep(50) } }
    println(senders.map { meeting.take() })

    val transfer = LinkedTransferQueue<Int>()
    transfer.put(1)
    val giver = thread { transfer.transfer(2) }
    Thread.sleep(50)
    println("$transfer ${transfer.tryTransfer(3)} ${giver.isAlive} ${transfer.take()} ${transfer.take()}")

    val ranked = PriorityBlockingQueue<String>(4, compareBy { it.length })
    thread { Thread.sleep(30); ranked.put("first") }
    println(ranked.take())
    ranked += listOf("ccc", "a", "bb")
    println(generateSequence { ranked.poll() }.toList())

    val alarms = DelayQueue<Alarm>()
    alarms.put(Alarm("late", 200))
    alarms.put(Alarm("soon", 100))
    println("${alarms.poll()} ${alarms.poll(10, TimeUnit.MILLISECONDS)} ${alarms.take().name} ${alarms.take().name}")

    val free = ConcurrentLinkedQueue<Int>()
    List(4) { thread { repeat(1000) { free.add(it) } } }.forEach { it.join() }
    for (n in free) if (n > 1) free.poll()
    println("${free.size} ${ConcurrentLinkedDeque(listOf(1, 2)).apply { addFirst(0); pollLast() }}")

    val pipe = ArrayBlockingQueue<Int>(4)
    val sums = IntArray(3)
    val consumers = List(3) { n -> thread { repeat(1000) { sums[n] += pipe.take() } } }
    List(3) { thread { repeat(1000) { pipe.put(it) } } }
    consumers.forEach { it.join() }
    println(sums.sum())
}
