class Resource(val name: String, val failsToClose: Boolean = false) : AutoCloseable {
    override fun close() { println("close $name"); if (failsToClose) error("closing $name") }
}

class ApiException(val code: Int, cause: Throwable? = null) : RuntimeException("code $code", cause) {
    override val message get() = "api: ${super.message}"
}

object Stop : Throwable("stop") { private fun readResolve(): Any = Stop }

fun read(): Int = Resource("a").use { Resource("b").use { return 1 } }
fun parse(text: String) = try { text.toInt() } catch (_: NumberFormatException) { null } finally { print("parsed ") }

class Safe { var count = 0; @Synchronized fun add(): Int { if (count > 0) throw Stop; return ++count } }

fun main() {
    println(read())
    try {
        Resource("c", failsToClose = true).use { throw ApiException(404, IllegalArgumentException("why")) }
    } catch (e: ApiException) {
        println("$e ${e.code} ${e.cause?.message} ${e.suppressed.map { it.message }}")
    }
    println(listOf("1", "x").map(::parse))
    val safe = Safe()
    println(safe.add())
    println(runCatching(safe::add).exceptionOrNull() === Stop)
    println(Thread.holdsLock(safe))
    val value: Int = try { TODO("later") } catch (e: NotImplementedError) { e.message!!.length }
    println(value)
}
