/** Programs that tests of the command and of the module share. */

export const HELLO = 'fun main() {\n    println("hello")\n}\n';

export const TYPE_ERROR = 'fun main() {\n    val count: Int = "three"\n}\n';

export const CRASH = 'fun main() {\n    println("before")\n    throw IllegalStateException("boom")\n}\n';

export const DEADLOCK = `import kotlinx.coroutines.*

fun main() = runBlocking {
    println("before")
    Job().join()
}
`;

export const SPIN = 'fun main() {\n    println("started")\n    while (true) {}\n}\n';

export const TICKER = `import kotlinx.coroutines.*

fun main() = runBlocking {
    var tick = 0
    while (true) {
        println(tick++)
        delay(1000)
    }
}
`;

export const CORES = "fun main() = println(Runtime.getRuntime().availableProcessors())\n";

export const THREAD_NAME = `import kotlinx.coroutines.*

fun main() = runBlocking { println(Thread.currentThread().name) }
`;

/** Its order of output depends on the schedule. */
export const RACE = `import kotlinx.coroutines.*

fun main() = runBlocking {
    repeat(6) { worker ->
        launch(if (worker % 2 == 0) Dispatchers.Default else Dispatchers.IO) {
            repeat(3) {
                println(worker)
                yield()
            }
        }
    }
}
`;

/** With two each, it prints 2, 3 or 4. */
export const lostUpdates = (each = 2) => `var counter = 0

fun main() = runBlocking {
    coroutineScope { repeat(2) { launch(Dispatchers.Default) { repeat(${each}) { counter++ } } } }
    println(counter)
}
`;
