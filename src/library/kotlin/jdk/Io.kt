package java.io

open class IOException(message: String? = null, cause: Throwable? = null) : Exception(message, cause) { constructor(cause: Throwable?) : this(cause?.toString(), cause) }
open class FileNotFoundException(message: String? = null) : IOException(message)
open class EOFException(message: String? = null) : IOException(message)
open class InterruptedIOException(message: String? = null) : IOException(message)
open class UncheckedIOException(message: String?, cause: IOException) : RuntimeException(message, cause) { constructor(cause: IOException) : this(cause.toString(), cause) }

interface Serializable
fun interface Closeable : AutoCloseable { override fun close() }

internal abstract class Printer internal constructor() : Appendable, Closeable {
    internal abstract fun emit(text: String)
    fun print(value: Any?) { emit("$value") }
    fun println(value: Any?) { emit("$value\n") }
    fun println() { emit("\n") }
    fun printf(format: String, vararg args: Any?): Printer = append(format.format(*args))
    fun format(format: String, vararg args: Any?): Printer = append(format.format(*args))
    override fun append(value: CharSequence?): Printer { print(value); return this }
    override fun append(value: Char): Printer { print(value); return this }
    fun write(text: String) { emit(text) }
    fun flush() {}
    override fun close() {}
}

class PrintStream internal constructor(private val isError: Boolean) : Printer() {
    override fun emit(text: String) { kotlin.io.write(isError, text) }
}

class PrintWriter(private val target: Appendable, autoFlush: Boolean = false) : Printer() {
    override fun emit(text: String) { target.append(text) }
}

class StringWriter : Printer() {
    private val buffer: StringBuilder = StringBuilder()
    override fun emit(text: String) { buffer.append(text) }
    override fun toString(): String = buffer.toString()
}
