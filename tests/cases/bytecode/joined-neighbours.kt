// Code whose neighbouring instructions can be joined, beside code that only looks so.
fun fail(): Int = throw IllegalStateException()
fun <T> hidden(value: T): T = value
inline fun both(a: () -> Boolean, b: () -> Boolean) = a() && b()
inline fun either(a: () -> Boolean, b: () -> Boolean) = a() || b()

fun keptForTheHandler(): String {
    var number = 1
    var text: String? = "old"
    try { number = fail() } catch (e: IllegalStateException) { number += 10 }
    try { text = hidden<Any?>(5) as String? } catch (e: ClassCastException) { text += "!" }
    return "$number $text"
}

fun keptForTheOtherBranch(next: String?): String {
    var kept = "first"
    kept = hidden(next) ?: "$kept again"
    kept = hidden(next)?.uppercase() ?: kept
    return kept
}

fun swapped(): String {
    var a = 1
    var b = 2
    repeat(3) { val t = a; a = b; b = t }
    var i = 0
    i = i++ + i++
    val j = i-- - --i
    return "$a $b $i $j"
}

fun bounds(n: Int) = listOf(
    { x: Int -> x < 32767 }, { x: Int -> x <= 32767 }, { x: Int -> 32767 < x }, { x: Int -> -32768 <= x }, { x: Int -> x <= -32768 },
).joinToString("") { if (it(n)) "1" else "0" } + buildString {
    if (both({ n <= 32767 }, { -32768 <= n })) append('a')
    if (either({ n < -32768 }, { 32767 < n })) append('b')
    if (!both({ n >= 0 }, { n != 0 })) append('c')
    if (either({ n > 0 }, { n == 0 }).not()) append('d')
    val isSmall = n < 5
    if (isSmall) append('e')
    append(isSmall)
}

fun steps(): String {
    val list = mutableListOf(1, 2, 3)
    val seen = StringBuilder()
    for (e in list) { seen.append(e); if (e == 2) list.remove(1) }
    try { for (e in list) { seen.append(e); list.add(e) } } catch (e: ConcurrentModificationException) { seen.append(" changed ") }
    @Suppress("UNCHECKED_CAST")
    try { for (e in arrayListOf<Any?>("a", 1) as List<String>) seen.append(e.length) } catch (e: ClassCastException) { seen.append(" cast ") }
    val iterator = list.iterator()
    for (e in iterator) if (e == 3) iterator.remove()
    for (c in "añ") seen.append(c.code)
    return "$seen $list"
}

fun main() {
    println(keptForTheHandler())
    println(listOf(null, "x").map(::keptForTheOtherBranch))
    println(swapped())
    listOf(-32769, -32768, 0, 32767, 32768).forEach { println(bounds(it)) }
    println(steps())
}
