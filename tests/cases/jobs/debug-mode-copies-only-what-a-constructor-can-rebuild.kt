// debug
import kotlinx.coroutines.*

class ByCode(code: Int) : Exception("code $code")
class Prefixed(message: String) : Exception("failed: $message")
class Fixed : Exception("always the same")
class Wrapping(cause: Throwable) : Exception(cause)
object Single : Exception("the only one")

suspend fun travel(original: Throwable) {
    val caught = runCatching { coroutineScope { yield(); throw original } }.exceptionOrNull()!!
    println("$caught same=${caught === original} causeIsOriginal=${caught.cause === original}")
}

fun main() = runBlocking {
    travel(ByCode(7))
    travel(Prefixed("disk"))
    travel(Fixed())
    travel(Wrapping(Error("root")))
    travel(Single)
    travel(IllegalStateException("with a cause", Error("root")))
}
