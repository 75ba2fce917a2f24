package kotlin

/** The base class of all errors and exceptions. */
@JvmClass("java.lang.Throwable")
open class Throwable {
    external constructor(message: String?, cause: Throwable?)
    constructor(message: String?) : this(message, null)
    constructor(cause: Throwable?) : this(cause?.toString(), cause)
    constructor() : this(null, null)
    protected constructor(message: String?, cause: Throwable?, enableSuppression: Boolean, writableStackTrace: Boolean) : this(message, cause) { keepTrace(writableStackTrace) }

    open external val message: String?
    open external val cause: Throwable?
    val localizedMessage: String! get() = getLocalizedMessage()
    external val suppressed: Array<Throwable>
    external var stackTrace: Array<StackTraceElement>

    open fun getLocalizedMessage(): String! = message
    fun getSuppressed(): Array<Throwable> = suppressed
    fun getStackTrace(): Array<StackTraceElement> = stackTrace
    fun setStackTrace(trace: Array<StackTraceElement>) { stackTrace = trace }
    internal fun keepTrace(isKept: Boolean) { if (!isKept) stackTrace = emptyArray<StackTraceElement>() }
    external fun addSuppressed(exception: Throwable)
    open external fun initCause(cause: Throwable?): Throwable
    open external fun fillInStackTrace(): Throwable
    /** Prints this exception, where it was thrown and its causes, to standard error. */
    open fun printStackTrace() { write(true, stackTraceToString()) }
    fun printStackTrace(stream: java.io.PrintStream) { stream.print(stackTraceToString()) }
    fun printStackTrace(writer: java.io.PrintWriter) { writer.print(stackTraceToString()) }
    external override fun toString(): String
}

@Native("Throwable.stackTraceToString") external fun Throwable.stackTraceToString(): String
val Throwable.suppressedExceptions: List<Throwable> get() = suppressed.asList()

class NotImplementedError(message: String = "An operation is not implemented.") : Error(message)
open class KotlinNullPointerException(message: String? = null) : NullPointerException(message)
open class NoWhenBranchMatchedException(message: String? = null) : RuntimeException(message)
open class TypeCastException(message: String? = null) : ClassCastException(message)
class UninitializedPropertyAccessException(message: String? = null) : RuntimeException(message)

typealias Error = java.lang.Error
typealias Exception = java.lang.Exception
typealias RuntimeException = java.lang.RuntimeException
typealias IllegalArgumentException = java.lang.IllegalArgumentException
typealias IllegalStateException = java.lang.IllegalStateException
typealias IndexOutOfBoundsException = java.lang.IndexOutOfBoundsException
typealias UnsupportedOperationException = java.lang.UnsupportedOperationException
typealias ArithmeticException = java.lang.ArithmeticException
typealias NumberFormatException = java.lang.NumberFormatException
typealias NullPointerException = java.lang.NullPointerException
typealias ClassCastException = java.lang.ClassCastException
typealias AssertionError = java.lang.AssertionError
typealias NoSuchElementException = java.util.NoSuchElementException
typealias ConcurrentModificationException = java.util.ConcurrentModificationException
