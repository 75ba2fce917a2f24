@file:Suppress("UNUSED", "NOTHING_TO_INLINE")
@file:JvmName("Unusual")

package demo.`in`

import kotlin.math.max as larger
import kotlin.collections.*;

@Target(AnnotationTarget.CLASS, AnnotationTarget.TYPE, AnnotationTarget.FUNCTION, AnnotationTarget.VALUE_PARAMETER, AnnotationTarget.PROPERTY_GETTER)
annotation class Tag(val names: Array<String> = ["a", "b"], vararg val codes: Int)

/* nested /* comments */ end here */
@[Tag(["c"]) Deprecated("no", level = DeprecationLevel.WARNING)]
class Old

class Holder<out T> @JvmOverloads internal constructor(@get:Tag @Tag val value: T, var data: Int = 0,)
    where T : Any
{
    var open = 1; private set
    val by: Int
        @Tag get() = 2
    init { data++ }; init { data++ }
    companion
    object { fun get() = "static" }
}

enum class Empty
enum class Trailing { A, B, ; fun value() = name }
object Nested { typealias Names = List<String>; val names: Names = listOf("n") }

fun `a name with spaces`(`fun`: Int) = `fun`
fun <T> ((T) -> T)?.orSame(): (T) -> T = this ?: { it }
val (() -> Int).twice get() = this() * 2
infix fun Int.by(other: Int) = this * other
fun call(block: @Tag (name: String, Int) -> (() -> String)) = block("a", 1)()

fun main(vararg args: String) {
    val value = 1; val set = 2; val constructor = 3; val where = 4
    println(value + set
        + constructor + where)
    val sum = value +
        set
    + 5
    println(sum by
        2)
    println(larger(`a name with spaces`(`fun` = 3), 2,))
    println(Holder("h").run { "$value$data$open$by${Holder.get()}" })
    println("${"${"$sum".length}" + '$'}$ $1 \$sum ${'"'} $`value`")
    println($$"""{"$ref": "$$sum", "a": $${sum + 1}}""")
    println("""|a\n"b""".trimMargin() + """""""")
    println({ 21 }.twice + (null as ((Int) -> Int)?).orSame()(1))
    println(call { name, _ -> { name } })
    if (sum > 5) ; else println("empty then")
    if (sum > 0) println("semicolon"); else println("no")
    var n = 0
    while (n++ < 2);
    do n-- while (n > 0)
    for (i in 1..2) for (j in 1..i) if (j == 2) println("$i$j") else continue
    val (a: Int, _, c) = Triple(1, 2, 3)
    println(a < c == c > a)
    println(-1.coerceAtLeast(0) - -a + +c - - -c)
    println(0x7f + 0b11 + 1_0 + 1e1 + 1.5E-1f + .5)
    println(listOf<Pair<Int, List<Int>>>(1 to listOf()).map<Pair<Int, List<Int>>, Int> { (first): Pair<Int, List<Int>> -> first })
    println(listOf("a", null).map(String?::orEmpty).map(String::length) + listOf(listOf(1)).map(List<Int>::size))
    @Suppress("X") val flag = !!true
    println(flag.takeIf { it }
        ?.not()
        ?: "none")
    println(Trailing.B.value() + Empty.entries + Nested.names + Holder::class.qualifiedName)
    run label@{ listOf(1).forEach inner@{ if (it == 1) return@label; return@inner }; println("skipped") }
    println(when { else -> if (flag) 1 else { 2 } + 10 })
    println((fun() = "called")())
}
