import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

class Point
inline fun <reified T> make(value: T) = arrayOf(value)
fun many(vararg names: String) = names
fun <T> generic(vararg values: T) = values

@OptIn(ExperimentalCoroutinesApi::class, FlowPreview::class)
fun main() {
    for (array in listOf(arrayOf("a"), arrayOf(1), arrayOf(Point()), arrayOf<Any>(1, "a"), arrayOf(intArrayOf()), arrayOf(arrayOf("a")), Array(1) { 1.0 }, arrayOfNulls<String>(1), emptyArray<Long>(), listOf("a").toTypedArray(), make('c'), many("a"), many(*arrayOf("a"), "b"), generic(1), arrayOf("a").copyOf(), arrayOf("a") + "b", arrayOf("b").sortedArray(), arrayOf("b").reversedArray(), arrayOf("b").copyOfRange(0, 1), arrayOf(listOf(1)), intArrayOf(1).toTypedArray(), Thread.State.values(), arrayOf("a").clone())) {
        println("$array ${array.javaClass.simpleName} ${array::class.simpleName}")
    }
    println(arrayOf("a") as Any is Array<*>)
    val s = sequenceOf(1, 2)
    listOf(s, emptySequence<Int>(), listOf(1).asSequence(), (1..2).asSequence(), sequence { yield(1) }, generateSequence(1) { it }, s.map { it }, s.mapIndexed { i, _ -> i }, s.mapNotNull { it }, s.filter { true }, s.filterNot { true }, s.take(1), s.drop(1), s.takeWhile { true }, s.dropWhile { true }, s.flatMap { s }, s.zip(s), s.distinct(), s.sorted(), s.sortedBy { it }, s.onEach { }, s.withIndex(), s.chunked(1), s.windowed(1), s + s, s.zipWithNext(), s.runningFold(0) { a, _ -> a }, "a".splitToSequence(" "), "a".lineSequence(), Regex("a").findAll("a"), s.constrainOnce()).forEach(::println)
    println(Job().children)
    val f = flowOf(1)
    listOf(flow { emit(1) }, f.map { it }, f.mapNotNull { it }, f.filter { true }, f.filterNot { true }, f.filterNotNull(), f.filterIsInstance<Int>(), f.onEach { }, f.withIndex(), f.scan(0) { a, _ -> a }, f.runningReduce { a, _ -> a }, f.chunked(1), f.drop(1), f.dropWhile { true }, f.take(1), f.takeWhile { true }, f.transform { emit(it) }, f.transformWhile { emit(it); true }, f.onStart { }, f.onCompletion { }, f.onEmpty { }, f.catch { }, f.retry(), f.flatMapConcat { f }, f.flatMapMerge { f }, f.zip(f) { a, _ -> a }, f.combine(f) { a, _ -> a }, f.combineTransform(f) { a, _ -> emit(a) }, f.debounce(1), f.sample(1), f.timeout(kotlin.time.Duration.INFINITE), f.distinctUntilChanged(), f.cancellable(), f.buffer(), merge(f, f), f.mapLatest { it }, MutableStateFlow(1), MutableStateFlow(1).asStateFlow(), MutableSharedFlow<Int>(), MutableSharedFlow<Int>().asSharedFlow(), emptyFlow<Int>()).forEach(::println)
}
