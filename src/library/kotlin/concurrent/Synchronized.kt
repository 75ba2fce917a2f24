package kotlin

import coroscope.internal.monitorEnter
import coroscope.internal.monitorExit

/** Runs [block] while this thread holds the monitor of [lock]. Other threads that want it block. */
inline fun <R> synchronized(lock: Any, block: () -> R): R {
    contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }
    monitorEnter(lock)
    try { return block() } finally { monitorExit(lock) }
}
