import java.text.DecimalFormat
import java.util.*

enum class Suit { CLUBS, HEARTS, SPADES }

fun show(vararg values: Any?) = println(values.joinToString(" | "))

fun main() {
    val n = listOf(5, 3, 8)
    show(n.reduceRightIndexed { i, e, acc -> acc + i * e }, n.reduceIndexedOrNull { i, acc, e -> acc + i * e }, n.maxOfWithOrNull(naturalOrder<String>()) { "$it" })
    show(n.groupingBy { it % 2 }.eachCountTo(mutableMapOf(1 to 10)), mapOf(2 to 1, 1 to 2).mapValuesTo(TreeMap()) { -it.value }, n.groupByTo(TreeMap()) { it > 4 })
    show("banana".findAnyOf(listOf("na", "an")), "banana".lastIndexOfAny(charArrayOf('b', 'n')), "banana".chunkedSequence(4).last())
    show(EnumMap<Suit, Int>(Suit::class.java).apply { put(Suit.SPADES, 1); put(Suit.CLUBS, 2) }, EnumSet.of(Suit.SPADES, Suit.HEARTS), Vector<Int>().apply { addElement(1) })
    for (pattern in listOf("#.##", "0.00", "#,##0.0", "#.00", "000", "0.0%", "$#,###")) {
        println(listOf<Number>(0, 0.5, 2.675, -1234567.891, 12L).map { DecimalFormat(pattern).format(it) })
    }
}
