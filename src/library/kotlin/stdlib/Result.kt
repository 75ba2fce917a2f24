package kotlin

/** A value, or the exception that was thrown instead. */
class Result<out T> internal constructor(internal val value: Any?) {
    val isSuccess: Boolean get() = value !is Failure
    val isFailure: Boolean get() = value is Failure
    fun getOrNull(): T? = if (value is Failure) null else value as T
    fun exceptionOrNull(): Throwable? = if (value is Failure) value.exception else null
    override fun toString(): String = if (value is Failure) "Failure(${value.exception})" else "Success($value)"
    override fun equals(other: Any?): Boolean = other is Result<*> && value == other.value
    override fun hashCode(): Int = value?.hashCode() ?: 0

    companion object {
        fun <T> success(value: T): Result<T> = Result<T>(value)
        fun <T> failure(exception: Throwable): Result<T> = Result<T>(Failure(exception))
    }

    internal class Failure(val exception: Throwable) {
        override fun equals(other: Any?): Boolean = other is Failure && exception == other.exception
        override fun hashCode(): Int = exception.hashCode()
    }
}

/** Calls [block] and catches whatever it throws, a CancellationException too. */
inline fun <R> runCatching(block: () -> R): Result<R> = try { Result<R>(block()) } catch (e: Throwable) { Result<R>(Result.Failure(e)) }
inline fun <T, R> T.runCatching(block: T.() -> R): Result<R> = try { Result<R>(block()) } catch (e: Throwable) { Result<R>(Result.Failure(e)) }
/** The value; a failure throws its exception. */
fun <T> Result<T>.getOrThrow(): T = if (value is Result.Failure) throw value.exception else value as T
inline fun <R, T> Result<T>.fold(onSuccess: (value: T) -> R, onFailure: (exception: Throwable) -> R): R {
    val exception = exceptionOrNull()
    return if (exception == null) onSuccess(value as T) else onFailure(exception)
}
inline fun <R, T : R> Result<T>.getOrElse(onFailure: (exception: Throwable) -> R): R = if (isSuccess) value as T else onFailure(exceptionOrNull()!!)
fun <R, T : R> Result<T>.getOrDefault(defaultValue: R): R = if (isSuccess) value as T else defaultValue
inline fun <R, T> Result<T>.map(transform: (value: T) -> R): Result<R> = Result<R>(if (isSuccess) transform(value as T) else value)
inline fun <R, T> Result<T>.mapCatching(transform: (value: T) -> R): Result<R> = if (isSuccess) runCatching { transform(value as T) } else Result<R>(value)
inline fun <R, T : R> Result<T>.recover(transform: (exception: Throwable) -> R): Result<R> = if (isSuccess) this else Result<R>(transform(exceptionOrNull()!!))
inline fun <R, T : R> Result<T>.recoverCatching(transform: (exception: Throwable) -> R): Result<R> = if (isSuccess) this else runCatching { transform(exceptionOrNull()!!) }
inline fun <T> Result<T>.onSuccess(action: (value: T) -> Unit): Result<T> { if (isSuccess) action(value as T); return this }
inline fun <T> Result<T>.onFailure(action: (exception: Throwable) -> Unit): Result<T> { if (isFailure) action(exceptionOrNull()!!); return this }
