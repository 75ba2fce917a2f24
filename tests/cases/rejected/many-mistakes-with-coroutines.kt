import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*
import kotlinx.coroutines.sync.*
import kotlin.coroutines.*
import java.util.concurrent.locks.*
import kotlin.concurrent.*
sealed interface Ui { data object Load : Ui; data class Ok(val v: Int) : Ui; data class Bad(val e: Throwable) : Ui }
private fun a1() = run { throw Exception() }
fun a2() { fun l() = run { throw Exception() } }
suspend fun a3() = coroutineScope { val d = async { error("") }; d.await() }
suspend fun a4() = coroutineScope { throw Exception() }
suspend fun a5() = withContext(Dispatchers.IO) { while (true) delay(1) }
suspend fun a6() = coroutineScope { launch { }; awaitCancellation() }
fun a7(s: SharedFlow<Int>) = runBlocking { s.collect { } }
suspend fun a8(s: StateFlow<Int>) = s.collect { }
suspend fun b2(c: Int) { when (c) { 1 -> suspendCoroutine { }; else -> println() } }
fun b3(f: Flow<Int>) = f.map { Ui.Ok(it) }.onStart { emit(Ui.Load) }
fun b4(f: Flow<Int>): Flow<Ui> = f.map { Ui.Ok(it) }.onStart { emit(Ui.Load) }
fun b5(f: Flow<Int>): Flow<Ui> = f.map<Int, Ui> { Ui.Ok(it) }.onStart { emit(Ui.Load) }.catch { emit(Ui.Bad(it)) }
fun b6(f: Flow<Int>, s: CoroutineScope): StateFlow<Ui> = f.map { Ui.Ok(it) }.stateIn(s, SharingStarted.Lazily, Ui.Load)
fun b7(f: Flow<List<Int>>, s: CoroutineScope) = f.stateIn(s, SharingStarted.WhileSubscribed(5000), emptyList()).value.sum()
fun b8() { val s = MutableStateFlow(Ui.Load); s.value = Ui.Ok(1) }
fun b9() { val s = MutableStateFlow(null); s.value = 1 }
fun c1() { val s = MutableStateFlow(emptyList()) }
fun c2() { val s = MutableSharedFlow() }
fun c3() = flow { emit(1); emit(null) }.map { it + 1 }
fun c4() = flow { emit(Ui.Load); try { emit(Ui.Ok(1)) } catch (e: Exception) { emit(Ui.Bad(e)) } }.map { when (it) { Ui.Load -> 0; is Ui.Ok -> it.v; is Ui.Bad -> 1 } }
fun c5() = flow { throw Exception() }
fun c6() = callbackFlow { val l = object : Runnable { override fun run() { trySend(1) } }; awaitClose { l.run() } }.map { it + 1 }
fun c7() = channelFlow { launch { send(1) }; withContext(Dispatchers.IO) { send(2) } }.map { it + 1 }
fun c8() = flow { emitAll(flowOf(1)); repeat(2) { emit(it) } }.scan(0L) { a, b -> a + b }
fun d1(): Flow<List<Int>> = flowOf(1).scan(emptyList()) { a, b -> a + b }
fun d2() = combine(flowOf(1), flowOf("a"), ::Pair).map { it.second.length }
fun d3() = combine(listOf(flowOf(1), flowOf(2))) { it.sum() }
fun d4() = flowOf(1).flatMapLatest { if (it > 0) flowOf("a") else emptyFlow() }.map { it.length }
fun d5() = flowOf(1).transform { if (it > 0) emit("a") }.map { it.length }
fun d6() = flowOf(1).debounce { if (it > 0) 0L else 100L }
fun d7() = flowOf(1).collect { }
suspend fun d8() { flowOf(1).collect(::println); flowOf(1).onEach(::println).collect(); flowOf(1).map(Int::toString).collectLatest(::println) }
suspend fun d9(c: Channel<Int>) { flowOf(1).collect(c::send); for (x in c) println(x); c.consumeEach { delay(1) } }
suspend fun e1(a: Channel<Int>, b: Channel<String>) = select { a.onReceive { "$it" }; b.onReceive { it } }.length
suspend fun e2(a: Channel<Int>) { select { a.onReceive { println(it) }; onTimeout(1) { } } }
suspend fun e3(a: Channel<Int>) { select<Unit> { a.onSend(1) { }; a.onReceiveCatching { it.getOrNull() } } }
fun CoroutineScope.e4() = produce { for (i in 1..3) send(i * i) }.receiveAsFlow().map { it + 1 }
fun e6(c: Channel<Int>) { for (x in c) println(x) }
suspend fun e7(m: Mutex): Int { m.withLock { return 1 } }
suspend fun e8(l: ReentrantLock) { l.withLock { delay(1) } }
fun f1() = runBlocking { val j = launch(start = CoroutineStart.LAZY) { }; j.start(); launch(CoroutineStart.LAZY) { } }
fun f2() = runBlocking { withContext { } }
fun f3() = CoroutineScope(Job()).launch(CoroutineExceptionHandler { e -> println(e) }) { }
fun f4() = CoroutineScope().launch { }
fun f5() = runBlocking { listOf(1).map { async { it } }.forEach { it.await() }; listOf(launch { }).joinAll(); listOf(async { 1 }).joinAll() }
fun f6() = runBlocking { listOf(launch { }).awaitAll() }
suspend fun f7() { async { 1 } }
suspend fun f8() { withTimeout(1) { cancel() }; cancel() }
suspend fun f9() { ensureActive() }
fun g1(s: CoroutineScope) { s.launch { return@g1 } }
fun g2(s: CoroutineScope) { s.launch { for (i in 1..2) launch { continue } } }
fun g3() { val b: suspend () -> Int = { 1 }; b.startCoroutine(Continuation(EmptyCoroutineContext) { println(it.getOrThrow() + 1) }) }
fun g4() { suspend { 1 }.createCoroutine(object : Continuation<Int> { override val context = EmptyCoroutineContext; override fun resumeWith(result: Result<Int>) {} }).resume(Unit) }
suspend fun g5(): Int = suspendCoroutine { it.resume("a") }
suspend fun g6(): Int? = suspendCancellableCoroutine { it.resume(null); it.resumeWith(Result.success(1)); it.resumeWithException(Exception()) }
suspend fun g7() = suspendCoroutine { c -> thread { c.resume(Unit) } }
suspend fun g8() = suspendCoroutine { c -> c.resumeWithException(Exception()) }
suspend fun g9(): Unit = suspendCoroutine { c -> c.resume() }
fun h1() = runBlocking { val r = withTimeoutOrNull(1) { 1 } ?: "a"; val l: Long = withContext(Job()) { 1 }; val u: Int = withContext(Job()) { } }
fun h2(f: suspend () -> Unit) = runBlocking { launch(block = f) }
fun h3(f: suspend CoroutineScope.() -> Unit) = runBlocking { launch(block = f); launch { f() }; f(this); coroutineScope(f) }
fun h4(f: suspend CoroutineScope.() -> Unit) { f() }
fun h5() = flow { withContext(Dispatchers.IO) { emit(1) } }
fun h6() = flow<Int> { launch { } }
fun h7() = sequence { listOf(1).forEach { yield(it) }; listOf(1).asSequence().forEach { yield(it) } }
fun h8() = sequence<Int> { runBlocking { yield(1) } }
fun h9() = runBlocking { sequence<Int> { yield() } }
fun i1() = runBlocking { val c = coroutineContext[CoroutineDispatcher]; val j: Job = coroutineContext[Job] }
fun i2() = runBlocking { (Dispatchers.IO + Dispatchers.Default) }
fun i3() = runBlocking { Dispatchers.IO { 1 } + 1 }
fun i4(f: Flow<Int>) = f.retryWhen { e, n -> emit(0); n < 2 && e is Exception }.onCompletion { it?.let { e -> println(e) } }
fun i5(f: Flow<Any>) = f.filterIsInstance<Int>().zip(flowOf(1)) { a, b -> a + b }.runningReduce(Int::plus)
fun i6(s: MutableStateFlow<List<Int>>) { s.update { it + 1 }; s.value += 2; s.value++ }
fun i7(s: MutableStateFlow<Int>) { s.value++; s.value += 1; s.emit(1) }
fun i8(s: StateFlow<Ui>) { if (s.value is Ui.Ok) println(s.value.v) }
fun i9() = runBlocking { var x: Int? = null; launch { x = 1 }; if (x != null) println(x + 1) }
fun j1() = runBlocking { var x: Int? = null; launch { x = null }; if (x != null) println(x + 1) }
fun j2() = runBlocking { var x: Int? = 1; if (x != null) launch { println(x + 1) } }
fun j3() = runBlocking { val job = launch { job.cancel() } }
fun j4() = runBlocking { lateinit var job: Job; job = launch { job.cancel() } }
fun j5() = runBlocking { val t = measure { delay(1) } }
fun measure(f: () -> Unit) = 1
fun j6() = runBlocking { launch { this@launch.isActive; this@coroutineScope.isActive } }
fun j7() = runBlocking { repeat(3) { launch { println(it) } }; launch { println(it) } }
fun j8() = GlobalScope.async<Int> { throw Exception() }
fun j9(): Deferred<Int> = GlobalScope.async { while (true) { } }
fun k1(): Int = runBlocking { try { 1 } catch (e: Exception) { println() } }
fun k2(): Int = runBlocking { for (i in 1..2) return@runBlocking i; 0 }
fun k3(): Int = run { return@run 1 }
fun k4(): Int = run { val x = 1 }
fun k5(c: Boolean): Int = run { if (c) return@run 1 else return@run 2 }
fun k6(c: Boolean): Int = run { if (c) return@run 1 }
fun k7(c: Boolean) = run { while (c) { return@run 1 } }.toString()
fun main() {}
