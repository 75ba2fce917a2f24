package java.lang

open class Exception(message: String? = null, cause: Throwable? = null) : Throwable(message, cause) {
    constructor(cause: Throwable?) : this(cause?.toString(), cause)
    protected constructor(message: String?, cause: Throwable?, enableSuppression: Boolean, writableStackTrace: Boolean) : this(message, cause) { keepTrace(writableStackTrace) }
}
open class Error(message: String? = null, cause: Throwable? = null) : Throwable(message, cause) {
    constructor(cause: Throwable?) : this(cause?.toString(), cause)
    protected constructor(message: String?, cause: Throwable?, enableSuppression: Boolean, writableStackTrace: Boolean) : this(message, cause) { keepTrace(writableStackTrace) }
}
open class RuntimeException(message: String? = null, cause: Throwable? = null) : Exception(message, cause) {
    constructor(cause: Throwable?) : this(cause?.toString(), cause)
    protected constructor(message: String?, cause: Throwable?, enableSuppression: Boolean, writableStackTrace: Boolean) : this(message, cause) { keepTrace(writableStackTrace) }
}
open class IllegalArgumentException(message: String? = null, cause: Throwable? = null) : RuntimeException(message, cause) { constructor(cause: Throwable?) : this(cause?.toString(), cause) }
open class IllegalStateException(message: String? = null, cause: Throwable? = null) : RuntimeException(message, cause) { constructor(cause: Throwable?) : this(cause?.toString(), cause) }
open class UnsupportedOperationException(message: String? = null, cause: Throwable? = null) : RuntimeException(message, cause) { constructor(cause: Throwable?) : this(cause?.toString(), cause) }
open class SecurityException(message: String? = null, cause: Throwable? = null) : RuntimeException(message, cause) { constructor(cause: Throwable?) : this(cause?.toString(), cause) }
open class InternalError(message: String? = null, cause: Throwable? = null) : Error(message, cause) { constructor(cause: Throwable?) : this(cause?.toString(), cause) }
open class IndexOutOfBoundsException(message: String? = null) : RuntimeException(message)
open class ArrayIndexOutOfBoundsException(message: String? = null) : IndexOutOfBoundsException(message)
open class StringIndexOutOfBoundsException(message: String? = null) : IndexOutOfBoundsException(message)
open class ArithmeticException(message: String? = null) : RuntimeException(message)
open class NumberFormatException(message: String? = null) : IllegalArgumentException(message)
open class NullPointerException(message: String? = null) : RuntimeException(message)
open class ClassCastException(message: String? = null) : RuntimeException(message)
open class NegativeArraySizeException(message: String? = null) : RuntimeException(message)
open class ArrayStoreException(message: String? = null) : RuntimeException(message)
open class IllegalMonitorStateException(message: String? = null) : RuntimeException(message)
open class IllegalThreadStateException(message: String? = null) : IllegalArgumentException(message)
open class InterruptedException(message: String? = null) : Exception(message)
open class CloneNotSupportedException(message: String? = null) : Exception(message)
open class ClassNotFoundException(message: String? = null) : Exception(message)
open class IllegalAccessException(message: String? = null) : Exception(message)
open class NoSuchFieldException(message: String? = null) : Exception(message)
open class NoSuchMethodException(message: String? = null) : Exception(message)
open class VirtualMachineError(message: String? = null) : Error(message)
open class StackOverflowError(message: String? = null) : VirtualMachineError(message)
open class OutOfMemoryError(message: String? = null) : VirtualMachineError(message)
open class UnknownError(message: String? = null) : VirtualMachineError(message)
open class LinkageError(message: String? = null) : Error(message)
open class NoClassDefFoundError(message: String? = null) : LinkageError(message)
open class AbstractMethodError(message: String? = null) : LinkageError(message)
open class IllegalAccessError(message: String? = null) : LinkageError(message)
open class ExceptionInInitializerError(thrown: Throwable? = null) : LinkageError() { init { initCause(thrown) } }

open class AssertionError(message: String?, cause: Throwable?) : Error(message, cause) {
    constructor() : this(null, null)
    constructor(detail: Any?) : this("$detail", detail as? Throwable)
}

class StackTraceElement(private val className: String, private val methodName: String, private val fileName: String?, private val lineNumber: Int) {
    fun getClassName(): String = className
    fun getMethodName(): String = methodName
    fun getFileName(): String! = fileName
    fun getLineNumber(): Int = lineNumber
    external override fun toString(): String
    override fun equals(other: Any?): Boolean = other is StackTraceElement && toString() == other.toString()
    override fun hashCode(): Int = toString().hashCode()
}
