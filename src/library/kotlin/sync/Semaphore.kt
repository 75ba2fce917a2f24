package kotlinx.coroutines.sync

import kotlin.contracts.*

/** Lets a limited number of coroutines through at once, in the order they came. */
interface Semaphore {
    /** How many can be acquired without suspending. */
    val availablePermits: Int
    /** Takes a permit, suspending until there is one. */
    suspend fun acquire()
    /** Takes a permit only if there is one now. */
    fun tryAcquire(): Boolean
    /** Gives a permit back, to the coroutine that has waited longest. */
    fun release()
}

/** Lets at most [permits] coroutines through at once. */
fun Semaphore(permits: Int, acquiredPermits: Int = 0): Semaphore {
    require(permits > 0) { "Semaphore should have at least 1 permit, but had $permits" }
    require(acquiredPermits >= 0 && acquiredPermits <= permits) { "The number of acquired permits should be in 0..$permits" }
    return SemaphoreImpl(permits, acquiredPermits)
}

/** Runs [action] with a permit, and gives that back however it ends. */
suspend inline fun <T> Semaphore.withPermit(action: () -> T): T {
    contract { callsInPlace(action, InvocationKind.EXACTLY_ONCE) }
    acquire()
    try {
        return action()
    } finally {
        release()
    }
}

/** The permits and the waiters, which the runtime keeps. A mutex is one permit with an owner. */
internal abstract class Permits {
    protected external val available: Int
    protected external val owner: Any?
    protected external fun init(permits: Int, acquired: Int)
}

private class SemaphoreImpl(permits: Int, acquired: Int) : Permits(), Semaphore {
    init { init(permits, acquired) }

    override val availablePermits: Int get() = available
    external override suspend fun acquire()
    @Native("Permits.tryAcquire") external override fun tryAcquire(): Boolean
    external override fun release()
}
