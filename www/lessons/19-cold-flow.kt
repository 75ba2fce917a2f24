//? Who runs a cold flow?
val numbers = flow {
    println("the flow starts")
    //? prints: A flow is only a recipe. It runs in the coroutine that collects it, afresh each time.
    emit(1)
    emit(2)
}

fun main() = runBlocking {
    numbers.collect { println("got $it") }
    //? prints: `emit` is a plain call of the collector's block: no queue, and no other coroutine.
    numbers.flowOn(Dispatchers.Default)
        .collect { println("got $it from afar") }
        //? prints: `flowOn` runs the upstream in a second coroutine, with a channel between the two.
}
