package java.text

class SimpleDateFormat(private val pattern: String = "M/d/yy, h:mm a", locale: java.util.Locale? = null) {
    fun format(date: java.util.Date): String = date.toInstant().written(pattern, true)
    fun format(millis: Long): String = format(java.util.Date(millis))
    fun toPattern(): String = pattern
}
