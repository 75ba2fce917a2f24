@file:OptIn(FlowPreview::class)

import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

val local = ThreadLocal<String?>()

fun show(what: Any) = println("$what: ${local.get()}")

fun <T> Flow<T>.marked(mark: String) = onEach { show("emits $it") }.flowOn(local.asContextElement(mark))

fun main() = runBlocking {
    launch { repeat(3) { show("bystander"); yield() } }
    flow { show("first"); yield(); show("second"); emit(1); show("third") }.marked("a").collect { show(it) }
    yield()
    show("after the emitter has yielded")
    flowOf(1, 2).marked("b").collect { show(it); yield(); show(it) }
    yield()
    show("after the collector has yielded")
    flowOf(1, 2, 3).marked("c").debounce(100).collect { show(it) }
    flowOf(1, 2).marked("d").zip(flowOf(3, 4).marked("e")) { a, b -> a + b }.collect { show(it) }
    show("end")
}
