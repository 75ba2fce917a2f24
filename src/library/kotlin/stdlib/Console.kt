package kotlin.io

/** Prints [message] and a line break to standard output. */
external fun println(message: Any?)
external fun println()
/** Prints [message] to standard output. */
external fun print(message: Any?)
internal external fun write(toError: Boolean, text: String)

/** Standard input is always empty. */
fun readLine(): String? = null
fun readlnOrNull(): String? = null
fun readln(): String = throw ReadAfterEOFException("EOF has already been reached")
internal class ReadAfterEOFException(message: String) : RuntimeException(message)
