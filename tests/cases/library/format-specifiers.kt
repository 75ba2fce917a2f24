import java.math.BigDecimal
import java.math.BigInteger

fun show(pattern: String, vararg values: Any?) {
    val result = try {
        "[" + pattern.format(*values) + "]"
    } catch (e: IllegalArgumentException) {
        "${e::class.simpleName}: ${e.message}"
    }
    println("$pattern -> $result")
}

fun main() {
    for (flags in listOf("", "-", "0", "+", "(", ",", "0,", "0(", " ", "-,(")) {
        show("a%${flags}14d|%${flags}14d|%${flags}3d", 1234567, -1234567L, Long.MIN_VALUE)
        show("a%${flags}14.2f|%${flags}14.0f|%${flags}11f", 12345.675, -0.5f, Double.NEGATIVE_INFINITY)
    }
    show("ab%6.2s|%-6.3S|%5b|%.1B|%8s", "héllo", "straße", null, true, listOf(1))
    show("ab%S|%5c|%-3C|%c", "straße", 0x1F600, 'q', null)
    show("%#010x|%#o|%X|%08x", -1, 8, (-2).toByte(), 255L)
    show("%,020d|%(12.3f", BigInteger("-123456789012"), BigDecimal("-1.23456"))
    show("%2\$s %1\$05d %<d %s %s", 7, "b")
    show("%3%|%-3%|%n", 1)
    show("%012.3e|%-12.4g|%10.1f", 123456.789, 0.00012345, Double.NaN)
    for (bad in listOf("%", "%5", "%5.f", "%..2f", "%\$s", "%1\$\$s", "%5-s", "%q", "%-s", "%0d", "%.2d", "%,s", "%s%3s")) show(bad, 1)
}
