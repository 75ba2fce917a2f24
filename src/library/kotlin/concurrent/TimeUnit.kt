package java.util.concurrent

/** A unit for a length of time. */
enum class TimeUnit(private val nanosEach: Long) {
    NANOSECONDS(1L),
    MICROSECONDS(1_000L),
    MILLISECONDS(1_000_000L),
    SECONDS(1_000_000_000L),
    MINUTES(60_000_000_000L),
    HOURS(3_600_000_000_000L),
    DAYS(86_400_000_000_000L);

    /** Rounds towards zero, and stops at the ends of Long. */
    fun convert(sourceDuration: Long, sourceUnit: TimeUnit): Long {
        if (sourceUnit.nanosEach <= nanosEach) return sourceDuration / (nanosEach / sourceUnit.nanosEach)
        val ratio = sourceUnit.nanosEach / nanosEach
        val most = Long.MAX_VALUE / ratio
        return if (sourceDuration > most) Long.MAX_VALUE else if (sourceDuration < -most) Long.MIN_VALUE else sourceDuration * ratio
    }

    fun toNanos(duration: Long): Long = NANOSECONDS.convert(duration, this)
    fun toMicros(duration: Long): Long = MICROSECONDS.convert(duration, this)
    fun toMillis(duration: Long): Long = MILLISECONDS.convert(duration, this)
    fun toSeconds(duration: Long): Long = SECONDS.convert(duration, this)
    fun toMinutes(duration: Long): Long = MINUTES.convert(duration, this)
    fun toHours(duration: Long): Long = HOURS.convert(duration, this)
    fun toDays(duration: Long): Long = DAYS.convert(duration, this)

    /** `Thread.sleep` in this unit. */
    fun sleep(timeout: Long) { if (timeout > 0L) Thread.sleep(toMillis(timeout), excessNanos(timeout)) }
    fun timedJoin(thread: Thread, timeout: Long) { if (timeout > 0L) thread.join(toMillis(timeout), excessNanos(timeout)) }
    fun timedWait(obj: Any, timeout: Long) { if (timeout > 0L) (obj as Object).wait(toMillis(timeout), excessNanos(timeout)) }

    private fun excessNanos(timeout: Long): Int = if (this < MILLISECONDS) (toNanos(timeout) % 1_000_000L).toInt() else 0
}
