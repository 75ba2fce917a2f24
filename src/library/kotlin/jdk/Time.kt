// A run's time zone is UTC.
package java.time

import java.time.format.DateTimeFormatter
import java.time.temporal.ChronoUnit
import java.time.temporal.Temporal

internal const val NANOS_PER_SECOND: Long = 1_000_000_000L
internal const val SECONDS_PER_DAY: Long = 86_400L
/** Since 1970, to the microsecond. */
internal external fun currentNanos(): Long

/** A length of time, as `java.time` has it. */
class Duration internal constructor(private val span: kotlin.time.Duration) : Comparable<Duration> {
    fun getSeconds(): Long = span.inWholeSeconds - if (span.nanosPart < 0) 1 else 0
    fun getNano(): Int = span.nanosPart.mod(1_000_000_000)
    fun toNanos(): Long = span.inWholeNanoseconds
    fun toMillis(): Long = span.inWholeMilliseconds
    fun toSeconds(): Long = getSeconds()
    fun toMinutes(): Long = span.inWholeMinutes
    fun toHours(): Long = span.inWholeHours
    fun toDays(): Long = span.inWholeDays
    fun isZero(): Boolean = toNanos() == 0L
    fun isNegative(): Boolean = span.isNegative()
    operator fun plus(other: Duration): Duration = Duration(span + other.span)
    operator fun minus(other: Duration): Duration = Duration(span - other.span)
    fun plusMillis(millis: Long): Duration = this + ofMillis(millis)
    fun plusSeconds(seconds: Long): Duration = this + ofSeconds(seconds)
    fun plusMinutes(minutes: Long): Duration = this + ofMinutes(minutes)
    fun multipliedBy(factor: Long): Duration = Duration(span * factor.toDouble())
    fun dividedBy(divisor: Long): Duration = Duration(span / divisor.toDouble())
    fun negated(): Duration = Duration(-span)
    fun abs(): Duration = Duration(span.absoluteValue)
    internal fun inKotlin(): kotlin.time.Duration = span
    override fun compareTo(other: Duration): Int = span.compareTo(other.span)
    override fun equals(other: Any?): Boolean = other is Duration && span == other.span
    override fun hashCode(): Int = getSeconds().hashCode() + 51 * getNano()
    override fun toString(): String = span.absoluteValue.toComponents { hours, minutes, seconds, nanos ->
        val parts = listOf("${hours}H", "${minutes}M", "$seconds.%09d".format(nanos).trimEnd('0').trimEnd('.') + "S").filter { it.dropLast(1) != "0" }
        "PT" + parts.joinToString("") { if (isNegative()) "-$it" else it }.ifEmpty { "0S" }
    }

    companion object {
        val ZERO: Duration get() = ofNanos(0L)
        fun of(amount: Long, unit: ChronoUnit): Duration = Duration(amount.toDuration(unit.unit))
        fun ofNanos(nanos: Long): Duration = of(nanos, ChronoUnit.NANOS)
        fun ofMillis(millis: Long): Duration = of(millis, ChronoUnit.MILLIS)
        fun ofSeconds(seconds: Long): Duration = of(seconds, ChronoUnit.SECONDS)
        fun ofMinutes(minutes: Long): Duration = of(minutes, ChronoUnit.MINUTES)
        fun ofHours(hours: Long): Duration = of(hours, ChronoUnit.HOURS)
        fun ofDays(days: Long): Duration = of(days, ChronoUnit.DAYS)
        fun between(start: Temporal, end: Temporal): Duration = ofSeconds(end.seconds - start.seconds) + ofNanos(end.nanos - start.nanos)
    }
}

/** What instants, dates and times share. [S] is the class itself. */
internal abstract class Moment<S : Temporal> internal constructor(seconds: Long, nanos: Long) : Temporal(seconds, nanos), Comparable<S> {
    internal abstract fun at(seconds: Long, nanos: Long): S
    internal fun field(pattern: String): Int = written(pattern).toInt()
    internal fun clockText(): String = written("HH:mm") + if (seconds % 60 == 0L && nanos == 0L) "" else written(":ss") + fraction()
    internal fun fraction(): String = written(if (nanos == 0L) "" else if (nanos % 1_000_000 == 0L) ".SSS" else if (nanos % 1_000 == 0L) ".SSSSSS" else ".SSSSSSSSS")

    operator fun plus(amount: Duration): S = at(seconds + amount.getSeconds(), nanos + amount.getNano())
    operator fun minus(amount: Duration): S = this + amount.negated()
    fun plus(amount: Long, unit: ChronoUnit): S = this + Duration.of(amount, unit)
    fun minus(amount: Long, unit: ChronoUnit): S = plus(-amount, unit)
    fun plusNanos(amount: Long): S = plus(amount, ChronoUnit.NANOS)
    fun plusMillis(amount: Long): S = plus(amount, ChronoUnit.MILLIS)
    fun plusSeconds(amount: Long): S = plus(amount, ChronoUnit.SECONDS)
    fun plusMinutes(amount: Long): S = plus(amount, ChronoUnit.MINUTES)
    fun plusHours(amount: Long): S = plus(amount, ChronoUnit.HOURS)
    fun plusDays(amount: Long): S = plus(amount, ChronoUnit.DAYS)
    fun minusMillis(amount: Long): S = plusMillis(-amount)
    fun minusSeconds(amount: Long): S = plusSeconds(-amount)
    fun minusMinutes(amount: Long): S = plusMinutes(-amount)
    fun minusHours(amount: Long): S = plusHours(-amount)
    fun minusDays(amount: Long): S = plusDays(-amount)
    fun withNano(nano: Int): S = at(seconds, nano.toLong())
    fun truncatedTo(unit: ChronoUnit): S = minus((seconds.mod(SECONDS_PER_DAY) * NANOS_PER_SECOND + nanos) % unit.unit.nanos, ChronoUnit.NANOS)
    fun until(end: Temporal, unit: ChronoUnit): Long = unit.between(this, end)
    fun isBefore(other: S): Boolean = compareTo(other) < 0
    fun isAfter(other: S): Boolean = compareTo(other) > 0
    fun getYear(): Int = field("y")
    fun getMonthValue(): Int = field("M")
    fun getDayOfMonth(): Int = field("d")
    fun getDayOfWeek(): DayOfWeek = DayOfWeek.valueOf(written("EEEE").uppercase())
    fun getHour(): Int = field("H")
    fun getMinute(): Int = field("m")
    fun getSecond(): Int = field("s")
    fun getNano(): Int = nanos.toInt()
    fun format(formatter: DateTimeFormatter): String = formatter.format(this)
    fun toLocalDate(): LocalDate = LocalDate(seconds)
    fun toLocalTime(): LocalTime = LocalTime(seconds, nanos)
    override fun compareTo(other: S): Int = if (seconds != other.seconds) seconds.compareTo(other.seconds) else nanos.compareTo(other.nanos)
    override fun equals(other: Any?): Boolean = other is Temporal && other::class == this::class && seconds == other.seconds && nanos == other.nanos
    override fun hashCode(): Int = seconds.hashCode() + 51 * nanos.toInt()
}

enum class DayOfWeek { MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY }
open class DateTimeException(message: String?) : RuntimeException(message)

private fun checked(name: String, value: Int, range: IntRange, shown: String = "${range.last}"): Long =
    if (value in range) value.toLong() else throw DateTimeException("Invalid value for $name (valid values ${range.first} - $shown): $value")

class Instant internal constructor(seconds: Long, nanos: Long) : Moment<Instant>(seconds, nanos) {
    override fun at(seconds: Long, nanos: Long): Instant = Instant(seconds, nanos)
    fun getEpochSecond(): Long = seconds
    fun toEpochMilli(): Long = seconds * 1_000 + nanos / 1_000_000
    fun atZone(zone: ZoneId): ZonedDateTime = ZonedDateTime(seconds, nanos, zone)
    override fun toString(): String = written("yyyy-MM-dd'T'HH:mm:ss") + fraction() + "Z"

    companion object {
        val EPOCH: Instant get() = Instant(0L, 0L)
        fun now(): Instant = Instant(0L, currentNanos())
        fun ofEpochSecond(seconds: Long, nanos: Long = 0L): Instant = Instant(seconds, nanos)
        fun ofEpochMilli(millis: Long): Instant = Instant(millis / 1_000, millis % 1_000 * 1_000_000)
    }
}

class LocalTime internal constructor(seconds: Long, nanos: Long) : Moment<LocalTime>((seconds + nanos.floorDiv(NANOS_PER_SECOND)).mod(SECONDS_PER_DAY), nanos.mod(NANOS_PER_SECOND)) {
    override fun at(seconds: Long, nanos: Long): LocalTime = LocalTime(seconds, nanos)
    fun toSecondOfDay(): Int = seconds.toInt()
    fun toNanoOfDay(): Long = seconds * NANOS_PER_SECOND + nanos
    override fun toString(): String = clockText()

    companion object {
        fun now(): LocalTime = LocalTime(0L, currentNanos())
        fun of(hour: Int, minute: Int, second: Int = 0, nano: Int = 0): LocalTime =
            LocalTime(checked("HourOfDay", hour, 0..23) * 3_600 + checked("MinuteOfHour", minute, 0..59) * 60 + checked("SecondOfMinute", second, 0..59), nano.toLong())
    }
}

class LocalDate internal constructor(seconds: Long) : Moment<LocalDate>(seconds - seconds.mod(SECONDS_PER_DAY), 0L) {
    override fun at(seconds: Long, nanos: Long): LocalDate = LocalDate(seconds)
    fun toEpochDay(): Long = seconds / SECONDS_PER_DAY
    fun atTime(time: LocalTime): LocalDateTime = LocalDateTime(seconds + time.seconds, time.nanos)
    override fun toString(): String = written("yyyy-MM-dd")

    companion object {
        fun now(): LocalDate = Instant.now().toLocalDate()
        fun ofEpochDay(day: Long): LocalDate = LocalDate(day * SECONDS_PER_DAY)
        fun ofYearDay(year: Int, day: Int): LocalDate =
            ofEpochDay(of(year, 1, 1).toEpochDay() + checked("DayOfYear", day, 1..366, "365/366") - 1).takeIf { it.getYear() == year }
                ?: throw DateTimeException("Invalid date 'DayOfYear 366' as '$year' is not a leap year")
        fun of(year: Int, month: Int, day: Int): LocalDate {
            val sinceMarch = (checked("MonthOfYear", month, 1..12) + 9) % 12
            val years = if (month <= 2) year - 1L else year.toLong()
            val days = years * 365 + years.floorDiv(4) - years.floorDiv(100) + years.floorDiv(400) + (153 * sinceMarch + 2) / 5 + checked("DayOfMonth", day, 1..31, "28/31")
            val date = LocalDate((days - 719_469) * SECONDS_PER_DAY)
            if (date.getDayOfMonth() == day) return date
            throw DateTimeException(if (day == 29) "Invalid date 'February 29' as '$year' is not a leap year" else "Invalid date '${of(year, month, 1).written("MMMM").uppercase()} $day'")
        }
    }
}

class LocalDateTime internal constructor(seconds: Long, nanos: Long) : Moment<LocalDateTime>(seconds, nanos) {
    override fun at(seconds: Long, nanos: Long): LocalDateTime = LocalDateTime(seconds, nanos)
    override fun toString(): String = written("yyyy-MM-dd'T'") + clockText()

    companion object {
        fun now(): LocalDateTime = LocalDateTime(0L, currentNanos())
        fun ofInstant(instant: Instant, zone: ZoneId): LocalDateTime = LocalDateTime(instant.seconds, instant.nanos)
        fun of(year: Int, month: Int, day: Int, hour: Int, minute: Int, second: Int = 0, nano: Int = 0): LocalDateTime = LocalDate.of(year, month, day).atTime(LocalTime.of(hour, minute, second, nano))
    }
}

/** UTC is the only zone. */
open class ZoneId internal constructor(private val id: String) {
    override fun toString(): String = id
    companion object { fun systemDefault(): ZoneId = ZoneId("UTC") }
}

class ZoneOffset private constructor() : ZoneId("Z") { companion object { val UTC: ZoneOffset = ZoneOffset() } }

class ZonedDateTime internal constructor(seconds: Long, nanos: Long, private val zone: ZoneId) : Moment<ZonedDateTime>(seconds, nanos) {
    override fun at(seconds: Long, nanos: Long): ZonedDateTime = ZonedDateTime(seconds, nanos, zone)
    fun toInstant(): Instant = Instant(seconds, nanos)
    fun toLocalDateTime(): LocalDateTime = LocalDateTime(seconds, nanos)
    override fun toString(): String = "${toLocalDateTime()}Z" + if (zone is ZoneOffset) "" else "[$zone]"

    companion object { fun now(zone: ZoneId = ZoneId.systemDefault()): ZonedDateTime = Instant.now().atZone(zone) }
}
