package java.net

open class SocketException(message: String? = null) : java.io.IOException(message)
open class ConnectException(message: String? = null) : SocketException(message)
open class UnknownHostException(message: String? = null) : java.io.IOException(message)
open class SocketTimeoutException(message: String? = null) : java.io.InterruptedIOException(message)
