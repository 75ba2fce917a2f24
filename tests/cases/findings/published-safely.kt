import java.util.concurrent.*
import java.util.concurrent.atomic.*
import java.util.concurrent.locks.*
import kotlin.concurrent.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

class Note(var text: String = "")

// The writer stays busy after it has published, so nothing but that orders the two.
fun handOver(how: String, publish: (Note) -> Unit, take: () -> Note?) {
    val reader = thread {
        var note = take()
        while (note == null) note = take()
        println(note.text)
    }
    val note = Note()
    note.text = how
    publish(note)
    for (turn in 1..100_000) continue
    reader.join()
}

fun main() {
    val atomic = AtomicReference<Note?>()
    handOver("atomic", { atomic.set(it) }) { atomic.get() }
    val swapped = AtomicReference<Note?>()
    handOver("compareAndSet", { swapped.compareAndSet(null, it) }) { swapped.get() }
    val map = ConcurrentHashMap<Int, Note>()
    handOver("map", { map[1] = it }) { map[1] }
    val list = CopyOnWriteArrayList<Note>()
    handOver("list", { list.add(it) }) { list.firstOrNull() }
    val queue = ConcurrentLinkedQueue<Note>()
    handOver("queue", { queue.add(it) }) { queue.poll() }
    val channel = Channel<Note>(1)
    handOver("channel", { channel.trySend(it) }) { channel.tryReceive().getOrNull() }
    val state = MutableStateFlow<Note?>(null)
    handOver("state", { state.value = it }) { state.value }
    var shared: Note? = null
    val lock = ReentrantLock()
    handOver("lock", { lock.withLock { shared = it } }) { lock.withLock { shared } }
    shared = null
    handOver("monitor", { synchronized(lock) { shared = it } }) { synchronized(lock) { shared } }
    val done = Job()
    handOver("job", { shared = it; done.complete() }) { if (done.isCompleted) shared else null }
}
