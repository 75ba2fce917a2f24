import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

val user = ThreadLocal.withInitial { "nobody" }

fun main() = runBlocking(user.asContextElement("collector")) {
    flow {
        repeat(2) {
            println("before ${user.get()} ${currentCoroutineContext()[CoroutineName]}")
            emit(it)
            yield()
            println("after ${user.get()}")
        }
    }.flowOn(user.asContextElement("emitter") + CoroutineName("upstream")).collect {
        println("got $it ${user.get()} ${currentCoroutineContext()[CoroutineName]}")
        yield()
        println("still ${user.get()}")
    }
    println("end ${user.get()}")
}
