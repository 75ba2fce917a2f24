import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*
import kotlin.random.Random

// Each line is one seeded sequence of operations on a shared flow, with all that they caused.
fun scenario(seed: Int) = runBlocking {
    val random = Random(seed)
    val replay = random.nextInt(3) * random.nextInt(2)
    val extra = random.nextInt(3) * random.nextInt(2)
    val overflow = if (replay + extra > 0 && random.nextBoolean()) BufferOverflow.entries.random(random) else BufferOverflow.SUSPEND
    val shared = MutableSharedFlow<Int>(replay, extra, overflow)
    val log = StringBuilder("$seed $replay+$extra $overflow:")
    val subscribers = ArrayList<Pair<Job, Channel<Unit>>>()
    val emitters = ArrayList<Job>()
    repeat(40) { step ->
        val context = if (random.nextInt(4) == 0) Dispatchers.Unconfined else CoroutineName("queued")
        when (random.nextInt(12)) {
            0, 1 -> {
                val go = Channel<Unit>(Channel.UNLIMITED)
                log.append(" sub$step")
                subscribers += launch(context) { shared.collect { log.append(" s$step=$it"); go.receive() } } to go
            }
            2, 3, 4 -> emitters += launch(context) { log.append(" emit$step"); try { shared.emit(step); log.append(" sent$step") } catch (e: CancellationException) { log.append(" cut$step") } }
            5 -> log.append(" try$step=${shared.tryEmit(step)}")
            6 -> emitters.filter { it.isActive }.randomOrNull(random)?.cancel()
            7 -> if (random.nextBoolean()) subscribers.randomOrNull(random)?.first?.cancel() else { shared.resetReplayCache(); log.append(" reset") }
            8 -> log.append(" ${shared.replayCache}")
            else -> subscribers.forEach { if (random.nextBoolean()) it.second.trySend(Unit) }
        }
        repeat(random.nextInt(3)) { yield() }
    }
    println(log)
    coroutineContext.cancelChildren()
}

fun main() = repeat(40) { scenario(it) }
