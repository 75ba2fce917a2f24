// What every generated program stands on. All of it runs on one thread and never waits, so the JVM has one answer.
@file:OptIn(ExperimentalCoroutinesApi::class, DelicateCoroutinesApi::class, FlowPreview::class, ObsoleteCoroutinesApi::class)

import kotlin.coroutines.*
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.selects.*
import kotlinx.coroutines.sync.*
import kotlinx.coroutines.test.*

var clock = TestCoroutineScheduler()

val local = ThreadLocal<String?>()

/** Its field keeps debug mode from copying it. */
class Failure(val id: Int) : Exception("failure $id")

fun describe(value: Any?, depth: Int = 0): String = when {
    value !is Throwable -> value.toString()
    depth == 3 -> "..."
    else -> "${value::class.simpleName}(${value.message})" +
        value.cause?.let { " from ${describe(it, depth + 1)}" }.orEmpty() +
        value.suppressed.joinToString("") { " [${describe(it, depth + 1)}]" }
}

fun log(id: Int, vararg values: Any?) {
    val coroutine = Thread.currentThread().name.removePrefix("main")
    println("${clock.currentTime}$coroutine${local.get().orEmpty()}: $id ${values.joinToString(" ") { describe(it) }}".trim())
}

fun flags(job: Job) = "${job.isActive} ${job.isCancelled} ${job.isCompleted} ${job.children.count()}"

fun raise(failure: Throwable) { throw failure }

/** Some operators do not compile on a receiver that is known to be hot. */
fun Flow<Int>.asPlain() = this

var turns = 0

/** Ends a loop that feeds itself. */
fun turn() = check(++turns < 40) { "too many turns" }

/** Gives the block a frame of its own. */
suspend fun call(block: suspend () -> Unit) { block(); turn() }

fun handler(id: Int) = CoroutineExceptionHandler { context, failure -> log(id, context[CoroutineName], failure) }

/** Logs each dispatch, and leaves the work to the dispatcher that the program began on. */
class Spy(private val id: Int, private val dispatches: Boolean = true) : CoroutineDispatcher() {
    private val target = home
    override fun isDispatchNeeded(context: CoroutineContext) = dispatches
    override fun dispatch(context: CoroutineContext, block: Runnable) {
        log(id, "dispatch")
        target.dispatch(context, block)
    }
    override fun toString() = "Spy"
}

var home: CoroutineDispatcher = Dispatchers.Unconfined

/** Lets the program go as far as it can, and then cancels what is left, so that a deadlock is a result too. */
inline fun drive(noinline program: suspend CoroutineScope.() -> Unit, settle: () -> Unit) {
    val root = CoroutineScope(home).launch(block = program)
    settle()
    log(0, flags(root))
    root.cancel()
    settle()
    log(0, flags(root))
}

fun inVirtualTime(program: suspend CoroutineScope.() -> Unit) {
    home = StandardTestDispatcher(clock)
    drive(program) { clock.advanceTimeBy(2_000) }
}

fun onEventLoop(program: suspend CoroutineScope.() -> Unit) = runBlocking {
    home = coroutineContext[ContinuationInterceptor] as CoroutineDispatcher
    drive(program) { repeat(300) { yield() } }
}

fun begin(seed: Int) {
    println("== $seed")
    turns = 0
    clock = TestCoroutineScheduler()
    Thread.setDefaultUncaughtExceptionHandler { _, failure -> log(0, "uncaught", failure) }
}
