package kotlin.time

enum class DurationUnit(internal val nanos: Long, internal val symbol: String) {
    NANOSECONDS(1L, "ns"), MICROSECONDS(1_000L, "us"), MILLISECONDS(1_000_000L, "ms"), SECONDS(1_000_000_000L, "s"),
    MINUTES(60_000_000_000L, "m"), HOURS(3_600_000_000_000L, "h"), DAYS(86_400_000_000_000L, "d"),
}

@RequiresOptIn annotation class ExperimentalTime

private const val MILLI: Long = 1_000_000L
private const val SECOND: Long = 1_000_000_000L
/** About 146 years. Longer durations count milliseconds. */
private const val MOST_NANOS: Long = 4_611_686_018_426_999_999L
/** This many milliseconds stand for infinity. */
private const val ENDLESS: Long = 4_611_686_018_427_387_903L

/** [amount] times [from], divided by [to]; it sticks at the ends of Long. */
private fun rescale(amount: Long, from: Long, to: Long): Long =
    if (from <= to) amount / (to / from) else if (amount > Long.MAX_VALUE / (from / to)) Long.MAX_VALUE else if (amount < Long.MIN_VALUE / (from / to)) Long.MIN_VALUE else amount * (from / to)
private fun rescale(amount: Double, from: Long, to: Long): Double = if (from >= to) amount * (from / to) else amount / (to / from)
private fun durationOf(amount: Long, unit: Long): Duration {
    val nanos = rescale(amount, unit, 1L)
    return if (nanos >= -MOST_NANOS && nanos <= MOST_NANOS) Duration(nanos, 1L) else Duration(minOf(maxOf(rescale(amount, unit, MILLI), -ENDLESS), ENDLESS), MILLI)
}
private fun durationOf(amount: Double, unit: Long): Duration {
    require(!amount.isNaN()) { "Duration value cannot be NaN." }
    val nanos = Math.round(amount * unit)
    return if (nanos >= -MOST_NANOS && nanos <= MOST_NANOS) Duration(nanos, 1L) else durationOf(Math.round(rescale(amount, unit, MILLI)), MILLI)
}

fun Int.toDuration(unit: DurationUnit): Duration = durationOf(toLong(), unit.nanos)
fun Long.toDuration(unit: DurationUnit): Duration = durationOf(this, unit.nanos)
fun Double.toDuration(unit: DurationUnit): Duration = durationOf(this, unit.nanos)
operator fun Int.times(duration: Duration): Duration = duration * this
operator fun Double.times(duration: Duration): Duration = duration * this

/** An amount of time, such as `5.seconds`. */
class Duration internal constructor(private val amount: Long, private val unit: Long) : Comparable<Duration> {
    fun isNegative(): Boolean = amount < 0
    fun isPositive(): Boolean = amount > 0
    fun isInfinite(): Boolean = amount == ENDLESS || amount == -ENDLESS
    fun isFinite(): Boolean = !isInfinite()
    val absoluteValue: Duration get() = if (amount < 0) -this else this

    operator fun unaryMinus(): Duration = Duration(-amount, unit)
    operator fun minus(other: Duration): Duration = this + -other
    operator fun plus(other: Duration): Duration {
        require(isFinite() || amount != -other.amount) { "Summing infinite durations of different signs yields an undefined result." }
        if (isInfinite() || other.isInfinite()) return if (isInfinite()) this else other
        if (unit == other.unit) return durationOf(amount + other.amount, unit)
        val sum = durationOf(inWholeMilliseconds + other.inWholeMilliseconds, MILLI)
        return if (sum.unit == 1L) durationOf(sum.amount + (if (unit == 1L) amount else other.amount) % MILLI, 1L) else sum
    }
    operator fun times(scale: Int): Duration {
        if (isInfinite()) { require(scale != 0) { "Multiplying infinite duration by zero yields an undefined result." }; return if (scale > 0) this else -this }
        if (scale == 0 || amount * scale / scale == amount) return durationOf(amount * scale, unit)
        val millis = inWholeMilliseconds
        if (millis * scale / scale != millis) return if (amount > 0 == scale > 0) INFINITE else -INFINITE
        return durationOf(millis * scale + amount % MILLI * scale / MILLI, MILLI)
    }
    operator fun div(scale: Int): Duration {
        if (scale == 0) { require(amount != 0L) { "Dividing zero duration by zero yields an undefined result." }; return if (amount > 0) INFINITE else -INFINITE }
        if (isInfinite()) return this * scale
        val quotient = durationOf(amount / scale, unit)
        return if (quotient.unit == unit) quotient else durationOf(quotient.amount + amount % scale * MILLI / scale, 1L)
    }
    operator fun times(scale: Double): Duration = if (scale.roundToInt().toDouble() == scale) this * scale.toInt() else durationOf(real(unit) * scale, unit)
    operator fun div(scale: Double): Duration = if (scale.roundToInt().toDouble() == scale && scale != 0.0) this / scale.toInt() else durationOf(real(unit) / scale, unit)
    operator fun div(other: Duration): Double = real(maxOf(unit, other.unit)) / other.real(maxOf(unit, other.unit))
    override fun compareTo(other: Duration): Int = if (unit == other.unit) amount.compareTo(other.amount) else if (unit == MILLI) amount.sign else -other.amount.sign
    override fun equals(other: Any?): Boolean = other is Duration && amount == other.amount && unit == other.unit
    override fun hashCode(): Int = (amount * 2 + if (unit == MILLI) 1 else 0).hashCode()

    private fun whole(to: Long): Long = if (isFinite()) rescale(amount, unit, to) else if (amount > 0) Long.MAX_VALUE else Long.MIN_VALUE
    private fun real(to: Long): Double = if (isFinite()) rescale(amount.toDouble(), unit, to) else amount * Double.POSITIVE_INFINITY
    fun toLong(unit: DurationUnit): Long = whole(unit.nanos)
    fun toInt(unit: DurationUnit): Int = toLong(unit).toDouble().toInt()
    fun toDouble(unit: DurationUnit): Double = real(unit.nanos)
    val inWholeNanoseconds: Long get() = whole(1L)
    val inWholeMicroseconds: Long get() = whole(1_000L)
    val inWholeMilliseconds: Long get() = whole(MILLI)
    val inWholeSeconds: Long get() = whole(SECOND)
    val inWholeMinutes: Long get() = whole(60 * SECOND)
    val inWholeHours: Long get() = whole(3_600 * SECOND)
    val inWholeDays: Long get() = whole(86_400 * SECOND)

    internal fun part(total: Long, per: Int): Int = if (isFinite()) (total % per).toInt() else 0
    internal val nanosPart: Int get() = if (unit == 1L) part(amount, 1_000_000_000) else part(amount, 1_000) * 1_000_000
    inline fun <T> toComponents(action: (days: Long, hours: Int, minutes: Int, seconds: Int, nanoseconds: Int) -> T): T = action(inWholeDays, part(inWholeHours, 24), part(inWholeMinutes, 60), part(inWholeSeconds, 60), nanosPart)
    inline fun <T> toComponents(action: (hours: Long, minutes: Int, seconds: Int, nanoseconds: Int) -> T): T = action(inWholeHours, part(inWholeMinutes, 60), part(inWholeSeconds, 60), nanosPart)
    inline fun <T> toComponents(action: (minutes: Long, seconds: Int, nanoseconds: Int) -> T): T = action(inWholeMinutes, part(inWholeSeconds, 60), nanosPart)
    inline fun <T> toComponents(action: (seconds: Long, nanoseconds: Int) -> T): T = action(inWholeSeconds, nanosPart)

    external override fun toString(): String
    external fun toIsoString(): String
    fun toString(unit: DurationUnit, decimals: Int = 0): String {
        require(decimals >= 0) { "decimals must be not negative, but was $decimals" }
        return if (isInfinite()) toString() else roundExactly(toDouble(unit), minOf(decimals, 12)) + unit.symbol
    }

    companion object {
        val ZERO: Duration = Duration(0L, 1L)
        val INFINITE: Duration = Duration(ENDLESS, MILLI)

        val Int.nanoseconds: Duration get() = durationOf(toLong(), 1L)
        val Long.nanoseconds: Duration get() = durationOf(this, 1L)
        val Double.nanoseconds: Duration get() = durationOf(this, 1L)
        val Int.microseconds: Duration get() = durationOf(toLong(), 1_000L)
        val Long.microseconds: Duration get() = durationOf(this, 1_000L)
        val Double.microseconds: Duration get() = durationOf(this, 1_000L)
        val Int.milliseconds: Duration get() = durationOf(toLong(), MILLI)
        val Long.milliseconds: Duration get() = durationOf(this, MILLI)
        val Double.milliseconds: Duration get() = durationOf(this, MILLI)
        val Int.seconds: Duration get() = durationOf(toLong(), SECOND)
        val Long.seconds: Duration get() = durationOf(this, SECOND)
        val Double.seconds: Duration get() = durationOf(this, SECOND)
        val Int.minutes: Duration get() = durationOf(toLong(), 60 * SECOND)
        val Long.minutes: Duration get() = durationOf(this, 60 * SECOND)
        val Double.minutes: Duration get() = durationOf(this, 60 * SECOND)
        val Int.hours: Duration get() = durationOf(toLong(), 3_600 * SECOND)
        val Long.hours: Duration get() = durationOf(this, 3_600 * SECOND)
        val Double.hours: Duration get() = durationOf(this, 3_600 * SECOND)
        val Int.days: Duration get() = durationOf(toLong(), 86_400 * SECOND)
        val Long.days: Duration get() = durationOf(this, 86_400 * SECOND)
        val Double.days: Duration get() = durationOf(this, 86_400 * SECOND)

        fun convert(value: Double, sourceUnit: DurationUnit, targetUnit: DurationUnit): Double = rescale(value, sourceUnit.nanos, targetUnit.nanos)
        fun parse(value: String): Duration = parseOrNull(value) ?: throw IllegalArgumentException("Invalid duration string format: '$value'.")
        fun parseIsoString(value: String): Duration = parseIsoStringOrNull(value) ?: throw IllegalArgumentException("Invalid ISO duration string format: '$value'.")
        fun parseIsoStringOrNull(value: String): Duration? = parseWith(value, """([+-]?)P(?=.)(?:([+-]?\d+)D)?(?:T(?=.)(?:([+-]?\d+)H)?(?:([+-]?\d+)M)?(?:([+-]?\d+(?:\.\d+)?)S)?)?""")
        fun parseOrNull(value: String): Duration? = when (value) {
            "Infinity", "+Infinity" -> INFINITE
            "-Infinity" -> -INFINITE
            else -> parseIsoStringOrNull(value) ?: parseWith(
                if (value.getOrNull(1) == '(' && value[0] in "+-" && value.endsWith(")")) value.removeRange(1, 2).dropLast(1) else value,
                """([+-]?)(?=\d)""" + DurationUnit.entries.reversed().joinToString("") { """(?: *(\d+(?:\.\d+(?=[a-z]+$))?)""" + it.symbol + ")?" },
            )
        }

        /** The pattern's groups are the sign, and then an amount for each unit from days down. */
        private fun parseWith(value: String, pattern: String): Duration? {
            val parts = Regex(pattern).matchEntire(value)?.groupValues ?: return null
            var sum = ZERO
            for ((text, unit) in parts.drop(2).zip(DurationUnit.entries.reversed())) if (text != "") sum += text.toLongOrNull()?.toDuration(unit) ?: text.toDouble().toDuration(unit)
            return if (parts[1] == "-") -sum else sum
        }
    }
}

/** Rounds half up by the number's exact binary value. */
internal external fun roundExactly(value: Double, decimals: Int): String
