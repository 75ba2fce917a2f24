import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.test.*
import kotlin.random.Random
import kotlin.time.Duration.Companion.milliseconds

// Each line is one seeded chain of operators, with every event in it and its virtual time.
class Pipeline(seed: Int, val test: TestScope) {
    val random = Random(seed)
    val log = StringBuilder("$seed:")
    var stages = 0

    fun note(text: String) { log.append(" $text@${test.currentTime}") }
    fun pause() = random.nextInt(3) * 10L

    fun source(): Flow<Int> {
        val pauses = List(random.nextInt(6)) { pause() }
        val fails = random.nextInt(6) == 0
        val body: suspend (suspend (Int) -> Unit) -> Unit = { out ->
            pauses.forEachIndexed { index, pause -> delay(pause); out(index) }
            check(!fails) { "boom" }
        }
        return watched("source", if (random.nextInt(4) == 0) channelFlow { body { send(it) } } else flow { body { emit(it) } })
    }

    fun watched(name: String, flow: Flow<Int>): Flow<Int> {
        val id = stages++
        log.append(" $id=$name")
        return if (random.nextInt(3) == 0) flow else flow.onEach { note("$id>$it") }.onCompletion { note("$id.${it?.message}") }
    }

    fun extend(flow: Flow<Int>): Flow<Int> {
        val pause = pause()
        val count = random.nextInt(3)
        val kind = random.nextInt(24)
        return watched("op$kind", when (kind) {
            0 -> flow.buffer(count)
            1 -> flow.conflate()
            2 -> flow.buffer(count, BufferOverflow.DROP_LATEST)
            3 -> flow.debounce(pause)
            4 -> flow.debounce { it % 3 * 10L }
            5 -> flow.sample(pause + 10)
            6 -> flow.timeout((pause + 10).milliseconds)
            7 -> flow.take(count + 1)
            8 -> flow.takeWhile { it < 3 }
            9 -> flow.catch { emit(-1) }
            10 -> flow.retry(1)
            11 -> flow.zip(source()) { a, b -> a * 10 + b }
            12 -> flow.combine(source()) { a, b -> a * 10 + b }
            13 -> merge(flow, source())
            14 -> source().let { inner -> flow.flatMapLatest { inner } }
            15 -> source().let { inner -> flow.flatMapMerge(count + 1) { inner } }
            16 -> flow.mapLatest { delay(pause); it }
            17 -> flow.flowOn(CoroutineName("named"))
            18 -> flow.flowOn(UnconfinedTestDispatcher(test.testScheduler))
            19 -> flow.onEach { delay(pause) }
            20 -> flow.onEach { check(it != 2) { "two" } }
            21 -> flow.catch { }.shareIn(test.backgroundScope, started(), count).take(3)
            22 -> flow.catch { }.buffer(count).stateIn(test.backgroundScope, started(), -2).take(3)
            else -> flow.transformWhile { emit(it); it < 2 }
        })
    }

    fun started() = listOf(SharingStarted.Eagerly, SharingStarted.Lazily, SharingStarted.WhileSubscribed(pause(), pause())).random(random)

    suspend fun run() {
        var flow = source()
        repeat(1 + random.nextInt(4)) { flow = extend(flow) }
        val pause = pause()
        repeat(2) {
            val result = runCatching { withTimeoutOrNull(35L + 100 * it) { flow.collect { note("got$it"); delay(pause) } } }
            note("end=${result.exceptionOrNull()?.message}")
        }
        println(log.replace(Regex(" of _virtual_.*?\\)\\)'"), ""))
    }
}

fun main() = (List(40) { it } + listOf(135, 165, 1905, 2340)).forEach { seed ->
    runTest(if (seed % 3 == 0) UnconfinedTestDispatcher() else StandardTestDispatcher()) { Pipeline(seed, this).run() }
}
