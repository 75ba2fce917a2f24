package kotlinx.coroutines.sync

import kotlin.contracts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.selects.*

/** A lock that suspends instead of blocking. It is fair, and not reentrant. */
interface Mutex {
    /** Whether a coroutine holds it. */
    val isLocked: Boolean
    /** Locks it only if it is free now. */
    fun tryLock(owner: Any? = null): Boolean
    /** Suspends until it is free, and locks it. An [owner] that holds it already gets an exception, not a deadlock. */
    suspend fun lock(owner: Any? = null)
    @Deprecated("Mutex.onLock has no replacement.") val onLock: SelectClause2<Any?, Mutex>
    fun holdsLock(owner: Any): Boolean
    /** Frees it, or hands it to the coroutine that has waited longest. */
    fun unlock(owner: Any? = null)
}

/** A lock that suspends instead of blocking. It is fair, and not reentrant. */
fun Mutex(locked: Boolean = false): Mutex = MutexImpl(locked)

/** Runs [action] with the mutex locked, and unlocks it however that ends. */
suspend inline fun <T> Mutex.withLock(owner: Any? = null, action: () -> T): T {
    contract { callsInPlace(action, InvocationKind.EXACTLY_ONCE) }
    lock(owner)
    try {
        return action()
    } finally {
        unlock(owner)
    }
}

private class MutexImpl(locked: Boolean) : Permits(), Mutex {
    init { init(1, if (locked) 1 else 0) }

    override val isLocked: Boolean get() = available == 0
    override fun holdsLock(owner: Any): Boolean = this.owner === owner
    @Native("Permits.tryAcquire") external override fun tryLock(owner: Any?): Boolean
    external override suspend fun lock(owner: Any?)
    external override fun unlock(owner: Any?)

    override val onLock: SelectClause2<Any?, Mutex>
        get() = Clause(this, { registerLock(it) }) {
            check(!it.isClosed) { "This mutex is already locked by the specified owner: ${it.element}" }
            this
        }

    /** Marks the choice as closed if its owner holds the lock. */
    private external fun registerLock(choice: Choice)

    override fun toString(): String = "Mutex@$hexAddress[isLocked=$isLocked,owner=${if (isLocked) owner else "<NO_OWNER>"}]"
}
