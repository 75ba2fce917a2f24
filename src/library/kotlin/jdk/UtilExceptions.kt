package java.util

open class NoSuchElementException(message: String? = null, cause: Throwable? = null) : RuntimeException(message, cause) { constructor(cause: Throwable?) : this(cause?.toString(), cause) }
open class ConcurrentModificationException(message: String? = null, cause: Throwable? = null) : RuntimeException(message, cause) { constructor(cause: Throwable?) : this(cause?.toString(), cause) }
open class EmptyStackException(message: String? = null) : RuntimeException(message)
open class InputMismatchException(message: String? = null) : NoSuchElementException(message)
open class IllegalFormatException(message: String? = null) : IllegalArgumentException(message)
class IllegalFormatConversionException internal constructor(message: String) : IllegalFormatException(message)
class MissingFormatArgumentException internal constructor(message: String) : IllegalFormatException(message)
class UnknownFormatConversionException internal constructor(message: String) : IllegalFormatException(message)
class MissingFormatWidthException internal constructor(message: String) : IllegalFormatException(message)
class IllegalFormatPrecisionException internal constructor(message: String) : IllegalFormatException(message)
class FormatFlagsConversionMismatchException internal constructor(message: String) : IllegalFormatException(message)
