package java.time.temporal

import java.time.NANOS_PER_SECOND
import kotlin.time.DurationUnit

/** So many seconds and nanoseconds after the start of 1970. */
abstract class Temporal internal constructor(wholeSeconds: Long, moreNanos: Long) {
    internal val seconds: Long = wholeSeconds + moreNanos.floorDiv(NANOS_PER_SECOND)
    internal val nanos: Long = moreNanos.mod(NANOS_PER_SECOND)
    internal fun written(pattern: String, isLegacy: Boolean = false): String = formatTime(pattern, seconds, nanos, isLegacy)
}

/** In the legacy patterns of SimpleDateFormat, `S` counts milliseconds; otherwise it is a digit of the fraction. */
private external fun formatTime(pattern: String, seconds: Long, nanos: Long, isLegacy: Boolean): String

enum class ChronoUnit(internal val unit: DurationUnit) {
    NANOS(DurationUnit.NANOSECONDS), MICROS(DurationUnit.MICROSECONDS), MILLIS(DurationUnit.MILLISECONDS), SECONDS(DurationUnit.SECONDS),
    MINUTES(DurationUnit.MINUTES), HOURS(DurationUnit.HOURS), DAYS(DurationUnit.DAYS);

    fun getDuration(): java.time.Duration = java.time.Duration.of(1L, this)
    fun between(start: Temporal, end: Temporal): Long = java.time.Duration.between(start, end).inKotlin().toLong(unit)
    override fun toString(): String = name.take(1) + name.drop(1).lowercase()
}
