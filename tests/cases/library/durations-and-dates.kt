import java.text.SimpleDateFormat
import java.time.Instant
import java.time.LocalDate
import java.time.LocalDateTime
import java.time.LocalTime
import java.time.format.DateTimeFormatter
import java.time.temporal.ChronoUnit
import java.util.Date
import kotlin.time.*
import kotlin.time.Duration.Companion.days
import kotlin.time.Duration.Companion.hours
import kotlin.time.Duration.Companion.milliseconds
import kotlin.time.Duration.Companion.nanoseconds
import kotlin.time.Duration.Companion.seconds

fun show(vararg values: Any?) = println(values.joinToString(" | "))
fun fails(block: () -> Any?) = println(runCatching(block).fold({ "no failure: $it" }, { "$it" }))

fun main() {
    show(1.days + 1.nanoseconds, 1.hours + 500.milliseconds, 1_000_001.nanoseconds, 1_010.milliseconds, 100_000.days, -(1.days + 1.hours), Long.MAX_VALUE.seconds, 0.1.seconds * 3, 1.seconds / 7, 100_000.days / 1000, 2 * 1.5.seconds, 50_000.days * 4)
    show(90.seconds.toIsoString(), 3601.seconds.toIsoString(), (-1500).milliseconds.toIsoString(), Duration.ZERO.toIsoString(), 1500.milliseconds.toString(DurationUnit.SECONDS), 1.hours.toString(DurationUnit.DAYS, 3), 1.seconds.hashCode())
    show(Duration.parse("PT1H30M"), Duration.parse("-(1h 30m)"), Duration.parse("1.5s"), Duration.parse("1d 20ms"), Duration.parseOrNull("5"), Duration.parseOrNull("1s 1h"), Duration.INFINITE.inWholeMilliseconds, (-Duration.INFINITE).isNegative())
    show(listOf(2.seconds, 1.days, 5.nanoseconds, 100_000.days).sorted(), maxOf(1.seconds, 2.seconds), 5.seconds.coerceAtMost(3.seconds), 1.seconds in 0.seconds..2.seconds, 1999.milliseconds.toInt(DurationUnit.SECONDS), 90.seconds.toComponents { m, s, _ -> "$m:$s" })
    fails { Duration.parse("soon") }
    fails { Duration.INFINITE - Duration.INFINITE }
    fails { Double.NaN.seconds }
    val clock = TestTimeSource()
    val mark = clock.markNow()
    val deadline = mark + 5.seconds
    clock += 3.seconds
    show(mark.elapsedNow(), deadline.hasPassedNow(), deadline - clock.markNow(), clock.measureTime { clock += 1.hours }, deadline < clock.markNow(), TimeSource.Monotonic.markNow().elapsedNow() < 1.hours)

    val moment = LocalDateTime.of(2024, 2, 29, 15, 4, 5, 120_000_000)
    show(moment, moment.plusDays(366).toLocalDate(), moment.dayOfWeek, moment.hour, moment.truncatedTo(ChronoUnit.MINUTES), LocalTime.of(23, 59).plusMinutes(2), LocalDate.of(1969, 12, 31).toEpochDay(), Instant.ofEpochMilli(1_700_000_000_123))
    show(moment.format(DateTimeFormatter.ofPattern("EEE, d MMMM yy 'at' hh:mm:ss.SS a")), DateTimeFormatter.ISO_LOCAL_TIME.format(moment), SimpleDateFormat("ss.SSS yyyy").format(Date(1_700_000_000_123)))
    show(java.time.Duration.ofMillis(3_725_500), java.time.Duration.between(moment, moment.minusSeconds(90)), java.time.Duration.ZERO, ChronoUnit.HOURS.between(moment, moment.plusDays(1)), 2.seconds.toJavaDuration().toMillis(), Instant.now().isAfter(Instant.EPOCH))
    fails { LocalDate.of(2023, 2, 29) }
    fails { LocalTime.of(24, 0) }
}
