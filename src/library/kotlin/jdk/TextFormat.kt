package java.text

class SimpleDateFormat(private val pattern: String = "M/d/yy, h:mm a", locale: java.util.Locale? = null) {
    fun format(date: java.util.Date): String = date.toInstant().written(pattern, true)
    fun format(millis: Long): String = format(java.util.Date(millis))
    fun toPattern(): String = pattern
}

/** Patterns of `#`, `0`, `,` and `.`, with any text around them; a `%` there multiplies by 100. */
class DecimalFormat(private val pattern: String = "#,##0.###") {
    private val core: String = pattern.dropWhile { it !in "#0,." }.takeWhile { it in "#0,." }
    private var mode: java.math.RoundingMode = java.math.RoundingMode.HALF_EVEN
    init { if (pattern.any { it in "E;'" }) throw UnsupportedOperationException("not supported: the DecimalFormat pattern $pattern") }

    fun setRoundingMode(mode: java.math.RoundingMode) { this.mode = mode }
    fun getRoundingMode(): java.math.RoundingMode = mode
    fun format(number: Number): String {
        val whole = core.substringBefore('.')
        val decimals = core.substringAfter('.', "")
        val isReal = number is Double || number is Float
        val percent = if ('%' in pattern) 100 else 1
        val exact = if (isReal) java.math.BigDecimal(number.toDouble() * percent) else number.toString().toBigDecimal() * percent.toBigDecimal()
        val rounded = exact.setScale(decimals.length, mode).abs().toPlainString()
        val fraction = rounded.substringAfter('.', "").trimEnd('0').padEnd(decimals.count { it == '0' }, '0')
        val least = maxOf(whole.count { it == '0' }, if (fraction == "" || '0' !in decimals && whole != "") 1 else 0)
        val digits = rounded.substringBefore('.').trimStart('0').padStart(least, '0')
        val grouped = if (',' in whole) digits.reversed().chunked(whole.substringAfterLast(',').length).joinToString(",").reversed() else digits
        return (if (exact.signum() < 0) "-" else "") + pattern.replaceFirst(core, if (fraction == "") grouped else "$grouped.$fraction")
    }
}
