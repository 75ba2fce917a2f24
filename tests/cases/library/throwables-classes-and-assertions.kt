import java.io.*
import kotlin.test.*

fun show(vararg values: Any?) = println(values.joinToString(" | "))
fun fails(block: () -> Any?) = println(runCatching(block).fold({ "no failure: $it" }, { "$it" }))

class Coded(val code: Int) : Exception() { override val message get() = "code $code" }
class Outer { class Nested }
interface Shape

fun bare(e: Throwable, vararg frames: String) = e.apply { stackTrace = Array(frames.size) { StackTraceElement("Demo", frames[it], "Demo.kt", 7) } }
fun thrower(): Nothing = throw IllegalStateException("here")

fun main() {
    show(Exception(), Error("e"), RuntimeException(IOException("io")).message, Coded(3), Coded(3).localizedMessage, AssertionError(5), Throwable("a", null).cause, NoSuchElementException(), java.net.SocketTimeoutException("slow") is IOException)
    val root = bare(IOException("root"), "read", "load", "main")
    val top = bare(RuntimeException("top", root), "load", "main")
    top.addSuppressed(bare(Error("closing", root), "close", "main"))
    print(top.stackTraceToString())
    show(top.suppressedExceptions, Exception().initCause(root).cause, StringWriter().also { bare(Coded(1)).printStackTrace(PrintWriter(it, true)) }.toString().trim())
    fails { top.initCause(null) }
    val frame = runCatching { thrower() }.exceptionOrNull()!!.stackTrace[0]
    show(frame.methodName, frame.lineNumber)
    show(1.javaClass.simpleName.length > 0, "".javaClass, Outer.Nested().javaClass.name, Outer.Nested::class.qualifiedName, Outer.Nested::class.java.simpleName, Shape::class.java, Coded::class, Coded::class.java.superclass, String::class.isInstance(""))
    show(root::class.simpleName, IllegalStateException::class.qualifiedName, mutableMapOf(1 to 1)::class.simpleName, Exception::class.java.isAssignableFrom(root.javaClass), root.javaClass == IOException::class.java, Any().toString().startsWith("java.lang.Object@"))
    val late = lazy { 5 }
    show("$late", late.isInitialized(), late.value, late, lazyOf(1).isInitialized(), lazy(LazyThreadSafetyMode.NONE) { 2 }.value, System.getProperty("no.such"), System.lineSeparator().length, readlnOrNull())
    System.out.printf("%d%n", 1)
    System.out.println('c')

    fails { assertEquals(1, 2) }
    fails { assertEquals("a", "b", "Names") }
    fails { assertEquals(1.0, 1.2, 0.1) }
    fails { assertNotEquals(1, 1) }
    fails { assertTrue(false) }
    fails { assertFalse("custom") { true } }
    fails { assertNull(1) }
    fails { assertNotNull(null) }
    fails { assertSame<Any>("a", 1) }
    fails { assertContains(listOf(1), 2) }
    fails { assertContentEquals(listOf(1, 2), listOf(1, 3)) }
    fails { assertContentEquals(arrayOf(1), arrayOf(1, 3)) }
    fails { assertIs<String>(1) }
    fails { assertFails { } }
    fails { assertFailsWith<IOException> { } }
    fails { assertFailsWith<IOException> { error("other") } }
    fails { assertFailsWith<Exception> { error("fine") }.message }
    fails { fail("stop") }
}
