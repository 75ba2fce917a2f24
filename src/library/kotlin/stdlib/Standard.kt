package kotlin

/** Calls [block] and returns its result. */
inline fun <R> run(block: () -> R): R { contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }; return block() }
/** Calls [block] with this value as its receiver and returns its result. */
inline fun <T, R> T.run(block: T.() -> R): R { contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }; return block() }
/** Calls [block] on [receiver] and returns its result. */
inline fun <T, R> with(receiver: T, block: T.() -> R): R { contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }; return receiver.block() }
/** Calls [block] with this value as its receiver and returns this value. */
inline fun <T> T.apply(block: T.() -> Unit): T { contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }; block(); return this }
/** Calls [block] with this value as its argument and returns this value. */
inline fun <T> T.also(block: (T) -> Unit): T { contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }; block(this); return this }
/** Calls [block] with this value as its argument and returns its result. */
inline fun <T, R> T.let(block: (T) -> R): R { contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }; return block(this) }
/** This value if it meets [predicate], or else null. */
inline fun <T> T.takeIf(predicate: (T) -> Boolean): T? { contract { callsInPlace(predicate, InvocationKind.EXACTLY_ONCE) }; return if (predicate(this)) this else null }
inline fun <T> T.takeUnless(predicate: (T) -> Boolean): T? { contract { callsInPlace(predicate, InvocationKind.EXACTLY_ONCE) }; return if (predicate(this)) null else this }
/** Runs [action] that many [times], passing it 0, 1, 2 and so on. */
inline fun repeat(times: Int, action: (Int) -> Unit) { contract { callsInPlace(action) }; for (index in 0 until times) action(index) }

/** Throws IllegalArgumentException unless [value] is true. */
fun require(value: Boolean) { contract { returns() implies value }; if (!value) throw IllegalArgumentException("Failed requirement.") }
inline fun require(value: Boolean, lazyMessage: () -> Any) { contract { returns() implies value }; if (!value) throw IllegalArgumentException(lazyMessage().toString()) }
fun <T : Any> requireNotNull(value: T?): T { contract { returns() implies (value != null) }; return value ?: throw IllegalArgumentException("Required value was null.") }
inline fun <T : Any> requireNotNull(value: T?, lazyMessage: () -> Any): T { contract { returns() implies (value != null) }; return value ?: throw IllegalArgumentException(lazyMessage().toString()) }
/** Throws IllegalStateException unless [value] is true. */
fun check(value: Boolean) { contract { returns() implies value }; if (!value) throw IllegalStateException("Check failed.") }
inline fun check(value: Boolean, lazyMessage: () -> Any) { contract { returns() implies value }; if (!value) throw IllegalStateException(lazyMessage().toString()) }
fun <T : Any> checkNotNull(value: T?): T { contract { returns() implies (value != null) }; return value ?: throw IllegalStateException("Required value was null.") }
inline fun <T : Any> checkNotNull(value: T?, lazyMessage: () -> Any): T { contract { returns() implies (value != null) }; return value ?: throw IllegalStateException(lazyMessage().toString()) }
/** Throws IllegalStateException with that [message]. */
fun error(message: Any): Nothing = throw IllegalStateException(message.toString())
/** Does nothing, as on a JVM started without `-ea`. */
fun assert(value: Boolean) {}
inline fun assert(value: Boolean, lazyMessage: () -> Any) {}
/** Throws NotImplementedError. */
fun TODO(): Nothing = throw NotImplementedError()
fun TODO(reason: String): Nothing = throw NotImplementedError("An operation is not implemented: $reason")

data class Pair<out A, out B>(val first: A, val second: B) : java.io.Serializable {
    override fun toString(): String = "($first, $second)"
}

data class Triple<out A, out B, out C>(val first: A, val second: B, val third: C) : java.io.Serializable {
    override fun toString(): String = "($first, $second, $third)"
}

/** Makes a Pair. */
infix fun <A, B> A.to(that: B): Pair<A, B> = Pair(this, that)
fun <T> Pair<T, T>.toList(): List<T> = listOf(first, second)
fun <T> Triple<T, T, T>.toList(): List<T> = listOf(first, second, third)

typealias AutoCloseable = java.lang.AutoCloseable
typealias Comparator<T> = java.util.Comparator<T>

/** Calls [block] and then closes this resource, whether or not [block] throws. */
inline fun <T : AutoCloseable?, R> T.use(block: (T) -> R): R {
    contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }
    var failure: Throwable? = null
    try { return block(this) } catch (e: Throwable) { failure = e; throw e } finally { closeAfter(this, failure) }
}

internal fun closeAfter(resource: AutoCloseable?, failure: Throwable?) {
    try { resource?.close() } catch (e: Throwable) { if (failure == null) throw e else failure.addSuppressed(e) }
}
