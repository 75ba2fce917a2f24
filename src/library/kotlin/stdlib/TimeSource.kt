package kotlin.time

import kotlin.time.Duration.Companion.nanoseconds

/** Gives marks from which elapsed time can be measured. */
interface TimeSource {
    fun markNow(): TimeMark

    interface WithComparableMarks : TimeSource { override fun markNow(): ComparableTimeMark }

    object Monotonic : WithComparableMarks {
        private val zero: Long = System.nanoTime()
        internal fun read(): Duration = (System.nanoTime() - zero).nanoseconds
        override fun markNow(): ValueTimeMark = ValueTimeMark(read())
        override fun toString(): String = "TimeSource(System.nanoTime())"

        class ValueTimeMark internal constructor(reading: Duration) : SourceMark(Monotonic, reading) {
            override fun now(): Duration = Monotonic.read()
            override fun plus(duration: Duration): ValueTimeMark = ValueTimeMark(reading + duration)
            override fun minus(duration: Duration): ValueTimeMark = this + -duration
            override fun toString(): String = "ValueTimeMark(reading=${reading.inWholeNanoseconds})"
        }
    }
}

interface TimeMark {
    fun elapsedNow(): Duration
    operator fun plus(duration: Duration): TimeMark = AdjustedTimeMark(this, duration)
    operator fun minus(duration: Duration): TimeMark = this + -duration
    fun hasPassedNow(): Boolean = !elapsedNow().isNegative()
    fun hasNotPassedNow(): Boolean = elapsedNow().isNegative()
}

private class AdjustedTimeMark(private val mark: TimeMark, private val adjustment: Duration) : TimeMark {
    override fun elapsedNow(): Duration = mark.elapsedNow() - adjustment
}

interface ComparableTimeMark : TimeMark, Comparable<ComparableTimeMark> {
    abstract override fun plus(duration: Duration): ComparableTimeMark
    override fun minus(duration: Duration): ComparableTimeMark = this + -duration
    operator fun minus(other: ComparableTimeMark): Duration
    override fun compareTo(other: ComparableTimeMark): Int = (this - other).compareTo(Duration.ZERO)
}

abstract class SourceMark internal constructor(internal val source: TimeSource, internal val reading: Duration) : ComparableTimeMark {
    internal abstract fun now(): Duration
    override fun elapsedNow(): Duration = now() - reading
    override fun minus(other: ComparableTimeMark): Duration =
        if (other is SourceMark && source === other.source) reading - other.reading else throw IllegalArgumentException("Subtracting or comparing time marks from different time sources is not possible: $this and $other")
    override fun equals(other: Any?): Boolean = other is SourceMark && source === other.source && reading == other.reading
    override fun hashCode(): Int = reading.hashCode()
}

abstract class AbstractLongTimeSource(protected val unit: DurationUnit) : TimeSource.WithComparableMarks {
    protected abstract fun read(): Long
    internal fun reading(): Duration = read().toDuration(unit)
    override fun markNow(): ComparableTimeMark = LongTimeMark(this, reading())
}

private class LongTimeMark(private val clock: AbstractLongTimeSource, reading: Duration) : SourceMark(clock, reading) {
    override fun now(): Duration = clock.reading()
    override fun plus(duration: Duration): ComparableTimeMark = LongTimeMark(clock, reading + duration)
}

class TestTimeSource : AbstractLongTimeSource(DurationUnit.NANOSECONDS) {
    private var nanos: Long = 0L
    override fun read(): Long = nanos
    operator fun plusAssign(duration: Duration) { nanos += duration.inWholeNanoseconds }
}

data class TimedValue<T>(val value: T, val duration: Duration)

/** Runs [block] and returns how long it took. */
inline fun measureTime(block: () -> Unit): Duration { contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }; return kotlin.system.measureNanoTime(block).nanoseconds }
/** Runs [block] and returns its result, with how long it took. */
inline fun <T> measureTimedValue(block: () -> T): TimedValue<T> { contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }; val start = System.nanoTime(); return TimedValue<T>(block(), (System.nanoTime() - start).nanoseconds) }
inline fun TimeSource.measureTime(block: () -> Unit): Duration { contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }; val mark = markNow(); block(); return mark.elapsedNow() }
inline fun <T> TimeSource.measureTimedValue(block: () -> T): TimedValue<T> { contract { callsInPlace(block, InvocationKind.EXACTLY_ONCE) }; val mark = markNow(); return TimedValue<T>(block(), mark.elapsedNow()) }

/** Tells the date and time. */
interface Clock {
    fun now(): Instant
    object System : Clock { override fun now(): Instant = Instant(java.time.Instant.now()) }
}

class Instant internal constructor(private val instant: java.time.Instant) : Comparable<Instant> {
    val epochSeconds: Long get() = instant.getEpochSecond()
    val nanosecondsOfSecond: Int get() = instant.getNano()
    fun toEpochMilliseconds(): Long = instant.toEpochMilli()
    operator fun plus(duration: Duration): Instant = Instant(instant + duration.toJavaDuration())
    operator fun minus(duration: Duration): Instant = this + -duration
    operator fun minus(other: Instant): Duration = java.time.Duration.between(other.instant, instant).toKotlinDuration()
    override fun compareTo(other: Instant): Int = instant.compareTo(other.instant)
    override fun equals(other: Any?): Boolean = other is Instant && instant == other.instant
    override fun hashCode(): Int = instant.hashCode()
    override fun toString(): String = instant.toString()

    companion object {
        fun fromEpochMilliseconds(epochMilliseconds: Long): Instant = Instant(java.time.Instant.ofEpochMilli(epochMilliseconds))
        fun fromEpochSeconds(epochSeconds: Long, nanosecondAdjustment: Long = 0L): Instant = Instant(java.time.Instant(epochSeconds, nanosecondAdjustment))
    }
}

fun Duration.toJavaDuration(): java.time.Duration = java.time.Duration(this)
fun java.time.Duration.toKotlinDuration(): Duration = inKotlin()
