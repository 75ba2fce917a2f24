package kotlin.system

/** Runs [block] and returns how many milliseconds it took. */
inline fun measureTimeMillis(block: () -> Unit): Long {
    contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }
    val start = System.currentTimeMillis()
    block()
    return System.currentTimeMillis() - start
}

/** Runs [block] and returns how many nanoseconds it took. */
inline fun measureNanoTime(block: () -> Unit): Long {
    contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }
    val start = System.nanoTime()
    block()
    return System.nanoTime() - start
}

/** Ends the run with that exit [status], as soon as any shutdown hooks have run. */
fun exitProcess(status: Int): Nothing { coroscope.internal.runShutdownHooks(); haltProcess(status) }

@Native("exitProcess") internal external fun haltProcess(status: Int): Nothing
