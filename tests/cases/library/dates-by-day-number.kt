import java.time.LocalDate

fun main() {
    println(LocalDate.ofEpochDay(-1))
    for ((year, day) in listOf(2031 to 60, 2032 to 60, 2032 to 366, 2031 to 366, 2031 to 0)) {
        println(runCatching { LocalDate.ofYearDay(year, day) })
    }
}
