package java.time.format

import java.time.temporal.Temporal

class DateTimeFormatter private constructor(private val write: (Temporal) -> String) {
    fun format(temporal: Temporal): String = write(temporal)
    fun withZone(zone: java.time.ZoneId): DateTimeFormatter = this

    companion object {
        fun ofPattern(pattern: String, locale: java.util.Locale? = null): DateTimeFormatter = DateTimeFormatter { it.written(pattern) }
        private fun toTheNanosecond(pattern: String): DateTimeFormatter = DateTimeFormatter { it.written("$pattern.SSSSSSSSS").trimEnd('0').trimEnd('.') }
        val ISO_LOCAL_DATE: DateTimeFormatter get() = ofPattern("yyyy-MM-dd")
        val ISO_LOCAL_TIME: DateTimeFormatter get() = toTheNanosecond("HH:mm:ss")
        val ISO_LOCAL_DATE_TIME: DateTimeFormatter get() = toTheNanosecond("yyyy-MM-dd'T'HH:mm:ss")
        val ISO_DATE: DateTimeFormatter get() = ISO_LOCAL_DATE
        val ISO_TIME: DateTimeFormatter get() = ISO_LOCAL_TIME
        val ISO_DATE_TIME: DateTimeFormatter get() = ISO_LOCAL_DATE_TIME
    }
}
